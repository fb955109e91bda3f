// What a game is held against, gathered into one array: each position's heaps, and then what is claimed of it.
import { NimberError } from "../../errors.js";
import { type Game, type Outcome, tableHeaps } from "../../games/game.js";
import { isValid } from "../../games/guard.js";
import { SOME_POSITIVE_VALUE } from "../../theory/comparison.js";
import type { RangeRun } from "../run.js";
import { type Order, positionsInOrder } from "./orders.js";

/** A position's heaps, then its value or its outcome. */
export type ExpectedRow = readonly (number | Outcome)[];
type Entry = ExpectedRow | number | Outcome;
/** Rows, or bare values; or cold positions, each a list of heaps or one heap. */
export type ExpectedRows = Iterable<Entry> | AsyncIterable<Entry>;

const isCount = (cell: unknown): cell is number => Number.isSafeInteger(cell) && (cell as number) >= 0;

function claimIn(said: unknown): number | undefined {
  if (isCount(said)) return said;
  return said === "P" ? 0 : said === "N" ? SOME_POSITIVE_VALUE : undefined;
}

function misfit(game: Game, entry: Entry, withValue: boolean): NimberError {
  const heaps = tableHeaps(game);
  const wanted = `${heaps} heap${heaps === 1 ? "" : "s"}${withValue ? " and a value" : ""}, as whole numbers from 0 up`;
  return new NimberError("BAD_FILE", `the row ${String(entry)} does not fit ${game.name}, which needs ${wanted}`);
}

/** A growing array, within the memory of the job. */
class Numbers {
  private cells: Float64Array = new Float64Array(1024);
  length: number = 0;

  constructor(private readonly run: RangeRun) {}

  /** `heap` is how far the list has come, for the message that says what would fit. */
  push(cell: number, heap: number): void {
    const { length } = this;
    if (length === this.cells.length) {
      this.run.job.requireRoom("the list to compare", heap || 1, (last) => (32 * length * last) / (heap || 1));
      const larger = new Float64Array(2 * length);
      larger.set(this.cells);
      this.cells = larger;
    }
    this.cells[this.length++] = cell;
  }

  get all(): Float64Array {
    return this.cells.subarray(0, this.length);
  }
}

/** The entries within the range of the run. Bare values get their positions from `order`; a cold position claims 0. */
export async function gather(run: RangeRun, entries: ExpectedRows, order: Order | "cold"): Promise<Float64Array> {
  const { game, job, from, to } = run;
  const heaps = tableHeaps(game);
  const [cells, bare] = [new Numbers(run), new Numbers(run)];
  function add(position: readonly number[], claim: number): void {
    if (position[0] < from || position.some((heap) => heap > to)) return;
    if (!isValid(game, position)) throw new NimberError("BAD_FILE", `${position} is not a position of ${game.name}`);
    for (const heap of position) cells.push(heap, position[0]);
    cells.push(claim, position[0]);
  }

  let hasRows = false;
  for await (const entry of entries) {
    if (job.shouldYield) await job.yield();
    const row: ExpectedRow = Array.isArray(entry) ? entry : [entry];
    const [position, claim] = order === "cold" ? [row, 0] : [row.slice(0, -1), claimIn(row.at(-1))];
    const isBare = order !== "cold" && row !== entry;
    const fits = isBare ? !hasRows : bare.length === 0 && position.length === heaps && position.every(isCount);
    if (!fits || claim === undefined) throw misfit(game, entry, order !== "cold");
    hasRows = !isBare;
    if (hasRows) add(position as number[], claim);
    // Values past the range are dropped as they come, where their number is not needed to place the others.
    else if (heaps > 1 || bare.length <= to - from) bare.push(claim, from + bare.length);
  }
  if (order === "cold" || bare.length === 0) return cells.all;
  const positions = await positionsInOrder(run, order, bare.length);
  for (const claim of bare.all) {
    if (job.shouldYield) await job.yield();
    add(positions.next().value, claim);
  }
  return cells.all;
}
