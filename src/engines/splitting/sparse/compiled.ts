// Guesses with code that program.ts has written for the game. The kernel cannot call such code, so the calling thread
// runs it, and tells the kernel's provers how far it has come.
import { LANES } from "../../../generated/splitting.js";
import { powerOfTwoAbove } from "../../../numbers/integers.js";
import { compileFunctions } from "../../../runtime/codegen/compile.js";
import type { Schedule } from "../schedule.js";
import type { SplitTable } from "../table.js";
import { type Program, type Recurrence, ringBytesOf, ringCountOf, type Term, writeProgram } from "./program.js";
import { COMPILED_SLOTS_PER_CALL, LAST_COMPILED_HEAP, MOST_COMPILED_HEAPS } from "./tuning.js";

/** Values must fit a byte, with a bit to spare for the rank that has reached the bound. */
const LARGEST_VALUE_BOUND = 128;

const roundUp = (slot: number): number => Math.ceil(slot / LANES) * LANES;

export function canCompile(table: SplitTable): boolean {
  const { splitTakes, oneHeapTakes, valueBound, rareCount } = table;
  const isShort =
    splitTakes.every((take) => take - splitTakes[0] <= LANES) && oneHeapTakes.every((take) => take <= LANES);
  const isSmall = valueBound <= LARGEST_VALUE_BOUND && rareCount <= MOST_COMPILED_HEAPS;
  return isShort && isSmall && table.lastListedHeap <= LAST_COMPILED_HEAP;
}

function recurrenceOf(table: SplitTable, chunks: number): Recurrence {
  const [leastTake, ...otherTakes] = table.splitTakes;
  const rare = table.rareList(table.rareCount);
  const splits: Term[] = [];
  for (let at = 0; at < rare.length; at += 2) {
    splits.push({ distance: rare[at] + leastTake, rank: table.rankOf(rare[at + 1]) });
  }
  const countsParity = table.mask % 2 === 1;
  return {
    rankBound: table.valueBound / 2,
    chunks,
    splits,
    furtherTakes: otherTakes.map((take) => take - leastTake),
    oneHeapTakes: table.oneHeapTakes.filter((take) => !countsParity || take % 2 === 0),
    ringLength: powerOfTwoAbove(table.lastListedHeap + leastTake + 2 * LANES - 1),
    commonValue: (rank, parity) => table.commonValue(parity, rank),
  };
}

/** It serves only the rare list that the table has when it is made. */
export class CompiledGuess {
  readonly rareCount: number;
  private readonly game: Recurrence;
  private readonly rings: number;
  private program: Program | undefined;
  private hasBegunRun: boolean = false;

  constructor(
    private readonly table: SplitTable,
    private readonly schedule: Schedule,
    chunks: number,
  ) {
    this.rareCount = table.rareCount;
    this.game = recurrenceOf(table, chunks);
    this.rings = table.workspace.allocate(ringCountOf(this.game) * ringBytesOf(this.game));
    table.fields.set({ isGuessedByHost: true });
  }

  startRun(): void {
    this.hasBegunRun = false;
  }

  /** Guesses the open run at least up to slot `limit`, unless it fails before. */
  async guessUpTo(limit: number): Promise<void> {
    const { table, schedule, rings } = this;
    const { workspace, fields } = table;
    this.program ??= workspace.instantiate(
      await compileFunctions<Program>(writeProgram(this.game), workspace.isShared),
    );
    const [lows, highs, values] = [fields.get("rankLows"), fields.get("rankHighs"), fields.get("values")];
    const { program } = this;
    /** Guesses to the end of a vector, and fills the rings for that vector and `lead` slots before it. */
    const guessByMarks = (from: number, lead: number): void => {
      const to = roundUp(from + 1);
      const reached = workspace.kernel.guessEachByMarks(table.address, from, to);
      program.fillRings(to - LANES - lead, to, rings, lows, highs);
      workspace.kernel.showGuesses(table.address, reached, reached < to);
    };
    if (!this.hasBegunRun) guessByMarks(table.end, roundUp(table.lastListedHeap + table.splitTakes[0]) + LANES);
    this.hasBegunRun = true;
    for (let from = schedule.guessed; from < Math.min(limit, schedule.failed); from = schedule.guessed) {
      const to = Math.min(roundUp(limit), from + COMPILED_SLOTS_PER_CALL);
      const reached = program.guess(from, to, rings, lows, highs, values);
      if (reached < to) guessByMarks(reached, 0);
      else workspace.kernel.showGuesses(table.address, to, false);
    }
  }
}
