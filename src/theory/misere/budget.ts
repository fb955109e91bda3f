import { describeBytes, NimberError } from "../../errors.js";
import type { Job } from "../../runtime/job.js";

/** The clock is read once in this many steps. */
const STEPS_PER_CHECK = 2 ** 15;

/**
 * The work and the memory of one computation. A step is about one look-up in a table. Work is counted and not timed, so
 * that a bounded search ends at the same place on every machine.
 */
export class Budget {
  steps: number = 0;
  private checkedAt: number = 0;
  private heldBytes: number = 0;

  /** `what` begins the message of a refusal. `effort` bounds the steps. */
  constructor(
    readonly job: Job,
    private readonly what: string,
    private readonly effort: number = Number.POSITIVE_INFINITY,
  ) {}

  /** Returns whether the caller must now await `job.yield()`. */
  spend(steps: number): boolean {
    this.steps += steps;
    if (this.steps - this.checkedAt < STEPS_PER_CHECK) return false;
    this.checkedAt = this.steps;
    if (this.steps > this.effort) throw new NimberError("LIMIT", `${this.what} takes too long`);
    return this.job.shouldYield;
  }

  /** Refuses `bytes` of passing data, unless they fit beside all that is held. */
  require(bytes: number): void {
    if (this.heldBytes + bytes <= this.job.memory) return;
    throw this.job.outOfMemory(`${this.what} needs more than its memory limit of ${describeBytes(this.job.memory)}`);
  }

  /** The same for data that stays. */
  hold(bytes: number): void {
    this.require(bytes);
    this.heldBytes += bytes;
  }

  release(bytes: number): void {
    this.heldBytes -= bytes;
  }
}
