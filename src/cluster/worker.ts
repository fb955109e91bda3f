import { once } from "node:events";
import type { Job } from "bullmq";
import { type RunOptions, startJob } from "../api/options.js";
import { messageOf, type NimberError, quoted } from "../errors.js";
import { runOnWorker, type Task } from "../runtime/executor.js";
import { serveBlobs } from "../runtime/threads/blob-port.js";
import { VERSION } from "../version.js";
import { BlobCache } from "./blobs.js";
import { Lease } from "./lease.js";
import { isDenial, type JobData, type NoticeOptions, QUEUE, RETRY_MS, Server } from "./server.js";

export interface WorkerOptions extends NoticeOptions, Pick<RunOptions, "threads" | "signal"> {}

/** Batches run on other threads, so a live worker always renews its locks, and a dead one's jobs soon move on. */
const LOCK_MS = 4000;
const STALL_CHECK_MS = 2000;
/** A job that has outlived this many workers is probably what kills them. */
const MOST_STALLS = 10;

/** Anyone who can reach the server can add a job, so nothing in it is trusted. */
async function taskOf(name: string, data: JobData | undefined): Promise<Task> {
  if (data?.version !== VERSION) {
    throw new Error(`the job is from nimber ${quoted(String(data?.version))}, and the worker is ${VERSION}`);
  }
  // With a plain import the bundler would split worker.js in two, and every worker thread would load both files.
  const { TASKS } = await import("../worker.js");
  if (!Object.hasOwn(TASKS, name)) throw new Error(`the worker has no task ${quoted(String(name))}`);
  return TASKS[name]();
}

/**
 * Runs the jobs of any sweep, run or audit on this server until `signal` fires. It outlasts a server that goes away and returns, and
 * rejects if the server denies it access.
 */
export async function runWorker(url: string, options: WorkerOptions = {}): Promise<void> {
  const { onNotice = () => {}, signal = new AbortController().signal } = options;
  const server = new Server(url);
  const { threads } = startJob({ threads: options.threads });
  const { bullmq, client } = await server.connect();
  const { connection } = client;
  const cache = new BlobCache(connection);
  const running = new Set<AbortController>();
  const ending = new AbortController();
  let denial: NimberError | undefined;

  /** Leaves nothing of the job, so that a coordinator that still wants it adds it again. */
  function dropped(job: Job): Error {
    job.opts.removeOnFail = true;
    return new bullmq.UnrecoverableError("dropped");
  }

  async function run(job: Job<JobData>): Promise<object> {
    const { name, data } = job;
    const lease = data?.isLeased ? new Lease(connection, String(job.id)) : undefined;
    // Of an evicted job only the id is left.
    if (name === undefined || (await lease?.isGone())) throw dropped(job);
    const stop = new AbortController();
    running.add(stop);
    lease?.untilLapsed(stop.signal).then(
      () => stop.abort(),
      () => {},
    );
    const blobs = serveBlobs((blob) => cache.fetch(String(data.store), blob, stop.signal));
    try {
      ending.signal.throwIfAborted();
      const task = await taskOf(name, data);
      return await runOnWorker(task, task.readBatch(data.batch), stop.signal, blobs);
    } catch (cause) {
      // The job stays as it is, and goes to another worker once its lock runs out.
      if (ending.signal.aborted) return new Promise(() => {});
      if (stop.signal.aborted) {
        onNotice("dropped a job whose lease has ended");
        throw dropped(job);
      }
      onNotice(`refused a job: ${messageOf(cause)}`);
      throw new bullmq.UnrecoverableError(messageOf(cause));
    } finally {
      stop.abort();
      blobs.close();
      running.delete(stop);
    }
  }

  const worker = new bullmq.Worker<JobData, object>(QUEUE, run, {
    ...client,
    concurrency: threads,
    lockDuration: LOCK_MS,
    stalledInterval: STALL_CHECK_MS,
    maxStalledCount: MOST_STALLS,
    runRetryDelay: RETRY_MS,
    drainDelay: 1,
  });
  let isWorking = false;
  let resuming: NodeJS.Timeout | undefined;
  const announce = (): void => {
    if (!isWorking) onNotice(`working for ${server.shown} on ${threads} thread${threads === 1 ? "" : "s"}`);
    isWorking = true;
  };
  worker.on("error", (cause) => {
    if (ending.signal.aborted) return;
    if (isDenial(cause)) {
      denial = server.failure("cannot use", cause);
      return ending.abort();
    }
    if (isWorking) onNotice(`trouble with ${server.shown}, trying again: ${server.describe(cause)}`);
    isWorking = false;
    // BullMQ would repeat a refused command at once, and for as long as it is refused.
    if (worker.isPaused()) return;
    void worker.pause(true);
    resuming = setTimeout(() => void worker.resume(), RETRY_MS);
  });
  worker.on("completed", announce);
  connection.on("ready", announce);
  announce();

  if (!signal.aborted) await once(signal, "abort", { signal: ending.signal }).catch(() => {});
  ending.abort();
  clearTimeout(resuming);
  for (const stop of running) stop.abort();
  cache.close();
  const closing = worker.close(true);
  connection.disconnect();
  await closing.catch(() => {});
  if (denial) throw denial;
}
