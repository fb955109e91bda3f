// Cold positions of any two-heap game that declares `reaches`, from its rules alone.
//
// Positions are settled in order of their total, since a move may grow one heap. A position is hot as soon as one cold
// option is found. The cold options of its neighbours nearly always serve, so it costs a few calls of `reaches`. When
// they fail, its options and the list of all cold positions are searched side by side, and the shorter of the two ends
// the search: options are too many in some games, and cold positions in others.
import { errorWithFacts } from "../errors.js";
import type { Game } from "../games/game.js";
import { describeValue, isPosition, rulesFault, thrownBy } from "../games/guard.js";
import type { Job } from "../runtime/job.js";
import type { ColdBatches } from "./stream.js";

/** A position is packed as x << 16 | y, and either heap may reach twice the table's largest. */
const MOST_HEAP = 2 ** 15 - 1;
const NONE = -1;

// These three are estimates: other settings were not measured.
/** Cold positions tested for each option drawn, meant to make the two searches cost the same. More favours the list. */
const TESTS_PER_OPTION = 8;
/** Past this many cold positions for each total, the list is given up and options alone decide. More costs memory. */
const LISTED_PER_TOTAL = 16;
/** Numbers in a batch of results. More spreads the cost of handing one over, and needs a larger buffer. */
const BATCH_LENGTH = 2 ** 14;

/** How a cold option is sought when the neighbours' fail. The first turns into the second once the list is full. */
export const COLD_PAIR_METHODS = ["options-and-list", "options-only"] as const;

export type ReachingGame = Game & Required<Pick<Game, "reaches">>;

const cellOf = (x: number, y: number): number => ((x + y) * (x + y + 1)) / 2 + x;
const bitmapBytes = (to: number): number => Math.ceil(cellOf(0, 2 * to + 1) / 8);

/** The outcomes of all the positions whose total is at most twice `to`, which are all that the box can reach. */
class Triangle {
  private readonly lastTotal: number;
  private readonly coldBits: Uint8Array;
  /** The cold positions so far, packed, while they fit. */
  private readonly listed: Int32Array;
  private coldCount: number = 0;
  /** The latest cold position of each row and column; on each diagonal, that or the latest that a search found. */
  private readonly inRow: Int32Array;
  private readonly inColumn: Int32Array;
  private readonly onDiagonal: Int32Array;
  private lastFound: number = NONE;
  /** The position being settled, which names a fault in the rules. */
  readonly position: number[] = [0, 0];
  private readonly option: number[] = [0, 0];

  constructor(
    private readonly game: ReachingGame,
    to: number,
    private readonly misere: boolean,
    keepsList: boolean,
  ) {
    this.lastTotal = 2 * to;
    this.coldBits = new Uint8Array(bitmapBytes(to));
    this.listed = new Int32Array(keepsList ? LISTED_PER_TOTAL * (2 * to + 1) : 0);
    this.inRow = new Int32Array(2 * to + 1).fill(NONE);
    this.inColumn = this.inRow.slice();
    this.onDiagonal = new Int32Array(4 * to + 1).fill(NONE);
  }

  isCold(x: number, y: number): boolean {
    const cell = cellOf(x, y);
    return (this.coldBits[cell >>> 3] & (1 << (cell & 7))) !== 0;
  }

  /** Needs every position with a smaller total settled. */
  settle(x: number, y: number): void {
    this.position[0] = x;
    this.position[1] = y;
    if (this.game.valid && !this.game.valid(this.position)) return;
    const diagonal = this.lastTotal + x - y;
    if (this.reaches(this.inRow[x]) || this.reaches(this.inColumn[y])) return;
    if (this.reaches(this.onDiagonal[diagonal]) || this.reaches(this.lastFound)) return;

    const options = this.game.moves([x, y])[Symbol.iterator]();
    let hasMove = false;
    for (let untested = this.coldCount <= this.listed.length ? this.coldCount : NONE; ; ) {
      const next = options.next();
      if (next.done) break;
      hasMove = true;
      let coldOption = this.packedIfCold(next.value, x + y);
      for (let tests = 0; coldOption === NONE && untested > 0 && tests < TESTS_PER_OPTION; tests++) {
        if (this.reaches(this.listed[--untested])) coldOption = this.listed[untested];
      }
      if (coldOption !== NONE) {
        this.onDiagonal[diagonal] = this.lastFound = coldOption;
        return;
      }
      if (untested === 0) break;
    }
    if (hasMove || !this.misere) this.markCold(x, y);
  }

  private reaches(packed: number): boolean {
    if (packed === NONE) return false;
    this.option[0] = packed >>> 16;
    this.option[1] = packed & 0xffff;
    return this.game.reaches(this.position, this.option);
  }

  private packedIfCold(option: unknown, total: number): number {
    if (!isPosition(this.game, option) || option.length !== 2 || option[0] + option[1] >= total) {
      const fault = `gave ${describeValue(option)}, but with reaches() an option is two heaps with a smaller total`;
      throw rulesFault(this.game, "moves", this.position, fault);
    }
    return this.isCold(option[0], option[1]) ? (option[0] << 16) | option[1] : NONE;
  }

  private markCold(x: number, y: number): void {
    const [cell, packed] = [cellOf(x, y), (x << 16) | y];
    this.coldBits[cell >>> 3] |= 1 << (cell & 7);
    if (this.coldCount < this.listed.length) this.listed[this.coldCount] = packed;
    this.coldCount++;
    this.inRow[x] = this.inColumn[y] = this.onDiagonal[this.lastTotal + x - y] = packed;
  }
}

async function* coldInBox(game: ReachingGame, to: number, job: Job, misere: boolean): ColdBatches {
  const keepsList = job.chooseMethod("options-and-list", COLD_PAIR_METHODS) === "options-and-list";
  const triangle = new Triangle(game, to, misere, keepsList);
  for (let total = 0; total <= 2 * to; total++) {
    try {
      for (let x = 0; x <= total; x++) triangle.settle(x, total - x);
    } catch (error) {
      throw thrownBy(game, "reaches() or moves", triangle.position, error);
    }
    job.report(cellOf(total, 0), cellOf(2 * to, 0));
    if (job.shouldYield) await job.yield();
  }

  const batch = new Float64Array(BATCH_LENGTH + 2 * (to + 1));
  let length = 0;
  for (let x = 0; x <= to; x++) {
    for (let y = 0; y <= to; y++) {
      if (!triangle.isCold(x, y)) continue;
      batch[length++] = x;
      batch[length++] = y;
    }
    if (length >= BATCH_LENGTH || (x === to && length > 0)) {
      yield batch.subarray(0, length);
      length = 0;
    }
    if (job.shouldYield) await job.yield();
  }
}

export function openColdPairs(game: ReachingGame, to: number, job: Job, misere: boolean): ColdBatches {
  const what = `finding the cold positions of ${game.name} from its rules`;
  if (to > MOST_HEAP) {
    const message = `${what} visits every position, so --to is at most ${MOST_HEAP}`;
    throw errorWithFacts("LIMIT", message, { kind: "range", fits: MOST_HEAP });
  }
  job.requireRoom(what, to, (last) => bitmapBytes(last) + 8 * (LISTED_PER_TOTAL + 6) * last);
  return coldInBox(game, to, job, misere);
}
