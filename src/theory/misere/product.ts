// The product of a monoid with counters, each of which counts the copies of one heap in a position. It tells apart
// positions that the monoid alone does not. Only the pairs that some position reaches become elements. Most of them are
// soon merged again, so the product has no actions of its own: it multiplies the two halves of a pair.
import type { Budget } from "./budget.js";
import { type Candidate, type Heaps, identityOf, lookUp } from "./candidate.js";

/** It counts 0, 1, ..., index + period - 1, and then goes on from `index`. */
export interface Counter {
  readonly heap: number;
  readonly index: number;
  readonly period: number;
}

export const readingOf = ({ index, period }: Counter, count: number): number =>
  count < index ? count : index + ((count - index) % period);

/** What a heap does to each half of a pair. The readings of all the counters make one number, in mixed radix. */
interface Factor {
  readonly heap: number;
  readonly action: Uint32Array;
  readonly counting: Uint32Array;
}

/** What an element takes here, and in its reduction. */
const BYTES_PER_ELEMENT = 48;

function countingOf(counters: readonly Counter[], readings: number, heap?: number): Uint32Array {
  const counting = identityOf(readings);
  let unit = 1;
  for (const counter of counters) {
    const size = counter.index + counter.period;
    for (let reading = 0; counter.heap === heap && reading < readings; reading++) {
      const digit = Math.floor(reading / unit) % size;
      counting[reading] += (readingOf(counter, digit + 1) - digit) * unit;
    }
    unit *= size;
  }
  return counting;
}

function flagsAt(flags: Uint8Array, places: Uint32Array): Uint8Array {
  const picked = new Uint8Array(places.length);
  for (let at = 0; at < places.length; at++) picked[at] = flags[places[at]];
  return picked;
}

function resized(table: Uint32Array, length: number): Uint32Array {
  const copy = new Uint32Array(length);
  copy.set(table);
  return copy;
}

/** Its elements are numbered as a Candidate's are. Its tables may be longer than its order. */
export class Product {
  order: number = 1;
  parents: Uint32Array = new Uint32Array(1);
  largestHeaps: Uint32Array = new Uint32Array(1);
  /** The two halves of each element. */
  bases: Uint32Array = new Uint32Array(1);
  private readings: Uint32Array = new Uint32Array(1);
  /** At reading * baseOrder + base, the pair's element plus 1; or 0 if no position has reached it. */
  private readonly elements: Uint32Array;
  private readonly baseOrder: number;
  /** One for each heap. Heaps that act alike share it. */
  private readonly factors: Factor[];
  private readonly fixedBytes: number;

  private constructor(
    actions: readonly Uint32Array[],
    counters: readonly Counter[],
    private readonly budget: Budget,
  ) {
    this.baseOrder = actions[0].length;
    const readings = counters.reduce((count, { index, period }) => count * (index + period), 1);
    this.fixedBytes = 4 * readings * (this.baseOrder + counters.length + 1);
    budget.require(this.fixedBytes);
    this.elements = new Uint32Array(readings * this.baseOrder);
    this.elements[0] = 1;
    const uncounted = countingOf([], readings);
    const shared: Factor[] = [];
    this.factors = actions.map((action, heap) => {
      const isCounted = counters.some((counter) => counter.heap === heap);
      if (isCounted) return { heap, action, counting: countingOf(counters, readings, heap) };
      shared[action[0]] ??= { heap, action, counting: uncounted };
      return shared[action[0]];
    });
  }

  /** `actions` may number their elements in any order, with the identity first. */
  static async of(actions: readonly Uint32Array[], counters: readonly Counter[], budget: Budget): Promise<Product> {
    const product = new Product(actions, counters, budget);
    budget.spend(actions.length);
    for (const factor of new Set(product.factors)) {
      // A heap whose element is already there adds none.
      if (product.times(0, factor.heap) >= 0) continue;
      for (let parent = 0; parent < product.order; parent = product.reachBy(factor, parent)) product.makeRoom();
      if (budget.spend(product.order)) await budget.job.yield();
    }
    return product;
  }

  get heapCount(): number {
    return this.factors.length;
  }

  get bytes(): number {
    return this.fixedBytes + BYTES_PER_ELEMENT * this.bases.length;
  }

  times(element: number, heap: number): number {
    const { action, counting } = this.factors[heap];
    return this.elements[counting[this.readings[element]] * this.baseOrder + action[this.bases[element]]] - 1;
  }

  elementOf(position: Heaps): number {
    return position.reduce((element, heap) => this.times(element, heap), 0);
  }

  /** Fills `products` with those of the heap and each of `members`. */
  multiply(members: Uint32Array, heap: number, products: Uint32Array): Uint32Array {
    const { elements, bases, readings, baseOrder } = this;
    const { action, counting } = this.factors[heap];
    for (let at = 0; at < members.length; at++) {
      const member = members[at];
      products[at] = elements[counting[readings[member]] * baseOrder + action[bases[member]]] - 1;
    }
    return products;
  }

  /** Whether one of a heap's options, listed as HeapMoves has them, is in the P-portion beside `rest`. */
  hasColdOption(isP: Uint8Array, options: Uint32Array, rest: number): boolean {
    const { elements, factors, baseOrder } = this;
    for (let at = 0; at < options.length; ) {
      let base = this.bases[rest];
      let reading = this.readings[rest];
      for (let count = options[at++]; count > 0; count--) {
        const factor = factors[options[at++]];
        base = factor.action[base];
        reading = factor.counting[reading];
      }
      if (isP[elements[reading * baseOrder + base] - 1] !== 0) return true;
    }
    return false;
  }

  /** A P-portion of the monoid, as one of the product. */
  lifted(isP: Uint8Array): Uint8Array {
    return flagsAt(isP, this.bases.subarray(0, this.order));
  }

  /** The candidate whose elements are classes of these. Each class is numbered by the rank of its first member. */
  async merged(classes: Uint32Array, members: Uint32Array, isP: Uint8Array): Promise<Candidate> {
    const { budget } = this;
    const { length } = members;
    const byElement = new Map<number, Uint32Array>();
    const actions: Uint32Array[] = [];
    for (let heap = 0; heap < this.heapCount; heap++) {
      const element = classes[this.times(0, heap)];
      if (!byElement.has(element)) {
        budget.require(this.bytes + 4 * length * (byElement.size + 4));
        const products = this.multiply(members, heap, new Uint32Array(length));
        byElement.set(element, lookUp(classes, products, products));
        if (budget.spend(length)) await budget.job.yield();
      }
      actions.push(byElement.get(element) as Uint32Array);
    }
    const parents = lookUp(this.parents, members, new Uint32Array(length));
    return {
      actions,
      isP: flagsAt(isP, members),
      parents: lookUp(classes, parents, parents),
      largestHeaps: lookUp(this.largestHeaps, members, new Uint32Array(length)),
    };
  }

  private makeRoom(): void {
    if (this.order < this.bases.length) return;
    const room = Math.min(this.elements.length + 1, 2 * Math.max(this.order, this.baseOrder));
    this.budget.require(this.fixedBytes + BYTES_PER_ELEMENT * room);
    this.parents = resized(this.parents, room);
    this.largestHeaps = resized(this.largestHeaps, room);
    this.bases = resized(this.bases, room);
    this.readings = resized(this.readings, room);
  }

  /**
   * Adds the heap to every least position from `first` on, those that this adds included. Taking the heaps in ascending
   * order meets the positions in theirs, so the first to reach a pair is its least. Returns where it ran out of room.
   */
  private reachBy({ heap, action, counting }: Factor, first: number): number {
    const { elements, bases, readings, parents, largestHeaps, baseOrder } = this;
    let { order } = this;
    let parent = first;
    for (; parent < order && order < bases.length; parent++) {
      const base = action[bases[parent]];
      const reading = counting[readings[parent]];
      if (elements[reading * baseOrder + base] !== 0) continue;
      bases[order] = base;
      readings[order] = reading;
      parents[order] = parent;
      largestHeaps[order] = heap;
      elements[reading * baseOrder + base] = ++order;
    }
    this.order = order;
    return parent;
  }
}

/** The part of a monoid that these heaps generate, with its elements in the order of their least positions. */
export async function generatedBy(
  actions: readonly Uint32Array[],
  isP: Uint8Array,
  budget: Budget,
): Promise<Candidate> {
  const product = await Product.of(actions, [], budget);
  const all = identityOf(product.order);
  return product.merged(all, all, product.lifted(isP));
}
