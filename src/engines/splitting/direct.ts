// The host's side of assembly/splitting/direct.ts, for a whole table.
import type { Job } from "../../runtime/job.js";
import { choose } from "./methods.js";
import { Pace } from "./pace.js";
import type { SplitTable } from "./table.js";
import { RARE_SHARE } from "./tuning.js";

export class DirectMethod {
  private readonly pace: Pace;

  constructor(
    private readonly table: SplitTable,
    private readonly job: Job,
  ) {
    this.pace = new Pace(table);
  }

  /** Proves some heaps below `limit`. The last may have a value that has reached the bound. */
  advance(limit: number): void {
    const end = Math.min(limit, this.pace.startBlock());
    this.fillTo(end);
    this.pace.endBlock();
  }

  proveOneHeap(): void {
    this.fillTo(this.table.length + 1);
  }

  private fillTo(end: number): void {
    const { table } = this;
    const { workspace } = table;
    const marks = workspace.allocate(table.valueBound + 32);
    const reached = workspace.kernel.fillDirect(table.address, marks, table.length, end, this.chooseRareLimit());
    // A kernel that stops early has stored the value at which it stopped.
    table.acceptDirect(Math.min(end, reached + 1));
    workspace.freeFrom(marks);
  }

  /** The rare list's splits are marked first while it is shorter than this. It may get there in the middle of a block. */
  private chooseRareLimit(): number {
    const { hasMask, rareCount, listsRare, length, capacity } = this.table;
    const areFew = hasMask && rareCount <= length * RARE_SHARE;
    const method = choose(this.job, areFew ? "direct-rare-first" : "direct-plain", {
      "direct-plain": true,
      "direct-rare-first": listsRare,
    });
    return method === "direct-plain" ? 0 : Math.floor((areFew ? length : capacity) * RARE_SHARE) + 1;
  }
}
