import { writeLanesProgram } from "./lanes-program.js";
import { BLOCK_CYCLES, type Method } from "./method.js";
import type { Table } from "./table.js";

/** The program for one set of legal moves and one ceiling. It keeps nothing in the workspace. */
export class Lanes {
  readonly moveCount: number;
  readonly ceiling: number;
  private readonly run: (at: number, end: number) => number;

  private constructor(moveCount: number, ceiling: number, run: Lanes["run"]) {
    this.moveCount = moveCount;
    this.ceiling = ceiling;
    this.run = run;
  }

  /** Infinity where the program would be too long or the values too large. */
  static cyclesFor(table: Table, moveCount: number, isOutcome: boolean): number {
    if (table.ceiling > 32 || moveCount > (isOutcome ? 1024 : 256)) return Number.POSITIVE_INFINITY;
    return 2 + (moveCount * (isOutcome ? 1 : table.ceiling / 4)) / 32;
  }

  static async compile(table: Table, moves: readonly number[], isOutcome: boolean): Promise<Lanes> {
    const program = writeLanesProgram(moves, table.ceiling, isOutcome);
    const { run } = await table.workspace.link<{ run: Lanes["run"] }>((isShared) => program.finish(isShared));
    return new Lanes(moves.length, table.ceiling, run);
  }

  /** `until` is at most the first heap with another legal move. */
  method(table: Table, until: number): Method {
    const fill = (count: number): number => {
      const at = table.address + table.index;
      const overflow = this.run(at, at + count)
        ? table.view(table.index, table.index + count).indexOf(this.ceiling)
        : -1;
      return overflow < 0 ? count : overflow;
    };
    return { until, longestBlock: BLOCK_CYCLES, fill };
  }
}
