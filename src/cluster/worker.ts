import { once } from "node:events";
import { type RunOptions, startJob } from "../api/options.js";
import { messageOf, quoted } from "../errors.js";
import { runOnWorker, type Task } from "../runtime/executor.js";
import { VERSION } from "../version.js";
import { type JobData, type NoticeOptions, QUEUE, Server } from "./server.js";

export interface WorkerOptions extends NoticeOptions, Pick<RunOptions, "threads" | "signal"> {}

/** Batches run on other threads, so a live worker always renews its locks, and a dead one's jobs soon move on. */
const LOCK_MS = 4000;
const STALL_CHECK_MS = 2000;
/** A job that has outlived this many workers is probably what kills them. */
const MOST_STALLS = 10;
const RETRY_MS = 500;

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

/** Runs the jobs of any sweep on this server until `signal` fires. It outlasts a server that goes away and returns. */
export async function runWorker(url: string, options: WorkerOptions = {}): Promise<void> {
  const { onNotice = () => {}, signal = new AbortController().signal } = options;
  const server = new Server(url);
  const { threads } = startJob({ threads: options.threads });
  const { bullmq, connection } = await server.connect();
  const running = new Set<AbortController>();

  async function run({ name, data }: { name: string; data: JobData }): Promise<object> {
    const stop = new AbortController();
    running.add(stop);
    try {
      const task = await taskOf(name, data);
      return await runOnWorker(task, task.readBatch(data.batch), stop.signal);
    } catch (cause) {
      // A job that is cut short stays as it is, and goes to another worker once its lock runs out.
      if (stop.signal.aborted) return new Promise(() => {});
      onNotice(`refused a job: ${messageOf(cause)}`);
      throw new bullmq.UnrecoverableError(messageOf(cause));
    } finally {
      running.delete(stop);
    }
  }

  const worker = new bullmq.Worker<JobData, object>(QUEUE, run, {
    connection,
    concurrency: threads,
    lockDuration: LOCK_MS,
    stalledInterval: STALL_CHECK_MS,
    maxStalledCount: MOST_STALLS,
    runRetryDelay: RETRY_MS,
    drainDelay: 1,
  });
  let trouble: string | undefined;
  const announce = (): void => {
    trouble = undefined;
    onNotice(`working for ${server.shown} on ${threads} thread${threads === 1 ? "" : "s"}`);
  };
  worker.on("error", (cause) => {
    if (trouble !== undefined || signal.aborted) return;
    trouble = server.describe(cause);
    onNotice(`trouble with ${server.shown}, trying again: ${trouble}`);
  });
  connection.on("ready", announce);
  announce();

  if (!signal.aborted) await once(signal, "abort");
  for (const stop of running) stop.abort();
  const closing = worker.close(true);
  connection.disconnect();
  await closing.catch(() => {});
}
