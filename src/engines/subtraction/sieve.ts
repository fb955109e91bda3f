import { NimberError } from "../../errors.js";
import type { InfiniteSubtractionShape } from "../../games/shapes/one-heap.js";
import type { Workspace } from "../../runtime/wasm/workspace.js";
import type { StreamRequest } from "../stream.js";
import { type Kernel, openWorkspace } from "./kernel.js";
import { BLOCK_CYCLES } from "./method.js";
import { moveCounter } from "./moves.js";
import { Pipeline, threadsFor } from "./pipeline.js";

export const SEGMENT: number = 32768;
const BUCKET = 512;
const SLOT_HEADER_BYTES = 576;
const SLOT_BYTES = SLOT_HEADER_BYTES + SEGMENT + 2 * BUCKET;
const CONTEXT_BYTES = 64;
const MOST_SEGMENTS_EACH = 64;
/** Threads idle at the end of a batch, so it lasts several breaths. */
const BREATHS_IN_BATCH = 4;
const CYCLES_PER_HEAP = 20;

/** The kernel needs room for every heap of a batch to be cold, and that may take an eighth of the memory. */
const affordableSegments = (memory: number): number => Math.ceil(memory / (32 * SEGMENT));
const slotsBytes = (threads: number): number => SLOT_BYTES * Pipeline.ringFor(threads);

/** In a random set's game, about ln(moves) / moves of the heaps are cold; sets with a pattern have a few times more. */
function sieveBytes(heap: number, moves: number): number {
  const coldShare = Math.min(0.5, (8 * Math.log(moves + 2)) / (moves + 1));
  return Math.ceil(heap * (5 * coldShare + 4 / BUCKET)) + 8 * moves;
}

/**
 * The cold heaps of an infinite set, with no table: see assembly/subtraction/sieve.ts.
 * Memory: the pipeline, the cold heaps (which grow in place), then the bucket counts, the moves and the slots.
 */
export class Sieve {
  /** The heaps below this multiple of SEGMENT are decided, as far as the request goes. */
  end: number = 0;
  private readonly workspace: Workspace<Kernel>;
  private readonly shape: InfiniteSubtractionShape;
  private readonly request: StreamRequest;
  private readonly pipeline: Pipeline;
  private readonly context: number;
  private readonly cold: number;
  private coldEnd: number;
  private before: number = 0;
  private coldCount: number = 0;
  private moveCount: number = 0;
  private firstCold: number = 0;
  /** The layout serves the heaps below this. */
  private horizon: number = 0;

  private constructor(
    workspace: Workspace<Kernel>,
    shape: InfiniteSubtractionShape,
    request: StreamRequest,
    threads: number,
  ) {
    this.workspace = workspace;
    this.shape = shape;
    this.request = request;
    this.pipeline = new Pipeline(workspace, request.job, threads, !Number.isFinite(request.to));
    this.context = workspace.allocate(CONTEXT_BYTES);
    this.cold = workspace.allocate(0);
    this.coldEnd = this.cold;
  }

  static async open(shape: InfiniteSubtractionShape, request: StreamRequest): Promise<Sieve> {
    const { to, job } = request;
    const moveCount = moveCounter(shape);
    const wanted = threadsFor(job, moveCount(to), to * CYCLES_PER_HEAP);
    const threads = slotsBytes(wanted) <= job.memory / 8 ? wanted : 1;
    const batchBytes = 4 * SEGMENT * Math.min(affordableSegments(job.memory), MOST_SEGMENTS_EACH * threads);
    const bytesFor = (heap: number): number => sieveBytes(heap, moveCount(heap)) + batchBytes + slotsBytes(threads);
    job.requireRoom("the sieve", Number.isFinite(to) ? to : 0, bytesFor);
    return new Sieve(await openWorkspace(threads), shape, request, threads);
  }

  /** Takes over the ascending cold heaps below `position`, as far as they fill whole segments. */
  restore(position: number, heaps: Float64Array): void {
    const end = position - (position % SEGMENT);
    const before = new Uint32Array(end / BUCKET + 1);
    for (let bucket = 1; bucket < before.length; bucket++) {
      while (heaps[this.coldCount] < bucket * BUCKET) this.coldCount++;
      before[bucket] = this.coldCount;
    }
    this.end = end;
    this.layOut(before, 0);
    this.workspace.view(Uint32Array, this.cold, this.coldCount).set(heaps.subarray(0, this.coldCount));
  }

  /** Decides some more segments. */
  async advance(): Promise<void> {
    const { end, pipeline } = this;
    const { to, job } = this.request;
    const cyclesEach = SEGMENT + this.moveCount * (30 + (2 * SEGMENT * this.coldCount) / (end + 1));
    const budget = Math.ceil(BLOCK_CYCLES / cyclesEach);
    const wanted = Math.min(
      Math.min(MOST_SEGMENTS_EACH, BREATHS_IN_BATCH * budget) * pipeline.threads,
      affordableSegments(job.memory),
      end / SEGMENT + 1,
      Math.ceil((to + 1 - end) / SEGMENT),
    );
    if (end >= this.horizon || this.cold + 4 * (this.coldCount + wanted * SEGMENT) > this.coldEnd) {
      this.layOut(end > 0 ? this.bucketCounts().slice() : new Uint32Array(1), wanted * SEGMENT);
    }
    const segments = Math.min(wanted, (this.horizon - end) / SEGMENT);
    this.workspace.kernel.aimSieve(this.context, end, this.firstCold);
    await pipeline.run(this.context, true, segments, pipeline.threads, budget);
    this.end += segments * SEGMENT;
    this.coldCount = this.bucketCounts()[this.end / BUCKET];
  }

  /** The cold heaps in [from, to), which are decided. */
  coldIn(from: number, to: number): Float64Array {
    if (to <= from) return new Float64Array(0);
    const before = this.bucketCounts();
    const lowBits = this.workspace.view(Uint32Array, this.cold, this.coldCount);
    const [firstBucket, endBucket] = [Math.floor(from / BUCKET), Math.ceil(to / BUCKET)];
    const heaps = new Float64Array(before[endBucket] - before[firstBucket]);
    let count = 0;
    for (let bucket = firstBucket; bucket < endBucket; bucket++) {
      for (let at = before[bucket]; at < before[bucket + 1]; at++) {
        const heap = bucket * BUCKET + (lowBits[at] & (BUCKET - 1));
        if (heap >= from && heap < to) heaps[count++] = heap;
      }
    }
    return heaps.subarray(0, count);
  }

  close(): void {
    this.workspace.release();
  }

  private bucketCounts(): Uint32Array {
    return this.workspace.view(Uint32Array, this.before, this.end / BUCKET + 1);
  }

  private layOut(before: Uint32Array, moreCold: number): void {
    const { workspace, end } = this;
    const { to, job, outcomes } = this.request;
    const horizon = SEGMENT * Math.ceil(Math.min(to + 1, 1.25 * end + 8 * SEGMENT) / SEGMENT);
    const moves = this.shape.movesUpTo(Math.min(to, horizon - 1));
    const coldBytes = 4 * (Math.ceil(1.25 * this.coldCount) + moreCold);
    const bucketBytes = 4 * (Math.max(end, horizon) / BUCKET + 1);
    const slotBytes = slotsBytes(this.pipeline.threads);
    if (coldBytes + bucketBytes + 8 * moves.length + slotBytes > job.memory) {
      throw new NimberError("LIMIT", `the cold heaps fill the memory limit at heap ${end}; raise --memory`);
    }
    workspace.freeFrom(this.coldEnd);
    workspace.allocate(Math.max(0, this.cold + coldBytes - this.coldEnd));
    this.before = workspace.allocate(bucketBytes);
    this.coldEnd = this.before;
    const moveList = workspace.allocate(8 * moves.length);
    const slots = workspace.allocate(slotBytes);
    this.bucketCounts().set(before);
    workspace.view(Float64Array, moveList, moves.length).set(moves);
    workspace.kernel.layOutSieve(this.context, moveList, moves.length, this.cold, this.before, slots);
    this.moveCount = moves.length;
    this.firstCold = outcomes === "misere" ? (moves[0] ?? horizon) : 0;
    this.horizon = horizon;
  }
}
