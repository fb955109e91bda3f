// The executor on BullMQ. Only this process, the coordinator, knows which batches are still wanted, and it polls each job
// until it has the result: one that the server has lost is simply added again, and one that ran twice is still read once.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { NimberError } from "../errors.js";
import type { Cluster, ClusterExecutor, Task } from "../runtime/executor.js";
import { VERSION } from "../version.js";
import { BlobStore } from "./blobs.js";
import { Lease } from "./lease.js";
import { isDenial, type JobData, type NoticeOptions, QUEUE, Server } from "./server.js";
import { JobWatcher, type Outcome } from "./watcher.js";

export interface ClusterOptions extends NoticeOptions {
  /** For how many seconds a call waits for a server that has stopped answering: 20, unless it says otherwise. */
  readonly patience?: number;
}

const DEFAULT_PATIENCE_SECONDS = 20;
const HEARTBEAT_MS = 250;
/** After this long with jobs waiting and none running, the user is told to start a worker. */
const NO_WORKER_MS = 3000;
/** How long `close` waits for the server to remove the unfinished jobs. */
const CLEAN_UP_MS = 1000;
/** Clears the results that a killed coordinator never fetched. */
const KEEP = { age: 3600 };
/** A server that loses one batch this often evicts jobs faster than they run. */
const MOST_LOSSES = 20;

class QueueExecutor implements ClusterExecutor {
  /** Twice what the workers are running, so that none of them waits, and so that it grows as they join. */
  concurrency: number = 4;
  readonly batchMs: number = 500;
  busyThreads: number = 0;
  private readonly jobIds = new Set<string>();
  /** Rejects each batch under way, once the server counts as lost or has denied access. */
  private readonly onLoss = new Set<(error: NimberError) => void>();
  private readonly heartbeat: NodeJS.Timeout;
  private readonly watcher: JobWatcher;
  private readonly blobs: BlobStore;
  /** Set once a blob cannot be kept on the server. No later batch could be sure of its data. */
  private blobFailure: NimberError | undefined;
  private silentBeats: number = 0;
  private idleBeats: number = 0;
  private answeredAt: number = performance.now();

  constructor(
    private readonly server: Server,
    private readonly connection: Redis,
    private readonly queue: Queue<JobData>,
    private readonly options: ClusterOptions,
  ) {
    // A failure that matters shows in a command, or as silence.
    queue.on("error", () => {});
    // But a command that was under way when the connection broke waits for a login that will never succeed.
    connection.on("error", (cause) => {
      if (isDenial(cause)) for (const fail of this.onLoss) fail(server.failure("cannot use", cause));
    });
    this.watcher = new JobWatcher(connection, queue);
    this.blobs = new BlobStore(connection, (cause) => this.failForBlobs(cause));
    this.heartbeat = setInterval(() => void this.beat().catch(() => {}), HEARTBEAT_MS);
  }

  /** Counts beats rather than time, so that a process that was suspended does not blame the server. */
  private async beat(): Promise<void> {
    const { patience = DEFAULT_PATIENCE_SECONDS, onNotice } = this.options;
    if (++this.silentBeats * HEARTBEAT_MS > 1000 * patience) {
      for (const fail of this.onLoss) fail(this.server.failure("lost", `no answer in ${patience} seconds`));
    }
    if (this.connection.status !== "ready") return;
    const [active] = await Promise.all([this.queue.getActiveCount(), this.blobs.renew(), this.trimEvents()]);
    if (this.blobs.losses >= MOST_LOSSES)
      this.failForBlobs(`it lost the jobs' data ${MOST_LOSSES} times; raise its maxmemory`);
    this.silentBeats = 0;
    // Otherwise a thread that is busy again and again would keep a long batch from ever ending.
    if (performance.now() - this.answeredAt > this.watcher.leaseMs) this.watcher.leaseMs *= 2;
    this.answeredAt = performance.now();
    this.busyThreads = active;
    this.concurrency = 4 + 2 * active;
    this.idleBeats = active > 0 || this.jobIds.size === 0 ? 0 : this.idleBeats + 1;
    if (this.idleBeats * HEARTBEAT_MS === NO_WORKER_MS) {
      onNotice?.(`waiting for a worker; start one with: nimber worker --redis ${this.server.shown}`);
    }
  }

  private failForBlobs(cause: unknown): void {
    this.blobFailure ??= this.server.failure("cannot use", cause);
    for (const fail of this.onLoss) fail(this.blobFailure);
  }

  share(bytes: Uint8Array): string {
    return this.blobs.share(bytes);
  }

  run<Batch, Result extends object>(task: Task<Batch, Result>, batch: Batch, signal: AbortSignal): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.blobFailure) throw this.blobFailure;
      this.onLoss.add(reject);
      this.resultOf<Result>(task.name, { version: VERSION, batch, isLeased: true, store: this.blobs.id }, signal)
        .then(resolve, (cause) =>
          reject(cause instanceof NimberError ? cause : this.server.failure("cannot use", cause)),
        )
        .finally(() => this.onLoss.delete(reject));
    });
  }

  private async resultOf<Result>(name: string, data: JobData, signal: AbortSignal): Promise<Result> {
    for (let losses = 0; losses < MOST_LOSSES; losses++) {
      signal.throwIfAborted();
      // A new id each time, since parts of a lost job may remain under the old one.
      const jobId = randomUUID();
      this.jobIds.add(jobId);
      let hasLease = true;
      try {
        const { result, failedReason } = await this.runJob(jobId, name, data, signal);
        if (result && result !== "null") {
          hasLease = false;
          this.idleBeats = 0;
          this.blobs.losses = 0;
          return JSON.parse(result);
        }
        if (failedReason) throw this.server.failure("a worker could not run a job of", failedReason);
      } finally {
        // The result need not wait for it, since `close` does.
        void this.remove(jobId, hasLease);
      }
    }
    throw this.server.failure("cannot use", `it lost one job ${MOST_LOSSES} times; raise its maxmemory`);
  }

  private async runJob(jobId: string, name: string, data: JobData, signal: AbortSignal): Promise<Outcome> {
    this.gatherWrites();
    await Promise.all([
      new Lease(this.connection, jobId).renew(this.watcher.leaseMs),
      this.queue.add(name, data, { jobId, removeOnComplete: KEEP, removeOnFail: KEEP }),
    ]);
    return this.watcher.outcomeOf(jobId, signal);
  }

  /** Sends the commands of this turn of the event loop in one write. Writes were a fifth of what a job cost. */
  private gatherWrites(): void {
    const { stream } = this.connection;
    if (stream.writableCorked) return;
    stream.cork();
    setImmediate(() => stream.uncork());
  }

  /** A job that is running cannot be removed, but its worker drops it once it has no lease. */
  private async remove(jobId: string, hasLease: boolean = true): Promise<void> {
    const { connection, queue } = this;
    this.gatherWrites();
    await Promise.allSettled([hasLease && new Lease(connection, jobId).release(), queue.remove(jobId)]);
    this.jobIds.delete(jobId);
  }

  /** BullMQ also copies each result into a log of events, which nothing reads. */
  private trimEvents(): Promise<unknown> {
    return this.queue.trimEvents(0).catch(() => {});
  }

  async close(): Promise<void> {
    clearInterval(this.heartbeat);
    const removals = Promise.all([
      ...[...this.jobIds].map((jobId) => this.remove(jobId)),
      this.blobs.close(),
      this.trimEvents(),
    ]);
    if (this.connection.status === "ready") await Promise.race([removals, sleep(CLEAN_UP_MS, 0, { ref: false })]);
    this.connection.disconnect();
    void this.queue.close().catch(() => {});
  }
}

/** For the `cluster` option of `sweep`, `writeSweep`, `run` and `audit`. Each call has a connection for as long as it runs. */
export function redisCluster(url: string, options: ClusterOptions = {}): Cluster {
  const server = new Server(url);
  return {
    async openExecutor() {
      const { bullmq, client } = await server.connect();
      return new QueueExecutor(server, client.connection, new bullmq.Queue(QUEUE, client), options);
    },
  };
}
