// The executor on BullMQ. Only this process, the coordinator, knows which batches are still wanted, and it polls each job
// until it has the result: one that the server has lost is simply added again, and one that ran twice is still read once.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { NimberError } from "../errors.js";
import type { Cluster, Executor, Task } from "../runtime/executor.js";
import { VERSION } from "../version.js";
import { type JobData, type NoticeOptions, QUEUE, Server } from "./server.js";

export interface ClusterOptions extends NoticeOptions {
  /** For how many seconds a sweep waits for a server that has stopped answering: 20, unless it says otherwise. */
  readonly patience?: number;
}

const DEFAULT_PATIENCE_SECONDS = 20;
const HEARTBEAT_MS = 250;
const FIRST_POLL_MS = 5;
const LAST_POLL_MS = 200;
/** After this long with jobs waiting and none running, the user is told to start a worker. */
const NO_WORKER_MS = 3000;
/** How long `close` waits for the server to remove the unfinished jobs. */
const CLEAN_UP_MS = 1000;
/** Clears the results that a killed coordinator never fetched. */
const KEEP = { age: 3600 };

class QueueExecutor implements Executor {
  /** Twice what the workers are running, so that none of them waits, and so that it grows as they join. */
  concurrency: number = 4;
  readonly batchMs: number = 500;
  private readonly jobIds = new Set<string>();
  /** Rejects each batch under way, once the server counts as lost. */
  private readonly onLoss = new Set<(error: NimberError) => void>();
  private readonly heartbeat: NodeJS.Timeout;
  private silentBeats: number = 0;
  private idleBeats: number = 0;

  constructor(
    private readonly server: Server,
    private readonly connection: Redis,
    private readonly queue: Queue<JobData>,
    private readonly options: ClusterOptions,
  ) {
    // A failure that matters shows in a command, or as silence.
    queue.on("error", () => {});
    this.heartbeat = setInterval(() => void this.beat().catch(() => {}), HEARTBEAT_MS);
  }

  /** Counts beats rather than time, so that a process that was suspended does not blame the server. */
  private async beat(): Promise<void> {
    const { patience = DEFAULT_PATIENCE_SECONDS, onNotice } = this.options;
    if (++this.silentBeats * HEARTBEAT_MS > 1000 * patience) {
      for (const fail of this.onLoss) fail(this.server.failure("lost", `no answer in ${patience} seconds`));
    }
    if (this.connection.status !== "ready") return;
    const active = await this.queue.getActiveCount();
    this.silentBeats = 0;
    this.concurrency = 4 + 2 * active;
    this.idleBeats = active > 0 || this.jobIds.size === 0 ? 0 : this.idleBeats + 1;
    if (this.idleBeats * HEARTBEAT_MS === NO_WORKER_MS) {
      onNotice?.(`waiting for a worker; start one with: nimber worker --redis ${this.server.shown}`);
    }
  }

  run<Batch, Result extends object>(task: Task<Batch, Result>, batch: Batch, signal: AbortSignal): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.onLoss.add(reject);
      this.resultOf<Result>(task.name, { version: VERSION, batch }, signal)
        .then(resolve, (cause) =>
          reject(cause instanceof NimberError ? cause : this.server.failure("cannot use", cause)),
        )
        .finally(() => this.onLoss.delete(reject));
    });
  }

  private async resultOf<Result>(name: string, data: JobData, signal: AbortSignal): Promise<Result> {
    const { queue } = this;
    const jobId = randomUUID();
    this.jobIds.add(jobId);
    for (let pause = FIRST_POLL_MS; ; pause = Math.min(1.5 * pause, LAST_POLL_MS)) {
      const state = await queue.getJobState(jobId);
      signal.throwIfAborted();
      if (state === "unknown") await queue.add(name, data, { jobId, removeOnComplete: KEEP, removeOnFail: KEEP });
      const job = state === "completed" || state === "failed" ? await queue.getJob(jobId) : undefined;
      if (job?.returnvalue) {
        // BullMQ also copies each result into a log of events, which nothing reads.
        await Promise.all([queue.remove(jobId), queue.trimEvents(0)]);
        this.jobIds.delete(jobId);
        this.idleBeats = 0;
        return job.returnvalue;
      }
      if (job?.failedReason) throw this.server.failure("a worker could not run a job of", job.failedReason);
      await sleep(pause, undefined, { signal });
    }
  }

  async close(): Promise<void> {
    clearInterval(this.heartbeat);
    const removals = Promise.allSettled([...this.jobIds].map((jobId) => this.queue.remove(jobId)));
    if (this.connection.status === "ready") await Promise.race([removals, sleep(CLEAN_UP_MS, 0, { ref: false })]);
    this.connection.disconnect();
    void this.queue.close().catch(() => {});
  }
}

/** For the `cluster` option of `sweep` and `writeSweep`. Each sweep has a connection for as long as it runs. */
export function redisCluster(url: string, options: ClusterOptions = {}): Cluster {
  const server = new Server(url);
  return {
    async openExecutor() {
      const { bullmq, connection } = await server.connect();
      return new QueueExecutor(server, connection, new bullmq.Queue(QUEUE, { connection }), options);
    },
  };
}
