// The product of a monoid with counters, each of which counts the copies of one heap in a position. It tells apart
// positions that the monoid alone does not. Only the pairs that some position reaches become elements.
import type { Budget } from "./budget.js";
import { type Candidate, type Heaps, leastPosition } from "./candidate.js";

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

function countingOf(counters: readonly Counter[], readings: number, heap?: number): Uint32Array {
  const counting = new Uint32Array(readings).map((_, reading) => reading);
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

export class Product {
  order: number = 1;
  readonly parents: Uint32Array;
  readonly largestHeaps: Uint32Array;
  /** The two halves of each element. */
  readonly bases: Uint32Array;
  private readonly readings: Uint32Array;
  /** At reading * baseOrder + base, the pair's element plus 1; or 0 if no position has reached it. */
  private readonly elements: Uint32Array;
  private readonly baseOrder: number;
  /** One for each heap. Heaps that act alike share it. */
  private readonly factors: Factor[];
  private readonly bytes: number;

  private constructor(actions: readonly Uint32Array[], counters: readonly Counter[], budget: Budget) {
    this.baseOrder = actions[0].length;
    const readings = counters.reduce((count, { index, period }) => count * (index + period), 1);
    const room = readings * this.baseOrder;
    this.bytes = 4 * readings * (this.baseOrder + counters.length + 1) + 16 * room;
    budget.require(this.bytes);
    this.elements = new Uint32Array(readings * this.baseOrder);
    this.elements[0] = 1;
    [this.parents, this.largestHeaps, this.bases, this.readings] = [0, 0, 0, 0].map(() => new Uint32Array(room));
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
      product.reachBy(factor);
      if (budget.spend(product.order)) await budget.job.yield();
    }
    return product;
  }

  /** The least position with the same element as this one. */
  leastLike(position: Heaps): number[] {
    let [base, reading] = [0, 0];
    for (const heap of position) {
      base = this.factors[heap].action[base];
      reading = this.factors[heap].counting[reading];
    }
    return leastPosition(this, this.elements[reading * this.baseOrder + base] - 1);
  }

  /** With an empty P-portion, which is the caller's to fill. */
  async toCandidate(budget: Budget): Promise<Candidate> {
    const { order } = this;
    const actions = new Map<Factor, Uint32Array>();
    const factors = new Set(this.factors);
    budget.require(this.bytes + order * (1 + 4 * factors.size));
    for (const factor of factors) {
      actions.set(factor, this.actionOf(factor));
      if (budget.spend(order)) await budget.job.yield();
    }
    return {
      actions: this.factors.map((factor) => actions.get(factor) as Uint32Array),
      isP: new Uint8Array(order),
      parents: this.parents.subarray(0, order),
      largestHeaps: this.largestHeaps.subarray(0, order),
    };
  }

  /**
   * Adds the heap to every least position, those that this adds included. Taking the heaps in ascending order meets the
   * positions in theirs, so the first to reach a pair is its least.
   */
  private reachBy({ heap, action, counting }: Factor): void {
    const { elements, bases, readings, parents, largestHeaps, baseOrder } = this;
    let { order } = this;
    for (let parent = 0; parent < order; parent++) {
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
  }

  private actionOf({ action, counting }: Factor): Uint32Array {
    const { elements, bases, readings, baseOrder } = this;
    const products = new Uint32Array(this.order);
    for (let element = 0; element < products.length; element++) {
      products[element] = elements[counting[readings[element]] * baseOrder + action[bases[element]]] - 1;
    }
    return products;
  }
}

/** The part of a monoid that these heaps generate, with its elements in the order of their least positions. */
export async function generatedBy(
  actions: readonly Uint32Array[],
  isP: Uint8Array,
  budget: Budget,
): Promise<Candidate> {
  const product = await Product.of(actions, [], budget);
  const candidate = await product.toCandidate(budget);
  return { ...candidate, isP: candidate.isP.map((_, element) => isP[product.bases[element]]) };
}
