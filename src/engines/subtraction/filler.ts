import type { Job } from "../../runtime/job.js";
import type { SubtractionTable } from "./table.js";
import { BLOCK_CYCLES } from "./tuning.js";

/** One method, set up to extend a table. Its data lies after the table, and is freed when the next one is chosen. */
export interface Filler {
  /** The heap at which to choose again. */
  readonly until: number;
  /** The most heaps that it computes in about BLOCK_CYCLES. */
  readonly longestBlock: number;
  /**
   * Computes the next `count` heaps, leaving the table's position alone, and says how many it did. If they are fewer,
   * the next value has reached the table's ceiling, and this filler must not be used again.
   */
  fill(count: number): number | Promise<number>;
}

/** For a stretch of heaps that all have one value: those with no move, say. */
export function constantFiller(table: SubtractionTable, job: Job, value: number, until: number): Filler {
  job.chooseMethod("constant", ["constant"]);
  return {
    until,
    longestBlock: BLOCK_CYCLES,
    fill: (count) => table.view(table.index, table.index + count).fill(value).length,
  };
}
