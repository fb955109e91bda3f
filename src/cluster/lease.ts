// A job's lease is a key that expires unless the coordinator renews it. Workers drop a job that has none, so the jobs of
// a coordinator that was killed do not hold them. A coordinator that was only held up finds its job gone, and adds it again.
import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { keyOf } from "./server.js";

/** How long a lease lasts at first. A longer one rides out longer outages, and keeps a killed coordinator's workers longer. */
export const LEASE_MS: number = 5000;
export const RENEW_MS: number = 1000;
/** What a lease's key adds to its job's. */
export const LEASE_SUFFIX: string = ":lease";
const CHECK_MS = 500;
/** Together they outlast a renewal, so that a lease that was evicted, or ran out while the server was down, costs no work. */
const MOST_MISSES = 4;

export class Lease {
  private readonly key: string;

  constructor(
    private readonly connection: Redis,
    jobId: string,
  ) {
    this.key = keyOf(jobId + LEASE_SUFFIX);
  }

  async renew(milliseconds: number): Promise<void> {
    await this.connection.set(this.key, "", "PX", milliseconds);
  }

  async release(): Promise<void> {
    await this.connection.del(this.key);
  }

  /** A server that refuses to answer has not said that it is gone. */
  async isGone(): Promise<boolean> {
    return (await this.connection.exists(this.key).catch(() => 1)) === 0;
  }

  /** Resolves once it has been gone for some time, and rejects when `signal` fires. */
  async untilLapsed(signal: AbortSignal): Promise<void> {
    for (let misses = 0; misses < MOST_MISSES; misses = (await this.isGone()) ? misses + 1 : 0) {
      await sleep(CHECK_MS, undefined, { signal });
    }
  }
}
