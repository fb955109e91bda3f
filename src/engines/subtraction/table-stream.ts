// The loop that finite, infinite and all-but sets share. It extends a table block by block, and has the method chosen
// again whenever the table grows, a value reaches the ceiling, or the filler's stretch of heaps ends.
import type { State, Stream, StreamRequest, Values } from "../stream.js";
import type { Filler } from "./filler.js";
import type { SubtractionTable } from "./table.js";
import { BLOCK_BYTES, FIRST_BLOCK_HEAPS } from "./tuning.js";

/** What differs between the three kinds of set. */
export interface TablePolicy {
  /** The most values that the table may hold for now. A whole table throws LIMIT here, when no more fit. */
  maxCapacity(): number;
  chooseFiller(): Filler | Promise<Filler>;
  save(): State;
}

export class TableStream implements Stream {
  private filler: Filler | undefined;
  private blockLength: number = FIRST_BLOCK_HEAPS;

  constructor(
    private readonly table: SubtractionTable,
    private readonly policy: TablePolicy,
    private readonly request: StreamRequest,
  ) {}

  get position(): number {
    return this.table.position;
  }

  async next(): Promise<Values | undefined> {
    const { table } = this;
    const { to, job } = this.request;
    while (table.position <= to) {
      if (job.shouldYield) await job.yield();
      if (table.index >= table.capacity) this.makeRoom();
      if (this.filler && table.position >= this.filler.until) this.discardFiller();
      this.filler ??= await this.policy.chooseFiller();
      const { until, longestBlock } = this.filler;
      const longest = Math.min(this.blockLength, BLOCK_BYTES / table.width, longestBlock);
      const wanted = Math.min(longest, table.capacity - table.index, Math.min(until, to + 1) - table.position);
      const filling = this.filler.fill(wanted);
      const filled = typeof filling === "number" ? filling : await filling;
      this.blockLength = Math.min(BLOCK_BYTES, 2 * this.blockLength);
      if (filled < wanted) this.discardFiller();
      if (filled > 0) return table.commit(filled);
      table.raiseCeiling();
    }
    return undefined;
  }

  save(): State {
    return this.policy.save();
  }

  close(): void {
    this.table.workspace.release();
  }

  private discardFiller(): void {
    this.filler = undefined;
    this.table.freeScratch();
  }

  private makeRoom(): void {
    const limit = this.policy.maxCapacity();
    if (this.table.capacity >= limit) {
      this.table.slide();
      return;
    }
    this.discardFiller();
    this.table.grow(limit);
  }
}
