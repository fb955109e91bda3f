// The host's side of assembly/splitting/direct.ts, for a whole table. It times each block, to size the next one and to
// tell whether a heap costs enough to share.
import { DIRECT_RUN, DRAFT_EXTRA_BYTES, SOLO_DRAFTS } from "../../generated/splitting.js";
import type { Job } from "../../runtime/job.js";
import { choose } from "./methods.js";
import type { Schedule } from "./schedule.js";
import type { SplitTable } from "./table.js";
import {
  DIRECT_BLOCK_MS,
  DRAFTS_PER_THREAD,
  FIRST_BLOCK,
  FIRST_PART_MS,
  LEAST_SHARED_HEAP_MS,
  MOST_THREADS,
  RARE_SHARE,
} from "./tuning.js";

/** Past this, the smaller part of every split is known before a heap is drafted, however many threads run ahead. */
const LAST_SERIAL_HEAP = 2 * MOST_THREADS * DRAFTS_PER_THREAD;

export class DirectMethod {
  /** The time for one heap, divided by its size. */
  private partMs: number;

  constructor(
    private readonly table: SplitTable,
    private readonly schedule: Schedule,
    private readonly job: Job,
  ) {
    this.partMs = FIRST_PART_MS * table.splitTakes.length;
  }

  /** Proves some heaps below `limit`. The last may have a value that has reached the bound. */
  async advance(limit: number): Promise<void> {
    const { table, schedule } = this;
    const from = table.length;
    const heapMs = this.partMs * from;
    const threads = this.chooseThreads(heapMs);
    const count = Math.min(Math.max(FIRST_BLOCK, from >> 2), threads * Math.ceil(DIRECT_BLOCK_MS / heapMs));
    const to = Math.min(limit, from + count);
    const drafts = this.allocateDrafts(threads);
    const began = performance.now();
    let reached: number;
    if (threads === 1) reached = table.workspace.kernel.fillDirect(table.address, from, to);
    else {
      schedule.open(DIRECT_RUN, from, from);
      schedule.extend(to, 0);
      await schedule.workUntil(() => schedule.filled >= Math.min(to, schedule.failed));
      await schedule.close();
      reached = schedule.filled;
    }
    // A kernel that stops early has stored the value at which it stopped.
    table.acceptDirect(Math.min(to, reached + 1));
    // A coarse clock may show no time at all, and one block may be far cheaper than the next.
    const measured = (threads * (performance.now() - began)) / (table.length - from) / table.length;
    this.partMs = Math.max(measured, this.partMs / 2);
    table.workspace.freeFrom(drafts);
  }

  proveOneHeap(): void {
    const { table } = this;
    const drafts = this.allocateDrafts(1);
    table.workspace.kernel.fillDirect(table.address, table.length, table.length + 1);
    table.acceptDirect(table.length + 1);
    table.workspace.freeFrom(drafts);
  }

  private chooseThreads(heapMs: number): number {
    const { threadCount } = this.schedule;
    const canShare = threadCount > 1 && this.table.length > LAST_SERIAL_HEAP;
    const usual = canShare && heapMs > LEAST_SHARED_HEAP_MS ? "direct-shared" : "direct-serial";
    const method = choose(this.job, usual, { "direct-serial": true, "direct-shared": canShare });
    return method === "direct-shared" ? threadCount : 1;
  }

  /** The longest rare list whose splits are marked first. The list may pass it in the middle of a block. */
  private chooseRareLimit(): number {
    const { hasMask, rareCount, listsRare, length, capacity } = this.table;
    const areFew = hasMask && rareCount <= length * RARE_SHARE;
    const method = choose(this.job, areFew ? "direct-rare-first" : "direct-plain", {
      // The kernel takes an empty list for a short one under any limit.
      "direct-plain": !hasMask || rareCount > 0,
      "direct-rare-first": listsRare,
    });
    return method === "direct-plain" ? 0 : (areFew ? length : capacity) * RARE_SHARE;
  }

  private allocateDrafts(threads: number): number {
    const { table } = this;
    const draftCount = threads > 1 ? DRAFTS_PER_THREAD * threads : SOLO_DRAFTS;
    // In whole cache lines, so that threads share none.
    const draftBytes = DRAFT_EXTRA_BYTES + Math.max(64, table.valueBound);
    const drafts = table.workspace.allocate(draftCount * draftBytes);
    table.fields.set({ drafts, draftBytes, draftCount, rareLimit: this.chooseRareLimit() });
    return drafts;
  }
}
