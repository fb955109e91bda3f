// Work that divides into independent batches, such as a sweep, is written once as a task, and an executor decides where
// each batch runs: on this machine's threads, or on other machines (src/cluster). Only the task's name and the batch
// travel. The other side finds the code in the table of src/worker.ts.
import { platform } from "#platform";
import { messageOf, NimberError } from "../errors.js";

/** A function that any worker can run. Its batches and results must survive JSON, and a batch may run twice. */
export interface Task<Batch = unknown, Result extends object = object> {
  /** Its key in the table of src/worker.ts. */
  readonly name: string;
  /** Checks a batch from another machine, which anyone may have written, and throws if it is unsound. */
  readBatch(untrusted: Batch): Batch;
  /** A worker thread gives no signal: it is cancelled by being ended. */
  run(batch: Batch, signal?: AbortSignal): Promise<Result>;
}

export interface Executor {
  /** How many batches the caller should keep under way. It changes as workers join. */
  readonly concurrency: number;
  /** How long a batch should take, for handing it over to cost little. */
  readonly batchMs: number;
  run<Batch, Result extends object>(task: Task<Batch, Result>, batch: Batch, signal: AbortSignal): Promise<Result>;
  close(): Promise<void>;
}

/** Other machines to run on; `nimber/cluster` makes one. What it holds is not for other programs. */
export interface Cluster {
  openExecutor(): Promise<Executor>;
}

/** Work that is over sooner never starts the pool. */
const POOL_AFTER_MS = 40;

/** Runs a batch on a worker thread, or on the calling one where workers cannot run tasks. */
export async function runOnWorker<Batch, Result extends object>(
  task: Task<Batch, Result>,
  batch: Batch,
  signal: AbortSignal = new AbortController().signal,
): Promise<Result> {
  if (!platform.runTask) return task.run(batch, signal);
  try {
    return await platform.runTask<Result>("runTask", { name: task.name, batch }, signal);
  } catch (cause) {
    throw new NimberError("WORKER_FAILED", `a worker thread died: ${messageOf(cause)}`, { cause });
  }
}

/** Runs one batch at a time on the calling thread, and the others on the pool once a worker is ready. */
export class LocalExecutor implements Executor {
  concurrency: number = 1;
  /** A worker that has finished waits until the calling thread next yields, so a batch spans several yields. */
  readonly batchMs: number = 100;
  private isBusyHere: boolean = false;
  private readonly cancelStart: () => void;

  /** Each worker first runs `warmUp`, a batch with nothing to do, so that no real one waits for it to start and load. */
  constructor(threads: number, warmUp: { readonly task: Task; readonly batch: unknown }) {
    const startWorker = async (): Promise<void> => {
      // A pool that cannot start fails the first real batch too.
      await runOnWorker(warmUp.task, warmUp.batch).catch(() => {});
      this.concurrency = threads;
    };
    this.cancelStart = platform.whenIdle(POOL_AFTER_MS, () => {
      if (platform.runTask) for (let worker = 1; worker < threads; worker++) void startWorker();
    });
  }

  run<Batch, Result extends object>(task: Task<Batch, Result>, batch: Batch, signal: AbortSignal): Promise<Result> {
    if (this.isBusyHere) return runOnWorker(task, batch, signal);
    this.isBusyHere = true;
    return task.run(batch, signal).finally(() => {
      this.isBusyHere = false;
    });
  }

  async close(): Promise<void> {
    this.cancelStart();
  }
}
