// Work that divides into independent batches, such as a sweep, is written once as a task, and an executor decides where
// each batch runs: on this machine's threads, or on other machines (src/cluster). Only the task's name and the batch
// travel. The other side finds the code in the table of src/worker.ts.
//
// Data that is large, binary or common to many batches travels to other machines as blobs: bytes that never change,
// named by their SHA-256.
//
//   await executor.run(task, { data: executor.share(bytes) }, signal);
//
//   run: async ({ data }, signal, fetchBlob) => use(await fetchBlob(data))
//
// A worker checks each blob against its name, and keeps the latest in a bounded cache for all its threads. The
// coordinator holds a blob until it closes, and puts it back if the server loses it; meanwhile a fetch waits. The
// blobs of a coordinator that was killed expire. Each is one Redis value, so keep it to a few megabytes.
import { platform } from "#platform";
import { messageOf, NimberError } from "../errors.js";

/** Gives bytes that must not be changed. */
export type FetchBlob = (name: string) => Promise<Uint8Array>;

/** For a task's `readBatch`. */
export const isBlobName = (name: unknown): name is string => typeof name === "string" && /^[\w-]{43}$/.test(name);

/** Where a batch gets its blobs: from `fetch` on the calling thread, and through `port` on another. */
export interface BlobSource {
  readonly fetch: FetchBlob;
  readonly port: MessagePort;
}

/** A function that any worker can run. Its batches and results must survive JSON, and a batch may run twice. */
export interface Task<Batch = unknown, Result extends object = object> {
  /** Its key in the table of src/worker.ts. */
  readonly name: string;
  /** Checks a batch from another machine, which anyone may have written, and throws if it is unsound. */
  readBatch(untrusted: Batch): Batch;
  /** A worker thread gives no signal: it is cancelled by being ended. Only a cluster gives `fetchBlob`. */
  run(batch: Batch, signal?: AbortSignal, fetchBlob?: FetchBlob): Promise<Result>;
}

export interface Executor {
  /** How many batches the caller should keep under way. It changes as workers join. */
  readonly concurrency: number;
  /** How long a batch should take, for handing it over to cost little. */
  readonly batchMs: number;
  run<Batch, Result extends object>(task: Task<Batch, Result>, batch: Batch, signal: AbortSignal): Promise<Result>;
  close(): Promise<void>;
}

export interface ClusterExecutor extends Executor {
  /** How many threads were running batches a moment ago. It can grow only if some batch is waiting. */
  readonly busyThreads: number;
  /**
   * Lets later batches fetch these bytes, which are not copied and must not change: so no view of WASM memory. Returns
   * their name: the SHA-256, in base64url.
   */
  share(bytes: Uint8Array): string;
}

/** Other machines to run on; `nimber/cluster` makes one. What it holds is not for other programs. */
export interface Cluster {
  openExecutor(): Promise<ClusterExecutor>;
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
  blobs?: BlobSource,
): Promise<Result> {
  const message = { name: task.name, batch, port: blobs?.port };
  const result = await platform.runTask?.<Result>("runTask", message, signal, blobs?.port).catch((cause) => {
    throw new NimberError("WORKER_FAILED", `a worker thread died: ${messageOf(cause)}`, { cause });
  });
  return result ?? task.run(batch, signal, blobs?.fetch);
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
