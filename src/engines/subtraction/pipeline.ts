// Drives assembly/subtraction/pipeline.ts from the calling thread, and decides when its work is worth sharing.
import {
  type Kernel,
  PASS_PIECES,
  PIPELINE_HEADER_BYTES,
  SEGMENT_PIECES,
  TILE_PIECES,
} from "../../generated/subtraction.js";
import type { Job } from "../../runtime/job.js";
import type { Crew } from "../../runtime/threads/crew.js";
import type { StreamRequest } from "../stream.js";
import type { SubtractionWorkspace } from "./kernel.js";
import { THREAD_METHODS } from "./methods.js";
import {
  ENDLESS_RUN_SOLO_MS,
  MAX_THREADS,
  SLOTS_PER_THREAD,
  THREADED_MIN_CYCLES,
  THREADED_MIN_MOVES,
} from "./tuning.js";

export const availableThreads = (job: Job): number => Math.min(job.threads, MAX_THREADS);

/** Given about how many moves a run's heaps have, and the cycles that it will take. */
export const repaysThreads = (moves: number, cycles: number): boolean =>
  moves >= THREADED_MIN_MOVES && cycles >= THREADED_MIN_CYCLES;

/** All the available threads, or one. */
export function chooseThreads(job: Job, available: number, isRepaid: boolean): number {
  const usual = available > 1 && isRepaid ? "multi-thread" : "single-thread";
  return job.chooseMethod(usual, available > 1 ? THREAD_METHODS : [usual]) === "multi-thread" ? available : 1;
}

/** How many pieces can be under way at once. */
export const slotCountFor = (threads: number): number => (threads > 1 ? SLOTS_PER_THREAD * threads : 1);

const PIECE_KINDS = { tiles: TILE_PIECES, pass: PASS_PIECES, sieve: SEGMENT_PIECES };

export interface Batch {
  readonly kind: keyof typeof PIECE_KINDS;
  /** Of the kernel's Tiles or Sieve, which has slots for `threads`. */
  readonly address: number;
  readonly pieces: number;
  /** 1, or all of the pipeline's. */
  readonly threads: number;
  /** About as many as one thread prepares in BLOCK_CYCLES. */
  readonly piecesPerYield: number;
}

/** Helpers read its memory until the workspace is released, so make it before any region that may be freed. */
export class Pipeline {
  private readonly kernel: Kernel;
  private readonly job: Job;
  private readonly address: number;
  private readonly crew: Crew;
  /** How much longer the calling thread works alone before it starts the helpers. */
  private soloMs: number;

  constructor(
    workspace: SubtractionWorkspace,
    { job, to }: StreamRequest,
    readonly threads: number,
  ) {
    this.kernel = workspace.kernel;
    this.job = job;
    this.address = workspace.allocate(PIPELINE_HEADER_BYTES + 4 * slotCountFor(threads));
    this.crew = workspace.crew("takePiece", this.address, threads - 1);
    this.soloMs = Number.isFinite(to) ? 0 : ENDLESS_RUN_SOLO_MS;
  }

  async run({ kind, address, pieces, threads, piecesPerYield }: Batch): Promise<void> {
    const { kernel, job } = this;
    const began = performance.now();
    const wantsHelp = threads > 1 && this.soloMs <= 0;
    kernel.beginBatch(this.address, address, PIECE_KINDS[kind], pieces, slotCountFor(threads));
    do {
      if (wantsHelp) this.crew.startHelpers();
      if (job.shouldYield) await job.yield();
    } while (!kernel.advanceBatch(this.address, piecesPerYield));
    if (threads > 1) this.soloMs -= performance.now() - began;
  }
}
