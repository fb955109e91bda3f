// Hands the segments of an audit to threads or machines, in order, until one disagrees.
import { restartOf } from "../../engines/restart.js";
import { NimberError } from "../../errors.js";
import { filesOf } from "../../io/record/format.js";
import { type Cluster, type Executor, LocalExecutor, memoryForBatches } from "../../runtime/executor.js";
import type { SearchPart } from "../../theory/period/search-parts.js";
import { type Batch, Batches } from "./audit-batches.js";
import { type AuditBatch, type AuditReply, auditTask, type Disagreement } from "./audit-task.js";
import type { OpenedRecord } from "./opened.js";
import type { RecordReader } from "./reader.js";

/** What a whole table and its drafts take. */
const BYTES_PER_STORED_HEAP = 24;
/** An executor may take on more batches at any time. */
const POLL_MS = 20;

export interface Findings {
  readonly disagreement?: Disagreement;
  readonly searchParts: SearchPart[];
}

type Common = Omit<AuditBatch, "first" | "end">;

async function runBatches(
  record: RecordReader,
  batches: Batches,
  executor: Executor,
  common: Common,
  leastLanes: number,
): Promise<Findings> {
  const { job } = record.run;
  const heapsIn = (first: number, end: number): number => record.segments[end - 1].to + 1 - record.segments[first].from;
  const total = batches.places.reduce((sum, place) => sum + heapsIn(place, place + 1), 0);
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

  async function runBatch(stop: AbortController, batch: Batch): Promise<void> {
    const { first, end } = batch;
    try {
      accept(await executor.run(auditTask, { ...common, first, end }, stop.signal));
      batches.finish(batch);
      done += heapsIn(first, end);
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
        running.set(stop, { first: batch.first, ended: runBatch(stop, batch) });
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
  const batches = new Batches(record, opened.index, places);
  if (cluster) {
    const executor = await cluster.openExecutor();
    try {
      // A proof may reach back into any earlier segment, and arrives at the next.
      for (const segment of record.segments.slice(0, (places.at(-1) ?? 0) + 2)) {
        for (const name of filesOf(segment)) executor.share((await record.file(name)).bytes);
      }
      const common = { ...settings, record: executor.share(opened.address.index) };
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
