// Runs the loop that simd-loop-writer.ts writes for a small set with small values.
import { powerOfTwoAbove } from "../../numbers/integers.js";
import { compileFunctions } from "../../runtime/codegen/compile.js";
import type { Filler } from "./filler.js";
import type { SimdMethod } from "./methods.js";
import { FIVE_BITS_MAX_MOVES, type LoopExports, MAX_WRITABLE_MOVES, writeSimdLoop } from "./simd-loop-writer.js";
import { SIMD_CEILING, type SubtractionTable } from "./table.js";
import { BLOCK_CYCLES, CYCLES, SIMD_LOOP_MAX_MOVES } from "./tuning.js";

/** The loops that are correct for this many legal moves, the fastest first. */
export function simdMethods(table: SubtractionTable, moveCount: number, isOutcome: boolean): SimdMethod[] {
  if (table.ceiling > SIMD_CEILING || moveCount > MAX_WRITABLE_MOVES) return [];
  if (isOutcome) return ["simd-outcomes"];
  return moveCount <= FIVE_BITS_MAX_MOVES ? ["simd-five-bits", "simd-one-hot"] : ["simd-one-hot"];
}

/** Infinity where the loop would be too long to pay. */
export function simdCycles(table: SubtractionTable, moveCount: number, isOutcome: boolean): number {
  if (moveCount > SIMD_LOOP_MAX_MOVES[isOutcome ? "outcomes" : "values"]) return Number.POSITIVE_INFINITY;
  return isOutcome ? CYCLES.simdLoopOutcomes(moveCount) : CYCLES.simdLoop(moveCount, table.ceiling);
}

/** The loop for one list of legal moves and one ceiling. It keeps nothing in the workspace, so it outlives a filler. */
export class SimdLoop {
  private constructor(
    private readonly table: SubtractionTable,
    private readonly method: SimdMethod,
    private readonly moveCount: number,
    private readonly ceiling: number,
    private readonly run: LoopExports["run"],
  ) {}

  static async compile(table: SubtractionTable, method: SimdMethod, moves: readonly number[]): Promise<SimdLoop> {
    const { workspace, ceiling } = table;
    const run = writeSimdLoop(method, moves, ceiling);
    const module = await compileFunctions<LoopExports>({ run }, workspace.isShared);
    return new SimdLoop(table, method, moves.length, ceiling, workspace.instantiate(module).run);
  }

  serves(method: SimdMethod, legalCount: number): boolean {
    return this.method === method && this.moveCount === legalCount && this.ceiling === this.table.ceiling;
  }

  /** `until` is at most the first heap with another legal move. */
  filler(until: number): Filler {
    const { table } = this;
    const fill = (count: number): number => {
      const address = table.address + table.index;
      if (!this.run(address, address + count)) return count;
      // The value that reached the ceiling may be among the few that the loop wrote past the end.
      const overflow = table.view(table.index, table.index + count).indexOf(this.ceiling);
      return overflow < 0 ? count : overflow;
    };
    // A heap takes less than a cycle for each move. A power of two keeps the vector stores aligned.
    return { until, longestBlock: BLOCK_CYCLES / powerOfTwoAbove(this.moveCount), fill };
  }
}
