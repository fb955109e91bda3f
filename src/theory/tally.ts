// The statistics of a stream of values, gathered about as fast as a kernel can make them. assembly/tally does the
// counting, a piece at a time.
import { largestOf, type TableCounts, type Values, type ValuesType } from "../engines/stream.js";
import { describeBytes, NimberError } from "../errors.js";
import binary, {
  COUNTERS_BY_PARITY,
  COUNTERS_PER_PARITY,
  FEW_CHUNK,
  FEW_LARGEST_VALUE,
  FEW_MOST_VALUES,
  type Kernel,
  LAST_HEAP_COUNTER,
} from "../generated/tally.js";
import type { Job } from "../runtime/job.js";
import { Workspace } from "../runtime/wasm/workspace.js";

/**
 * Small values are counted by vectors, in the memory of the kernel that made them or in a copy. Any values can be counted
 * one at a time, and those of a splitting game are, with even and odd heaps apart.
 */
export const TALLY_METHODS = ["few-in-place", "few-copied", "each-value", "by-parity"] as const;
type Method = (typeof TALLY_METHODS)[number];

/**
 * Stored in checkpoints. By parity, `counters` has for each value its count and last heap among even heaps, then among
 * odd.
 */
export type TallyState = TableCounts;

// Tuning; no figures were recorded for these two.
/** What is copied in at a time. It stays in the L2 cache between the passes over it. */
export const PIECE_BYTES: number = 2 ** 17;
/** The kernel narrows a new maximum down to this many values. Fewer take more calls, and more a longer `indexOf`. */
const MAXIMUM_SEARCH_STEP = 2048;

/** A histogram is a plain array, and then JSON. */
const MAX_HISTOGRAM = 2 ** 26;
const COUNTER_BYTES = BigUint64Array.BYTES_PER_ELEMENT;

const pieceOf = (values: Values): Values => values.subarray(0, PIECE_BYTES / values.BYTES_PER_ELEMENT);

/** The running histogram, maximum and checksum of a stream of values. */
export class Tally {
  max: number = -1;
  /** The first row that has it. */
  maxRow: number = 0;
  /** The sum of (row + 1) * value. */
  private sum: bigint = 0n;
  /** How many values have counters. */
  private capacity: number = 0;
  private readonly countersPerValue: number;
  // Addresses. The counters come last, so that they can grow.
  private readonly piece: number;
  private readonly weightedSum: number;
  private readonly counters: number;

  private constructor(
    private readonly workspace: Workspace<Kernel>,
    private readonly job: Job,
    /** The row of the next value. */
    public position: number,
    private readonly byParity: boolean,
  ) {
    this.countersPerValue = byParity ? COUNTERS_BY_PARITY : 1;
    this.piece = workspace.allocate(PIECE_BYTES);
    this.weightedSum = workspace.allocate(COUNTER_BYTES);
    this.counters = workspace.allocate(0);
  }

  static async open(job: Job, position: number, byParity: boolean): Promise<Tally> {
    return new Tally(await Workspace.open(binary), job, position, byParity);
  }

  get checksum(): bigint {
    return BigInt.asUintN(64, this.sum);
  }

  /** Returns the sum of the values. */
  add(values: Values): bigint {
    let total = 0n;
    for (const first = this.position; this.position - first < values.length; ) {
      total += this.addSome(this.position === first ? values : values.subarray(this.position - first));
    }
    return total;
  }

  /** Refuses now a value that is to come, if the histogram could not reach it. */
  expect(value: number): void {
    if (value < MAX_HISTOGRAM && COUNTER_BYTES * this.countersPerValue * value <= this.job.memory) return;
    const limit = `${MAX_HISTOGRAM} values and ${describeBytes(this.job.memory)}`;
    throw new NimberError("LIMIT", `a histogram up to the value ${value} passes the limit of ${limit}; use \`table\``);
  }

  /** Adds `times` copies of `cycle`, in the time of one. Its length is even, so that each copy has the same parities. */
  addRepeated(cycle: Values, times: number): void {
    this.raiseMax(cycle, largestOf(cycle));
    const [first, repeats, length] = [this.position, BigInt(times), BigInt(cycle.length)];
    const [before, sumBefore] = [this.counterView().slice(), this.sum];
    const total = this.add(cycle);
    const counters = this.counterView();
    const span = (repeats - 1n) * length;
    for (let index = 0; index < counters.length; index++) {
      const isLastHeap = this.byParity && index % COUNTERS_PER_PARITY === LAST_HEAP_COUNTER;
      if (counters[index] === before[index]) continue;
      counters[index] += isLastHeap ? span : (counters[index] - before[index]) * (repeats - 1n);
    }
    // Each copy lies `length` rows past the one before, which adds length * total to its part of the checksum.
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
    return this.workspace.view(Uint32Array, this.counters, 2 * (this.max + 1) * this.countersPerValue);
  }

  private counterView(): BigUint64Array {
    return this.workspace.view(BigUint64Array, this.counters, (this.max + 1) * this.countersPerValue);
  }

  private copyIn(values: Values): number {
    this.workspace.view<Values>(values.constructor as ValuesType, this.piece, values.length).set(values);
    return this.piece;
  }

  /** Adds the first of these values, as many as its method takes at once, and returns their sum. */
  private addSome(values: Values): bigint {
    if (this.byParity || values.BYTES_PER_ELEMENT > 1 || values.length < FEW_CHUNK)
      return this.addEach(pieceOf(values));
    // To read in place takes a new instance of the kernel, which short blocks would not repay.
    const usualForFew = values.length >= PIECE_BYTES ? "few-in-place" : "few-copied";
    const usual = this.max > FEW_LARGEST_VALUE ? "each-value" : usualForFew;
    const method = this.job.chooseMethod<Method>(usual, ["few-in-place", "few-copied", "each-value"]);
    if (method === "each-value") return this.addEach(pieceOf(values));
    const inPlace = method === "few-in-place" ? this.workspace.kernelOnMemoryOf(values) : undefined;
    if (inPlace) return this.addFew(values, inPlace, values.byteOffset) ?? this.addEach(pieceOf(values));
    // Only values in a kernel's unshared memory can be read in place.
    if (method === "few-in-place") this.noteMethod("few-copied");
    const piece = pieceOf(values);
    return this.addFew(piece, this.workspace.kernel, this.copyIn(piece)) ?? this.addEach(piece);
  }

  /** For a method that is the only one left. */
  private noteMethod(method: Method): void {
    this.job.chooseMethod(method, [method]);
  }

  /** `kernel` finds the values at `address`. Undefined, with nothing added, if one turns out too large. */
  private addFew(values: Values, kernel: Kernel, address: number): bigint | undefined {
    const count = Math.min(FEW_MOST_VALUES, values.length - (values.length % FEW_CHUNK));
    const largest = kernel.sumFew(address, count);
    if (largest > FEW_LARGEST_VALUE) return undefined;
    const total = kernel.fewResult(0);
    const weighted = kernel.fewResult(1);
    this.raiseMax(values, largest);

    // The largest value and 0 need no pass: what is left of the sum and of the count tells how many they are.
    const counters = this.counterView();
    let countLeft = count;
    let sumLeft = total;
    for (let value = 1; value <= largest; value++) {
      if (value < largest && value % 3 === 1) kernel.countThree(address, count, value);
      const found = value < largest ? kernel.fewResult((value - 1) % 3) : sumLeft / value;
      counters[value] += BigInt(found);
      countLeft -= found;
      sumLeft -= found * value;
    }
    counters[0] += BigInt(countLeft);
    return this.advance(count, BigInt(total), BigInt(weighted));
  }

  private addEach(values: Values): bigint {
    const { workspace, counters, weightedSum } = this;
    const { kernel } = workspace;
    const [piece, count, width] = [this.copyIn(values), values.length, values.BYTES_PER_ELEMENT];
    const largestIn = (from: number, length: number): number =>
      kernel.largest(piece + from * width, Math.min(length, count - from), width) >>> 0;
    const largest = largestIn(0, count);
    // In a two-heap table nearly every piece has a new maximum, and the kernel skips to it far sooner than indexOf.
    let skipped = 0;
    while (largest > this.max && largestIn(skipped, MAXIMUM_SEARCH_STEP) < largest) skipped += MAXIMUM_SEARCH_STEP;
    this.raiseMax(values, largest, skipped);
    this.noteMethod(this.byParity ? "by-parity" : "each-value");
    const total = this.byParity
      ? kernel.countByParity(piece, count, width, this.position, counters, weightedSum)
      : kernel.countEach(piece, count, width, counters, weightedSum);
    return this.advance(count, total, workspace.view(BigUint64Array, weightedSum, 1)[0]);
  }

  /** `weighted` is the sum of index * value, counted from the start of the piece. */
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
    this.workspace.allocate(COUNTER_BYTES * this.countersPerValue * (capacity - this.capacity));
    this.capacity = capacity;
  }
}
