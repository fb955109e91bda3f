// The coordinator: drafts, as a method of the table, that workers write and this thread completes. It keeps a window of
// batches under way ahead of the table, and uses each result only for the batch that it asked for. A report is a fact
// about the game, so it stays good while the table grows, changes its mask, or is filled by another method for a while.
import { NimberError } from "../../../errors.js";
import type { SplittingShape } from "../../../games/shapes/splitting.js";
import { MOST_CANDIDATES, type Kernel as RemoteKernel, Reports } from "../../../generated/remote-drafts.js";
import type { ClusterExecutor } from "../../../runtime/executor.js";
import { DraftMethod, type DraftsClass, type Scratch } from "../drafts.js";
import { choose } from "../methods.js";
import { RARE_SHARE } from "../tuning.js";
import { place, remoteKernelOn } from "./kernel.js";
import { Log } from "./log.js";
import { type DecodedResult, type DraftBatch, decodeResult, endOfDrafts } from "./messages.js";
import { Strikes, sizesFor } from "./plan.js";
import { Publisher } from "./publisher.js";
import { draftsTask } from "./task.js";
import {
  GIVING_UP,
  HEAPS_PER_CALL,
  LEAST_REMOTE_HEAP,
  LEAST_REMOTE_RARE,
  PAGE_SHARE_OF_LAG,
  REMOTE_MARKED_RARE_SHARE,
  THREAD_COUNT_DECAY,
} from "./tuning.js";

/** The stream's link to its workers. */
export interface Remote {
  readonly shape: SplittingShape;
  readonly executor: ClusterExecutor;
  /** Fires when the stream is closed. */
  readonly signal: AbortSignal;
}

interface Pending {
  readonly batch: DraftBatch;
  readonly result: Promise<DecodedResult>;
  /** Once its completion has begun: how many heaps have had each count of candidates struck out. */
  strikes?: Uint32Array;
}

const malformed = (): NimberError => new NimberError("CLUSTER", "a worker's drafts are malformed");

export class RemoteDraftMethod extends DraftMethod {
  private readonly publisher: Publisher;
  private readonly strikes: Strikes = new Strikes();
  /** For consecutive runs of heaps. */
  private readonly pending: Pending[] = [];
  private kernel: RemoteKernel | undefined;
  private publishedList: Scratch["list"];
  private threads: number = 0;
  /** Since the workers' worth was last judged. */
  private spent = { heaps: 0, draftMs: 0, completeMs: 0 };
  private aloneUntil: number = LEAST_REMOTE_HEAP;

  constructor(
    private readonly remote: Remote,
    ...parts: ConstructorParameters<DraftsClass>
  ) {
    super(...parts);
    this.publisher = new Publisher(this.table, new Log(remote.executor));
  }

  override async advance(limit: number): Promise<void> {
    const { table, job, pending } = this;
    while (pending.length > 0 && pending[0].batch.to <= table.length) {
      this.strikes.add(pending.shift()?.strikes ?? new Uint32Array());
    }
    const isWorthIt = pending.length > 0 || this.shouldSend;
    const method = choose(job, isWorthIt ? "drafts-remote" : "drafts-local", {
      "drafts-local": true,
      "drafts-remote": true,
    });
    if (method === "drafts-local") return super.advance(limit);
    this.kernel ??= await remoteKernelOn(table.workspace);
    // Only between batches, so that what is asked of the workers does not depend on when this thread yields.
    if (pending.length === 0 || (this.shouldSend && !pending[0].strikes)) this.sendBatches(this.kernel);
    const [next] = pending;
    await job.waitFor(next.result);
    this.complete(this.kernel, next, await next.result, limit);
  }

  private get shouldSend(): boolean {
    const { length, rareCount } = this.table;
    return length >= this.aloneUntil && rareCount >= LEAST_REMOTE_RARE;
  }

  /** Fills the window. */
  private sendBatches(kernel: RemoteKernel): void {
    const { table, publisher, pending } = this;
    const { shape, executor, signal } = this.remote;
    const scratch = this.currentScratch();
    const { fields } = scratch;
    const threads = Math.round(Math.max(executor.busyThreads, this.threads));
    const { batches, batchHeaps } = sizesFor(threads, table.length, fields.get("groupHeaps"));
    // As for many threads, since each new list costs every worker a pass over it.
    this.listParts(scratch, Number.POSITIVE_INFINITY, REMOTE_MARKED_RARE_SHARE);
    if (scratch.list !== this.publishedList) publisher.publishList(kernel, fields.get("partCount"));
    this.publishedList = scratch.list;
    const unpublished = table.length - publisher.known;
    if (pending.length === 0 || unpublished >= batches * batchHeaps * PAGE_SHARE_OF_LAG) publisher.publishValues();
    const { known, log } = publisher;
    while (pending.length < batches) {
      const from = pending.at(-1)?.batch.to ?? table.length;
      const to = Math.min(from + batchHeaps, this.to + 1, endOfDrafts(known));
      if (to <= from) return;
      this.threads = Math.max(executor.busyThreads, this.threads * THREAD_COUNT_DECAY);
      const batch: DraftBatch = {
        shape,
        log: log.head,
        known,
        from,
        to,
        mask: fields.get("marksRare") ? table.mask : 0,
        scorePerMark: fields.get("scorePerMark"),
        allowances: this.strikes.allowances(threads),
      };
      const result = executor
        .run(draftsTask, batch, signal)
        .then((sent) => decodeResult(batch, sent) ?? Promise.reject(malformed()));
      // A failure is thrown in the batch's turn, when all the heaps before it are complete.
      result.catch(() => {});
      pending.push({ batch, result });
    }
  }

  /** Completes some heaps of the batch that has the table's next. The last may have a value that has reached the bound. */
  private complete(kernel: RemoteKernel, next: Pending, result: DecodedResult, limit: number): void {
    const { table, job } = this;
    const { workspace, address } = table;
    const { known, from, to, allowances } = next.batch;
    const began = performance.now();
    const first = table.length;
    // The rewards go to its scores.
    this.currentScratch();
    const rows = place(workspace, result.rows);
    try {
      const rewards = place(workspace, result.rewards);
      if (!next.strikes && !kernel.addRewards(address, rewards, result.rewards.length / 4, known)) throw malformed();
      const strikes = place(workspace, next.strikes ?? new Uint32Array(), 4 * (MOST_CANDIDATES + 1));
      const reports = workspace.struct(Reports, {
        rows,
        first: from,
        width: allowances.length,
        known,
        strikes,
        marks: workspace.allocate(table.valueBound + 32),
        rareLimit: table.hasMask ? Math.floor(first * RARE_SHARE) : 0,
      });
      const end = Math.min(to, limit);
      do {
        table.acceptDirect(
          kernel.completeReports(address, reports.address, table.length, Math.min(end, table.length + HEAPS_PER_CALL)),
        );
        if (reports.get("isMalformed")) throw malformed();
      } while (table.length < end && table.slots(table.end - 1, table.end)[0] < table.valueBound && !job.shouldYield);
      next.strikes = workspace.view(Uint32Array, strikes, MOST_CANDIDATES + 1).slice();
    } finally {
      workspace.freeFrom(rows);
    }
    const heaps = table.length - first;
    this.judgeWorth(heaps, (result.milliseconds * heaps) / (to - from), performance.now() - began);
  }

  /** Where most witnesses have a small part, so many candidates are struck out that the workers save nothing. */
  private judgeWorth(heaps: number, draftMs: number, completeMs: number): void {
    const { spent } = this;
    spent.heaps += heaps;
    spent.draftMs += draftMs;
    spent.completeMs += completeMs;
    if (spent.heaps < GIVING_UP.heaps) return;
    const aloneMs = spent.draftMs / Math.min(this.job.threads, GIVING_UP.mostThreads);
    if (spent.completeMs > GIVING_UP.share * aloneMs) this.aloneUntil = 2 * this.table.length;
    this.spent = { heaps: 0, draftMs: 0, completeMs: 0 };
  }
}
