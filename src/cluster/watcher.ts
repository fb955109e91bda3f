// Waits for a coordinator's jobs. One script asks about all of them and renews their leases, so a job costs little
// however long it waits, and however many others there are.
import { setTimeout as sleep } from "node:timers/promises";
import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { LEASE_MS, LEASE_SUFFIX, RENEW_MS } from "./lease.js";
import { keyOf } from "./server.js";

/** Both are missing if the server has lost the job, or a worker has dropped it. */
export interface Outcome {
  /** As JSON. */
  readonly result?: string | null;
  readonly failedReason?: string | null;
}

/** The pause between polls is this share of the time that a job usually takes, or of the time since the last outcome. */
const PAUSE_SHARE = 1 / 10;
const LEAST_PAUSE_MS = 3;
const MOST_PAUSE_MS = 200;
/** The weight of the latest time between two outcomes in the usual one. */
const LATEST_WEIGHT = 1 / 8;

/**
 * Takes the keys' prefix, the ids with spaces between, and the length of new leases or 0. Gives the id, result and
 * failure of each job that is over, and ends a finished one's lease. BullMQ writes some fields of an evicted job again, but not its name.
 */
const POLL = `local over = {}
for id in string.gmatch(ARGV[2], "%S+") do
  local key = ARGV[1] .. id
  local job = redis.call("HMGET", key, "name", "finishedOn")
  if not job[1] then over[#over + 1] = {id}
  elseif job[2] then
    over[#over + 1] = {id, unpack(redis.call("HMGET", key, "returnvalue", "failedReason"))}
    redis.call("DEL", key .. "${LEASE_SUFFIX}")
  elseif ARGV[3] ~= "0" then redis.call("SET", key .. "${LEASE_SUFFIX}", "", "PX", ARGV[3]) end
end
return over`;

type Over = [id: string, result?: string | null, failedReason?: string | null];

export class JobWatcher {
  /** The length of a lease from now on. */
  leaseMs: number = LEASE_MS;
  private readonly jobs = new Map<string, { resolve(outcome: Outcome): void; reject(cause: unknown): void }>();
  private isPolling: boolean = false;
  private usualGapMs: number = 0;
  private lastOutcomeAt: number = 0;
  private renewedAt: number = 0;
  private renewals: number = 0;

  constructor(
    private readonly connection: Redis,
    private readonly queue: Pick<Queue, "getJobState">,
  ) {}

  /** For a job that has just been added, with a lease. */
  async outcomeOf(jobId: string, signal: AbortSignal): Promise<Outcome> {
    signal.throwIfAborted();
    const cancel = (): void => this.jobs.get(jobId)?.reject(signal.reason);
    signal.addEventListener("abort", cancel);
    try {
      return await new Promise((resolve, reject) => {
        this.jobs.set(jobId, { resolve, reject });
        if (!this.isPolling) void this.pollWhileWanted();
      });
    } finally {
      signal.removeEventListener("abort", cancel);
      this.jobs.delete(jobId);
    }
  }

  private async pollWhileWanted(): Promise<void> {
    this.isPolling = true;
    this.renewedAt = this.lastOutcomeAt = performance.now();
    while (this.jobs.size > 0) {
      const jobMs = Math.max(this.usualGapMs * this.jobs.size, performance.now() - this.lastOutcomeAt);
      // The connection keeps the process alive for as long as that is wanted.
      await sleep(Math.min(MOST_PAUSE_MS, Math.max(LEAST_PAUSE_MS, PAUSE_SHARE * jobMs)), undefined, { ref: false });
      await this.poll().catch((cause) => {
        for (const { reject } of this.jobs.values()) reject(cause);
      });
    }
    this.isPolling = false;
  }

  private async poll(): Promise<void> {
    const { jobs } = this;
    const isRenewal = performance.now() - this.renewedAt >= RENEW_MS;
    if (isRenewal) this.renewedAt = performance.now();
    const ids = [...jobs.keys()];
    const over = (await this.connection.eval(
      POLL,
      0,
      keyOf(""),
      ids.join(" "),
      isRenewal ? this.leaseMs : 0,
    )) as Over[];
    for (const [id, result, failedReason] of over) {
      const now = performance.now();
      this.usualGapMs += LATEST_WEIGHT * (now - this.lastOutcomeAt - this.usualGapMs);
      this.lastOutcomeAt = now;
      this.settle(id, { result, failedReason });
    }
    if (isRenewal) await this.findUnlisted();
  }

  private settle(id: string, outcome: Outcome): void {
    this.jobs.get(id)?.resolve(outcome);
    this.jobs.delete(id);
  }

  /** The list that held a job may be evicted too. Looking reads whole lists, so the jobs take turns, until one is lost. */
  private async findUnlisted(): Promise<void> {
    const ids = [...this.jobs.keys()];
    const isUnlisted = async (id: string): Promise<boolean> => (await this.queue.getJobState(id)) === "unknown";
    if (ids.length === 0 || !(await isUnlisted(ids[this.renewals++ % ids.length]))) return;
    await Promise.all(ids.map(async (id) => (await isUnlisted(id)) && this.settle(id, {})));
  }
}
