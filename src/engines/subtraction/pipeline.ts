import type { Job } from "../../runtime/job.js";
import type { Crew } from "../../runtime/threads/crew.js";
import type { Workspace } from "../../runtime/wasm/workspace.js";
import type { Kernel } from "./kernel.js";

const HEADER_BYTES = 256;
const MOST_THREADS = 64;
/** Slots for each thread: the others go on while one is held up. */
const SLOTS_EACH = 8;
/** A shorter job would be over before the pool had started. */
const CREW_CYCLES = 3e8;
/** With fewer, the owner's part of a piece outweighs the part that can be shared. */
export const CREW_MOVES: number = 128;

/** The threads that a run deserves, given about how many moves its heaps have and the cycles that it will take. */
export function threadsFor(job: Job, moves: number, cycles: number): number {
  return moves >= CREW_MOVES && cycles >= CREW_CYCLES ? Math.min(job.threads, MOST_THREADS) : 1;
}

/** The owner's side of assembly/subtraction/pipeline.ts. Make it before any region that may be given back. */
export class Pipeline {
  readonly threads: number;
  private readonly kernel: Kernel;
  private readonly job: Job;
  private readonly address: number;
  private readonly crew: Crew;
  /** A run with no end may be closed at any time, so it calls for help only once it has proved long. */
  private patienceMs: number;

  constructor(workspace: Workspace<Kernel>, job: Job, threads: number, isEndless: boolean) {
    this.threads = threads;
    this.kernel = workspace.kernel;
    this.job = job;
    this.address = workspace.allocate(HEADER_BYTES + 4 * Pipeline.ringFor(threads));
    this.crew = workspace.crew("takePiece", this.address, threads - 1);
    this.patienceMs = isEndless ? 50 : 0;
  }

  static ringFor(threads: number): number {
    return threads > 1 ? SLOTS_EACH * threads : 1;
  }

  /** Runs one batch. `work` has slots for `threads`, which is 1 or all; `budget` pieces take a few milliseconds. */
  async run(work: number, isSieve: boolean, pieces: number, threads: number, budget: number): Promise<void> {
    const { kernel, job, address } = this;
    const began = performance.now();
    const wantsHelp = threads > 1 && this.patienceMs <= 0;
    kernel.beginBatch(address, work, isSieve, pieces, Pipeline.ringFor(threads));
    do {
      if (wantsHelp) this.crew.startHelpers();
      if (job.shouldYield) await job.yield();
    } while (!kernel.advanceBatch(address, budget));
    if (threads > 1) this.patienceMs -= performance.now() - began;
  }
}
