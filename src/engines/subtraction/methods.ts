import type { Table } from "./table.js";

/** Processor cycles that a thread may spend between breaths: some milliseconds. */
export const BLOCK_CYCLES: number = 2 ** 25;

/** One way to extend a table. Its data lies after the table, and is laid out anew whenever a method is chosen. */
export interface Method {
  /** The heap at which to choose again. */
  readonly until: number;
  /** The most heaps that it computes in about BLOCK_CYCLES. */
  readonly longestBlock: number;
  /**
   * Computes the next `count` heaps, leaving the table's position alone, and says how many it did. If they are fewer,
   * the next value has reached the table's ceiling, and the method is spent.
   */
  fill(count: number): number | Promise<number>;
}

/** For a stretch of heaps that all have one value: those with no move, say. */
export function constantMethod(table: Table, value: number, until: number): Method {
  return {
    until,
    longestBlock: BLOCK_CYCLES,
    fill: (count) => table.view(table.index, table.index + count).fill(value).length,
  };
}
