import { largestOf, type Values, type ValuesType } from "../engines/stream.js";
import { describeBytes, NimberError } from "../errors.js";
import binary from "../generated/tally.js";
import type { Job } from "../runtime/job.js";
import { Workspace } from "../runtime/wasm/workspace.js";

interface TallyKernel {
  largest(values: number, count: number, width: number): number;
  tally(values: number, count: number, width: number, counts: number, sums: number): void;
  tallyByParity(values: number, count: number, width: number, firstHeap: number, slots: number, sums: number): void;
  sumFew(values: number, count: number): bigint;
  countThree(values: number, count: number, first: number): number;
}

/** Stored in checkpoints. */
export type TallyState = {
  readonly position: number;
  readonly max: number;
  readonly maxRow: number;
  readonly checksum: bigint;
  /** For each value up to `max`, its count; or by parity, its count and last heap among even heaps, then among odd. */
  readonly counters: Float64Array;
};

/** Stays in the L2 cache between the passes over it, and is the most that assembly/tally/few.ts takes. */
const PIECE_BYTES = 2 ** 17;
/** Up to this value, a vector compare for each value beats an increment for each heap. */
const FEW_VALUES = 15;
const STRETCH = 2048;
const COUNT_BASE = 2 ** 17 + 1;
/** A histogram is a plain array, and then JSON. */
export const MAX_HISTOGRAM: number = 2 ** 26;
export const COUNTERS_BY_PARITY: number = 4;

/** The running histogram, maximum and checksum of a stream of values. */
export class Tally {
  /** The row of the next value. */
  position: number;
  max: number = -1;
  maxRow: number = 0;
  private sum: bigint = 0n;
  private capacity: number = 0;
  private readonly workspace: Workspace<TallyKernel>;
  private readonly job: Job;
  private readonly stride: number;
  private readonly piece: number;
  private readonly sums: number;
  private readonly counters: number;

  private constructor(workspace: Workspace<TallyKernel>, job: Job, position: number, byParity: boolean) {
    this.workspace = workspace;
    this.job = job;
    this.position = position;
    this.stride = byParity ? COUNTERS_BY_PARITY : 1;
    this.piece = workspace.allocate(PIECE_BYTES);
    this.sums = workspace.allocate(16);
    this.counters = workspace.allocate(0);
  }

  static async open(job: Job, position: number, byParity: boolean): Promise<Tally> {
    return new Tally(await Workspace.open<TallyKernel>(binary), job, position, byParity);
  }

  get checksum(): bigint {
    return BigInt.asUintN(64, this.sum);
  }

  /** Returns the sum of the values. */
  add(values: Values): bigint {
    const length = PIECE_BYTES / values.BYTES_PER_ELEMENT;
    let total = 0n;
    for (const first = this.position; this.position - first < values.length; ) {
      const piece = values.subarray(this.position - first, this.position - first + length);
      total += this.addFew(piece) ?? this.addEach(piece);
    }
    return total;
  }

  /** Refuses now a value that is to come, if the histogram could not reach it. */
  expect(value: number): void {
    if (value < MAX_HISTOGRAM && 8 * this.stride * value <= this.job.memory) return;
    const limit = `${MAX_HISTOGRAM} values and ${describeBytes(this.job.memory)}`;
    throw new NimberError("LIMIT", `a histogram up to the value ${value} passes the limit of ${limit}; use \`table\``);
  }

  /** Adds `times` copies of `cycle`, whose length is even, in the time of one. */
  addRepeated(cycle: Values, times: number): void {
    this.raiseMax(cycle, largestOf(cycle));
    const [first, repeats, length] = [this.position, BigInt(times), BigInt(cycle.length)];
    const [before, sumBefore] = [this.counterView().slice(), this.sum];
    const total = this.add(cycle);
    const counters = this.counterView();
    const span = (repeats - 1n) * length;
    for (let index = 0; index < counters.length; index++) {
      const isLastHeap = this.stride > 1 && index % 2 === 1;
      if (counters[index] === before[index]) continue;
      counters[index] += isLastHeap ? span : (counters[index] - before[index]) * (repeats - 1n);
    }
    this.sum = sumBefore + (this.sum - sumBefore) * repeats + (total * span * repeats) / 2n;
    this.position = first + times * cycle.length;
  }

  save(): TallyState {
    const { position, max, maxRow, checksum } = this;
    const words = this.counterWords();
    const counters = new Float64Array(words.length / 2);
    for (let at = 0; at < counters.length; at++) counters[at] = words[2 * at] + words[2 * at + 1] * 2 ** 32;
    return { position, max, maxRow, checksum, counters };
  }

  restore(state: TallyState): void {
    this.makeRoom(state.max);
    [this.position, this.max, this.maxRow, this.sum] = [state.position, state.max, state.maxRow, state.checksum];
    const words = this.counterWords();
    for (let at = 0; at < state.counters.length; at++) {
      words[2 * at] = state.counters[at];
      words[2 * at + 1] = state.counters[at] / 2 ** 32;
    }
  }

  close(): void {
    this.workspace.release();
  }

  /** The counters' low and high halves, which are far quicker to convert than bigints. */
  private counterWords(): Uint32Array {
    return this.workspace.view(Uint32Array, this.counters, 2 * (this.max + 1) * this.stride);
  }

  private counterView(): BigUint64Array {
    return this.workspace.view(BigUint64Array, this.counters, (this.max + 1) * this.stride);
  }

  private copyIn(values: Values): number {
    this.workspace.view<Values>(values.constructor as ValuesType, this.piece, values.length).set(values);
    return this.piece;
  }

  /** Adds the whole stretches of a piece of small values. Undefined where it has added nothing. */
  private addFew(values: Values): bigint | undefined {
    const count = values.length - (values.length % STRETCH);
    if (count === 0 || values.BYTES_PER_ELEMENT > 1 || this.stride > 1 || this.max > FEW_VALUES) return undefined;
    // A visit costs an instance, which short blocks would not repay.
    const visitor = values.byteLength === PIECE_BYTES ? this.workspace.visit(values) : undefined;
    const [kernel, address] = visitor ? [visitor, values.byteOffset] : [this.workspace.kernel, this.copyIn(values)];
    const packed = kernel.sumFew(address, count);
    if (packed < 0n) return undefined;
    const [largest, total] = [Number(packed & 15n), (packed >> 4n) & 0x1fffffn];
    this.raiseMax(values, largest);

    // The sum and the length tell how many are the largest value, and how many are 0.
    const counters = this.counterView();
    let [zeroes, uncounted, three] = [count, Number(total), 0];
    for (let value = 1; value <= largest; value++) {
      if (value < largest && value % 3 === 1) three = kernel.countThree(address, count, value);
      const found = value < largest ? three % COUNT_BASE : uncounted / value;
      three = Math.floor(three / COUNT_BASE);
      counters[value] += BigInt(found);
      zeroes -= found;
      uncounted -= found * value;
    }
    counters[0] += BigInt(zeroes);
    return this.advance(count, total, packed >> 25n);
  }

  private addEach(values: Values): bigint {
    const { workspace, counters, sums } = this;
    const { kernel } = workspace;
    const [piece, count, width] = [this.copyIn(values), values.length, values.BYTES_PER_ELEMENT];
    const largestIn = (from: number, length: number): number =>
      kernel.largest(piece + from * width, Math.min(length, count - from), width) >>> 0;
    const largest = largestIn(0, count);
    // In a two-heap table nearly every piece has a new largest value, and the kernel nears it far sooner than indexOf.
    let near = 0;
    while (largest > this.max && largestIn(near, STRETCH) < largest) near += STRETCH;
    this.raiseMax(values, largest, near);
    if (this.stride > 1) kernel.tallyByParity(piece, count, width, this.position, counters, sums);
    else kernel.tally(piece, count, width, counters, sums);
    const [total, weighted] = workspace.view(BigUint64Array, sums, 2);
    return this.advance(count, total, weighted);
  }

  private advance(count: number, total: bigint, weighted: bigint): bigint {
    this.sum += BigInt(this.position + 1) * total + weighted;
    this.position += count;
    return total;
  }

  private raiseMax(values: Values, largest: number, notBefore: number = 0): void {
    if (largest <= this.max) return;
    this.makeRoom(largest);
    this.max = largest;
    this.maxRow = this.position + values.indexOf(largest, notBefore);
  }

  private makeRoom(largest: number): void {
    if (largest < this.capacity) return;
    this.expect(largest);
    const capacity = 2 ** Math.ceil(Math.log2(Math.max(8, largest + 1)));
    this.workspace.allocate(8 * this.stride * (capacity - this.capacity));
    this.capacity = capacity;
  }
}
