import type { SplitTable } from "./table.js";
import { BLOCK_MS, FIRST_BLOCK, FIRST_PART_MS } from "./tuning.js";

/** Sizes the blocks of a method whose cost for a heap grows with the heap, from the time that the last one took. */
export class Pace {
  /** The time for one heap, divided by its size. */
  private partMs: number;
  private from: number = 0;
  private began: number = 0;

  constructor(private readonly table: SplitTable) {
    this.partMs = FIRST_PART_MS * table.splitTakes.length;
  }

  /** The heap at which a block that starts now should end. */
  startBlock(): number {
    const from = this.table.length;
    this.from = from;
    this.began = performance.now();
    return from + Math.min(Math.max(FIRST_BLOCK, from >> 2), Math.ceil(BLOCK_MS / (this.partMs * from)));
  }

  /** Returns the time that the block took. */
  endBlock(): number {
    const { length } = this.table;
    const ms = performance.now() - this.began;
    // A coarse clock may show no time at all, and one block may be far cheaper than the next.
    this.partMs = Math.max(ms / (length - this.from) / length, this.partMs / 2);
    return ms;
  }
}
