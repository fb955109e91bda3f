// Hands the segments of an audit to threads or machines, in order, until one disagrees.
import { restartOf } from "../../engines/restart.js";
import { NimberError } from "../../errors.js";
import { filesOf } from "../../io/record/format.js";
import { type Cluster, type Executor, LocalExecutor, memoryForBatches } from "../../runtime/executor.js";
import type { SearchPart } from "../../theory/period/search-parts.js";
import { type AuditBatch, type AuditReply, auditTask, type Disagreement } from "./audit-task.js";
import type { OpenedRecord } from "./opened.js";
import type { RecordReader } from "./reader.js";

/** A batch must load the earlier values and learn its hints, so it takes segments for about this long. */
const BATCH_MS = 20_000;
/** Heaps cost more as they go, so a batch has at most this many times the heaps of the last that was timed. */
const MOST_GROWTH = 4;
/** What a whole table and its drafts take. */
const BYTES_PER_STORED_HEAP = 24;
/** An executor may take on more batches at any time. */
const POLL_MS = 20;

export interface Findings {
  readonly disagreement?: Disagreement;
  readonly searchParts: SearchPart[];
}

type Common = Omit<AuditBatch, "first" | "end">;

/** Cuts the chosen segments into batches: long enough to repay their start, and shorter towards the end. */
class Batches {
  private next: number = 0;
  /** For stored segments and for others, whose heaps differ much in cost. */
  private readonly wantedHeaps = new Map<boolean, number>();
  heapsLeft: number;

  constructor(
    private readonly record: RecordReader,
    private readonly places: readonly number[],
  ) {
    this.heapsLeft = places.reduce((sum, place) => sum + this.heapsIn(place, place + 1), 0);
  }

  heapsIn(first: number, end: number): number {
    return this.record.segments[end - 1].to + 1 - this.record.segments[first].from;
  }

  take(lanes: number): { first: number; end: number } | undefined {
    const { places, record } = this;
    if (this.next === places.length) return undefined;
    const first = places[this.next++];
    // A stream that can only start at heap 0 had better do so once.
    const most = restartOf(record.run.game.shape)
      ? Math.min(this.wantedHeaps.get(this.isStored(first)) ?? 0, this.heapsLeft / (lanes === 1 ? 1 : 2 * lanes))
      : Number.POSITIVE_INFINITY;
    let end = first + 1;
    const joins = (): boolean => this.isStored(end) === this.isStored(first) && this.heapsIn(first, end + 1) <= most;
    for (; places[this.next] === end && joins(); end++) this.next++;
    this.heapsLeft -= this.heapsIn(first, end);
    return { first, end };
  }

  timed(first: number, end: number, ms: number): void {
    this.wantedHeaps.set(this.isStored(first), this.heapsIn(first, end) * Math.min(MOST_GROWTH, BATCH_MS / ms));
  }

  private isStored(place: number): boolean {
    return this.record.segments[place].values !== undefined;
  }
}

async function runBatches(
  record: RecordReader,
  batches: Batches,
  executor: Executor,
  common: Common,
  leastLanes: number,
): Promise<Findings> {
  const { job } = record.run;
  const total = batches.heapsLeft;
  const running = new Map<AbortController, { first: number; ended: Promise<void> }>();
  const searchParts: SearchPart[] = [];
  let disagreement: Disagreement | undefined;
  let failure: unknown;
  let done = 0;
  let wake = (): void => {};

  function accept({ refusal, searchPart, disagreement: found }: AuditReply): void {
    if (refusal) throw new NimberError(refusal.code, refusal.message);
    if (searchPart) searchParts.push(searchPart);
    if (!found || (disagreement && disagreement.segment < found.segment)) return;
    disagreement = found;
    // Earlier batches go on, since one of them may hold the first segment that disagrees.
    for (const [stop, { first }] of running) if (first > found.segment) stop.abort();
  }

  async function runBatch(stop: AbortController, first: number, end: number): Promise<void> {
    const began = performance.now();
    try {
      accept(await executor.run(auditTask, { ...common, first, end }, stop.signal));
      batches.timed(first, end, performance.now() - began);
      done += batches.heapsIn(first, end);
      job.report(done, total);
    } catch (error) {
      if (!stop.signal.aborted) failure ??= error;
    }
    running.delete(stop);
    wake();
  }

  const poll = setInterval(() => wake(), POLL_MS);
  try {
    for (;;) {
      while (!disagreement && running.size < executor.concurrency) {
        const batch = batches.take(Math.max(leastLanes, executor.concurrency));
        if (!batch) break;
        const stop = new AbortController();
        running.set(stop, { first: batch.first, ended: runBatch(stop, batch.first, batch.end) });
      }
      if (running.size === 0) return { disagreement, searchParts };
      await job.waitFor(
        new Promise<void>((resolve) => {
          wake = resolve;
        }),
      );
      if (failure) throw failure;
    }
  } finally {
    clearInterval(poll);
    for (const stop of running.keys()) stop.abort();
    if (executor instanceof LocalExecutor) await Promise.all([...running.values()].map(({ ended }) => ended));
  }
}

/** `places` are the segments to audit, ascending. */
export async function auditOnLanes(
  opened: OpenedRecord,
  record: RecordReader,
  places: readonly number[],
  settings: Pick<AuditBatch, "engine" | "readsSearch">,
  cluster: Cluster | undefined,
): Promise<Findings> {
  const { job, game } = record.run;
  const batches = new Batches(record, places);
  if (cluster) {
    const executor = await cluster.openExecutor();
    try {
      // A proof may reach back into any earlier segment, and arrives at the next.
      for (const segment of record.segments.slice(0, (places.at(-1) ?? 0) + 2)) {
        for (const name of filesOf(segment)) executor.share((await record.file(name)).bytes);
      }
      const common = { ...settings, record: executor.share(opened.address.index).name };
      return await runBatches(record, batches, executor, common, 1);
    } finally {
      await executor.close();
    }
  }
  const total = job.settings.memory ?? memoryForBatches();
  const lastStored = record.segments.findLast(({ values }) => values)?.to ?? 0;
  const fitting = Math.floor(total / (BYTES_PER_STORED_HEAP * (lastStored + 1)));
  // A lone batch runs on the calling thread, where its kernel can use the others.
  const lanes = restartOf(game.shape) ? Math.max(1, Math.min(job.threads, places.length, fitting)) : 1;
  const memory = Math.min(job.memory, total / lanes);
  const common = { ...settings, record: opened.address, limits: { threads: lanes === 1 ? job.threads : 1, memory } };
  const executor = new LocalExecutor(lanes, memory, { task: auditTask, batch: { ...common, first: 0, end: 0 } });
  try {
    return await runBatches(record, batches, executor, common, lanes);
  } finally {
    await executor.close();
  }
}
