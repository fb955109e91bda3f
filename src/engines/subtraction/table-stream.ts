import type { State, Stream, StreamRequest, Values } from "../stream.js";
import type { Method } from "./method.js";
import { BLOCK_BYTES, type Table } from "./table.js";

const FIRST_BLOCK = 256;

/** What differs between finite, infinite and all-but sets. */
export interface Planner {
  /** The most values that the table may hold. An endless table throws LIMIT here, when no more fit. */
  capacity(): number;
  choose(): Method | Promise<Method>;
  save(): State;
}

/** Extends a table block by block, and chooses the method again whenever the table or the values outgrow it. */
export class TableStream implements Stream {
  private readonly table: Table;
  private readonly planner: Planner;
  private readonly request: StreamRequest;
  private method: Method | undefined;
  private blockLength: number = FIRST_BLOCK;

  constructor(table: Table, planner: Planner, request: StreamRequest) {
    this.table = table;
    this.planner = planner;
    this.request = request;
  }

  get position(): number {
    return this.table.position;
  }

  async next(): Promise<Values | undefined> {
    const { table } = this;
    const { to, job } = this.request;
    while (table.position <= to) {
      if (job.shouldYield) await job.yield();
      if (table.index >= table.capacity) this.makeRoom();
      if (!this.method || table.position >= this.method.until) {
        this.method = undefined;
        table.freeScratch();
        this.method = await this.planner.choose();
      }
      const { until, longestBlock } = this.method;
      const longest = Math.min(this.blockLength, BLOCK_BYTES / table.width, longestBlock);
      const wanted = Math.min(longest, table.capacity - table.index, Math.min(until, to + 1) - table.position);
      const filling = this.method.fill(wanted);
      const filled = typeof filling === "number" ? filling : await filling;
      table.position += filled;
      table.index += filled;
      this.blockLength = Math.min(BLOCK_BYTES, 2 * this.blockLength);
      if (filled < wanted) this.method = undefined;
      if (filled > 0) return table.view(table.index - filled, table.index);
      table.raiseCeiling();
    }
    return undefined;
  }

  save(): State {
    return this.planner.save();
  }

  close(): void {
    this.table.workspace.release();
  }

  private makeRoom(): void {
    const most = this.planner.capacity();
    if (this.table.capacity >= most) {
      this.table.slide();
      return;
    }
    this.method = undefined;
    this.table.grow(most);
  }
}
