// The host side of assembly/period/small-subtraction.ts. A sweep has millions of games whose periods take less time to
// find than `findPeriod` takes to start.

import { repeatedState } from "../../games/shapes/periodicity.js";
import binary, { type Kernel, NO_PERIOD, TABLE_MARGIN, TOO_HARD } from "../../generated/period.js";
import { Workspace } from "../../runtime/wasm/workspace.js";
import { type PeriodResult, proofOf } from "./result.js";
import { SMALL_HEAPS, SMALL_LARGEST_MOVE, SMALL_MOVE_COUNT } from "./tuning.js";

/** A game whose own memory limit is below this may be refused by the general search, and so has to go through it. */
export const SMALL_SUBTRACTION_BYTES: number = 16 * SMALL_HEAPS;

/** Gives what `findPeriod` gives, for one small subtraction game after another, with no set-up between them. */
export class SmallSubtraction {
  private readonly table: number;
  private readonly moves: Uint32Array;
  private readonly preperiod: Uint32Array;

  private constructor(private readonly workspace: Workspace<Kernel>) {
    const [moves, preperiod] = [workspace.allocate(4 * SMALL_MOVE_COUNT), workspace.allocate(4)];
    const zeroes = TABLE_MARGIN + SMALL_LARGEST_MOVE;
    this.table = workspace.allocate(zeroes + SMALL_HEAPS + TABLE_MARGIN) + zeroes;
    this.moves = workspace.view(Uint32Array, moves, SMALL_MOVE_COUNT);
    this.preperiod = workspace.view(Uint32Array, preperiod, 1);
  }

  static async open(): Promise<SmallSubtraction> {
    return new SmallSubtraction(await Workspace.open(binary));
  }

  /** `moves` is ascending and has no repeats. Undefined for a game that is not small enough. */
  period(moves: readonly number[], to: number, ofOutcomes: boolean, misere: boolean): PeriodResult | undefined {
    const largestMove = moves[moves.length - 1];
    if (moves.length > SMALL_MOVE_COUNT || largestMove > SMALL_LARGEST_MOVE) return undefined;
    for (let index = 0; index < moves.length; index++) this.moves[index] = moves[index];
    const period = this.workspace.kernel.smallSubtractionPeriod(
      this.table,
      SMALL_HEAPS,
      Math.min(to, SMALL_HEAPS),
      this.moves.byteOffset,
      moves.length,
      ofOutcomes,
      misere,
      this.preperiod.byteOffset,
    );
    if (period === TOO_HARD) return undefined;
    const theorem = repeatedState(largestMove, ofOutcomes);
    if (period === NO_PERIOD) return { proved: false, checkedTo: to, theorem: theorem.name };
    return proofOf(theorem, { period, preperiod: this.preperiod[0], saltus: 0 }, to);
  }

  close(): void {
    this.workspace.release();
  }
}
