// Shares the pair sets of a batch of totals among threads; see assembly/splitting/pair-sets.ts.
import { type Kernel, type PairSets, QUEUE_BYTES } from "../../generated/splitting.js";
import type { Job } from "../../runtime/job.js";
import type { Crew } from "../../runtime/threads/crew.js";
import type { Struct } from "../../runtime/wasm/struct.js";
import type { Workspace } from "../../runtime/wasm/workspace.js";
import { choose } from "./methods.js";
import { BATCH_TOTALS_PER_THREAD, LARGEST_BATCH_SHARE, SOLO_MS } from "./tuning.js";

export class PairBatches {
  private readonly crew: Crew;
  private readonly queue: number;
  private readonly began: number = performance.now();
  private offered: number = 0;

  /** It allocates memory that must never be freed. */
  constructor(
    private readonly workspace: Workspace<Kernel>,
    private readonly sets: Struct<typeof PairSets>,
    private readonly job: Job,
    private readonly threads: number,
  ) {
    this.queue = workspace.allocate(QUEUE_BYTES);
    this.crew = workspace.crew("workOnBatch", sets.address, threads - 1);
    sets.set({ queue: this.queue });
  }

  /** Whether to start a batch at this total. */
  areFaster(total: number): boolean {
    if (total * LARGEST_BATCH_SHARE < 2) return false;
    const usual = performance.now() - this.began > SOLO_MS ? "all-threads" : "one-thread";
    return choose(this.job, usual, { "one-thread": true, "all-threads": true }) === "all-threads";
  }

  /** Starts the rows of some totals from `from` on, below `limit`, and returns their end. */
  async start(from: number, limit: number): Promise<number> {
    const { job, sets, crew } = this;
    const { kernel } = this.workspace;
    const count = Math.min(
      limit - from,
      BATCH_TOTALS_PER_THREAD * this.threads,
      Math.floor(from * LARGEST_BATCH_SHARE),
    );
    kernel.offerBatch(sets.address, from, count, this.offered);
    this.offered += count;
    crew.startHelpers();
    while (kernel.workOnBatch(sets.address, 0) || !kernel.allFinished(this.queue)) {
      if (!job.shouldYield) continue;
      await job.yield();
      crew.startHelpers();
    }
    return from + count;
  }
}
