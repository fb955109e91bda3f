// Threads share a WASM module's work through its memory: the calling thread offers pieces, and any thread claims them
// with atomics. So no data is copied, and no message is sent for a piece.
import { platform } from "#platform";
import { messageOf, NimberError } from "../../errors.js";
import type { Assignment } from "../platform.js";

/**
 * A crew is a group of helpers: pool workers that each call `entry(context, threadIndex)` again and again. Their
 * indexes start at 1, since the calling thread is 0. The export does one piece of work and returns 1, or returns 0 if
 * there is none. Helpers may come late or never, so the calling thread takes pieces too, and waits only for a piece
 * that a helper has claimed: in short spins, with `startHelpers` and `job.yield` between them.
 *
 * A helper is sure to reach only what was allocated before `startHelpers` asked for it. An export that uses later
 * regions must call `reachPages` (assembly/shared/memory-size.ts).
 */
export class Crew {
  hasStarted: boolean = false;
  /** By thread index. Each promise resolves when its helper has left. */
  private readonly helpers = new Map<number, Promise<void>>();
  private failure: NimberError | undefined;

  constructor(
    private readonly assignment: Omit<Assignment, "threadIndex">,
    private readonly size: number,
  ) {}

  /** Asks the pool for each helper that is missing, and throws if one has died. Cheap enough for every batch. */
  startHelpers(): void {
    if (this.failure) throw this.failure;
    for (let index = 1; index <= this.size && this.helpers.size < this.size; index++) {
      if (!this.helpers.has(index)) this.helpers.set(index, this.runHelper(index));
    }
  }

  private async runHelper(threadIndex: number): Promise<void> {
    this.hasStarted = true;
    try {
      await platform.runAssignment({ ...this.assignment, threadIndex });
    } catch (cause) {
      this.failure = new NimberError("WORKER_FAILED", `a worker thread died: ${messageOf(cause)}`, { cause });
    }
    this.helpers.delete(threadIndex);
  }

  /** Resolves when no helper can touch the memory any more. */
  async stop(): Promise<void> {
    const flag = new Int32Array(this.assignment.memory.buffer, this.assignment.stopFlag, 1);
    Atomics.store(flag, 0, 1);
    Atomics.notify(flag, 0);
    await Promise.all(this.helpers.values());
  }
}
