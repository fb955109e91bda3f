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
/** How often to look at the memory in use, where the batches together could take more than there is. */
const MEMORY_CHECK_MS = 10;

/** What all the batches under way may hold. The rest is for the threads themselves, and for the host program. */
export const memoryForBatches = (): number => Math.floor(platform.memoryBytes * 0.75);

/** Runs a batch on a worker thread, or on the calling one where workers cannot run tasks. */
export async function runOnWorker<Batch, Result extends object>(
  task: Task<Batch, Result>,
  batch: Batch,
  signal: AbortSignal = new AbortController().signal,
): Promise<Result> {
  const result = await platform.runTask?.<Result>("runTask", { name: task.name, batch }, signal).catch((cause) => {
    throw new NimberError("WORKER_FAILED", `a worker thread died: ${messageOf(cause)}`, { cause });
  });
  return result ?? task.run(batch, signal);
}

/**
 * Runs one batch at a time on the calling thread, and the others on the pool once a worker is ready.
 *
 * Few batches take all the memory that they may, and a smaller allowance would change their results. So all threads
 * work until the process holds half of the memory. From then on only as many work as would fit at their worst, and the
 * latest batches are ended and run again later.
 */
export class LocalExecutor implements Executor {
  concurrency: number = 1;
  /** A worker that has finished waits until the calling thread next yields, so a batch spans several yields. */
  readonly batchMs: number = 100;
  private isBusyHere: boolean = false;
  /** What ends each batch that is on a worker, the oldest first. */
  private readonly onWorkers = new Set<AbortController>();
  /** Batches that wait for another to end. */
  private readonly waiting: (() => void)[] = [];
  private cancelTimer: () => void;

  /**
   * A batch holds at most `batchBytes`. Each worker first runs `warmUp`, a batch with nothing to do, so that no real one
   * waits for it to start and load.
   */
  constructor(
    private threads: number,
    batchBytes: number,
    warmUp: { readonly task: Task; readonly batch: unknown },
  ) {
    const startWorker = async (): Promise<void> => {
      // A worker that dies here fails the first real batch too.
      await runOnWorker(warmUp.task, warmUp.batch).catch(() => {});
      if (platform.sharesMemory) this.concurrency = this.threads;
    };
    this.cancelTimer = platform.whenIdle(POOL_AFTER_MS, () => {
      if (!platform.runTask) return;
      const fitting = Math.max(1, Math.floor(memoryForBatches() / batchBytes));
      if (fitting < threads) this.watchMemory(fitting);
      for (let worker = 1; worker < this.threads; worker++) void startWorker();
    });
  }

  private watchMemory(fitting: number): void {
    if ((platform.residentBytes?.() ?? 0) < platform.memoryBytes / 2) {
      this.cancelTimer = platform.whenIdle(MEMORY_CHECK_MS, () => this.watchMemory(fitting));
      return;
    }
    this.threads = fitting;
    this.concurrency = Math.min(this.concurrency, fitting);
    for (const stop of [...this.onWorkers].slice(fitting - 1)) stop.abort();
  }

  async run<Batch, Result extends object>(
    task: Task<Batch, Result>,
    batch: Batch,
    signal: AbortSignal,
  ): Promise<Result> {
    for (;;) {
      while (this.isBusyHere && this.onWorkers.size + 1 >= this.threads) {
        await new Promise<void>((resolve) => this.waiting.push(resolve));
      }
      try {
        signal.throwIfAborted();
        const result = await (this.isBusyHere
          ? this.runElsewhere(task, batch, signal)
          : this.runHere(task, batch, signal));
        if (result) return result;
      } finally {
        this.waiting.shift()?.();
      }
    }
  }

  private runHere<Batch, Result extends object>(
    task: Task<Batch, Result>,
    batch: Batch,
    signal: AbortSignal,
  ): Promise<Result> {
    this.isBusyHere = true;
    return task.run(batch, signal).finally(() => {
      this.isBusyHere = false;
    });
  }

  /** Undefined if the batch was ended for its memory. */
  private async runElsewhere<Batch, Result extends object>(
    task: Task<Batch, Result>,
    batch: Batch,
    signal: AbortSignal,
  ): Promise<Result | undefined> {
    const stop = new AbortController();
    const cancel = (): void => stop.abort();
    signal.addEventListener("abort", cancel);
    this.onWorkers.add(stop);
    try {
      return await runOnWorker(task, batch, stop.signal);
    } catch (error) {
      if (signal.aborted || !stop.signal.aborted) throw error;
      return undefined;
    } finally {
      signal.removeEventListener("abort", cancel);
      this.onWorkers.delete(stop);
    }
  }

  async close(): Promise<void> {
    this.cancelTimer();
  }
}
