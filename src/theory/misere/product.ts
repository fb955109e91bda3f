// The product of a monoid with counters, each of which counts the copies of one heap in a position. It tells apart
// positions that the monoid alone does not. Only the pairs that some position reaches become elements. Most of them are
// soon merged again, so the product has no actions of its own: it multiplies the two halves of a pair.
import { Element, Product as ProductLayout } from "../../generated/misere.js";
import type { Struct } from "../../runtime/wasm/struct.js";
import type { Arena } from "./arena.js";
import { type Candidate, type Heaps, identityOf } from "./candidate.js";
import type { HeapMoves } from "./heap-moves.js";

/** It counts 0, 1, ..., index + period - 1, and then goes on from `index`. */
export interface Counter {
  readonly heap: number;
  readonly index: number;
  readonly period: number;
}

export const readingOf = ({ index, period }: Counter, count: number): number =>
  count < index ? count : index + ((count - index) % period);

/** Elements that fill whole cache lines, so that each allocation of more adjoins the last. */
const FIRST_ROOM = 2 ** 11;
/** Judging an element takes as long as this many look-ups. */
const STEPS_PER_ELEMENT = 30;
const ELEMENTS_PER_YIELD = 2 ** 12;
const ELEMENT_WORDS = Element.bytes / 4;

/** What a heap does to the readings of all the counters, which make one number in mixed radix. */
function countingOf(counters: readonly Counter[], readings: number, heap: number): Uint32Array {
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

/** It takes over an arena, and lasts until that is freed. Its elements are numbered as a Candidate's are. */
export class Product {
  order: number = 1;
  /** The heaps whose elements the smaller heaps do not generate. */
  readonly generators: number[] = [];
  readonly address: number;
  private readonly heapCount: number;
  private readonly elements: number;
  private room: number = FIRST_ROOM;
  private readonly struct: Struct<typeof ProductLayout>;

  private constructor(
    readonly arena: Arena,
    actions: readonly Uint32Array[],
    counters: readonly Counter[],
  ) {
    const baseOrder = actions[0].length;
    const readings = counters.reduce((count, { index, period }) => count * (index + period), 1);
    arena.freeAll();
    const numbers = arena.allocate(4 * readings * baseOrder);
    arena.words(numbers, 1)[0] = 1;
    const countings = new Uint32Array(actions.length).fill(arena.copy(identityOf(readings)));
    for (const { heap } of counters) countings[heap] = arena.copy(countingOf(counters, readings, heap));
    const copies = new Map([...new Set(actions)].map((action) => [action, arena.copy(action)]));
    const addresses = arena.copy(actions.map((action) => copies.get(action) as number));
    this.struct = arena.struct(ProductLayout, {
      numbers,
      baseOrder,
      actions: addresses,
      countings: arena.copy(countings),
      order: 1,
    });
    this.address = this.struct.address;
    this.heapCount = actions.length;
    // Last, so that they can grow in place.
    this.elements = arena.allocate(Element.bytes * this.room);
    this.struct.set({ elements: this.elements });
  }

  /** `actions` may number their elements in any order, with the identity first. */
  static async of(arena: Arena, actions: readonly Uint32Array[], counters: readonly Counter[] = []): Promise<Product> {
    const product = new Product(arena, actions, counters);
    const { budget } = arena;
    budget.spend(actions.length);
    for (const heap of actions.keys()) {
      if (arena.kernel.times(product.address, 0, heap) >= 0) continue;
      product.addGenerator(heap);
      if (budget.spend(product.order)) await budget.job.yield();
    }
    return product;
  }

  elementOf(position: Heaps): number {
    return position.reduce((element, heap) => this.arena.kernel.times(this.address, element, heap), 0);
  }

  leastPosition(element: number): number[] {
    const [parents, largestHeaps] = [this.field("parent"), this.field("heap")];
    const heaps: number[] = [];
    for (let rest = element; rest !== 0; rest = parents(rest)) heaps.push(largestHeaps(rest));
    return heaps;
  }

  /** The address of a P-portion with a u32 for each element: that of the monoid, for the first `count` of them. */
  lifted(isP: Uint8Array, count: number = this.order): number {
    const address = this.arena.allocate(4 * this.order);
    const [flags, baseOf] = [this.arena.words(address, count), this.field("base")];
    for (let element = 0; element < count; element++) flags[element] = isP[baseOf(element)];
    return address;
  }

  /** The same below `doubted`, which is a least position. Each later element is cold if no option of its own is. */
  async judged(isP: Uint8Array, doubted: Heaps, moves: HeapMoves): Promise<number> {
    const { arena, order } = this;
    const { kernel, budget } = arena;
    const lists = new Uint32Array(this.heapCount);
    for (const heap of this.generators) {
      const { length } = moves.options[heap];
      lists[heap] = arena.allocate(4 * (1 + length));
      const list = arena.words(lists[heap], 1 + length);
      list[0] = length;
      list.set(moves.options[heap], 1);
    }
    const first = this.elementOf(doubted);
    const [options, flags] = [arena.copy(lists), this.lifted(isP, first)];
    for (let from = first; from < order; from += ELEMENTS_PER_YIELD) {
      const to = Math.min(from + ELEMENTS_PER_YIELD, order);
      kernel.judge(this.address, flags, options, from, to);
      if (budget.spend(STEPS_PER_ELEMENT * (to - from))) await budget.job.yield();
    }
    return flags;
  }

  /** The candidate whose elements are the classes of a congruence. It renumbers them. Both are addresses. */
  async merged(classes: number, isP: number): Promise<Candidate> {
    const { arena, order } = this;
    const { kernel, budget } = arena;
    const members = arena.allocate(4 * order);
    const count = kernel.renumber(classes, order, arena.allocate(4 * order), members);
    const products = arena.allocate(4 * count);
    const byElement = new Map<number, Uint32Array>();
    const actions: Uint32Array[] = [];
    const classOf = arena.words(classes, order);
    for (let heap = 0; heap < this.heapCount; heap++) {
      const element = classOf[kernel.times(this.address, 0, heap)];
      if (!byElement.has(element)) {
        budget.require(4 * count * (byElement.size + 4));
        kernel.multiply(this.address, heap, members, count, products);
        kernel.lookUp(classes, products, count, products);
        byElement.set(element, arena.words(products, count).slice());
        if (budget.spend(count)) await budget.job.yield();
      }
      actions.push(byElement.get(element) as Uint32Array);
    }
    kernel.lookUp(isP, members, count, products);
    const [firsts, parentOf] = [arena.words(members, count), this.field("parent")];
    return {
      actions,
      isP: new Uint8Array(arena.words(products, count)),
      parents: firsts.map((member) => classOf[parentOf(member)]),
      largestHeaps: firsts.map(this.field("heap")),
    };
  }

  /** Reads one field of the elements, until the next allocation. */
  private field(name: keyof typeof Element.fields): (element: number) => number {
    const words = this.arena.words(this.elements, ELEMENT_WORDS * this.order);
    const at = Element.fields[name][0] / 4;
    return (element) => words[ELEMENT_WORDS * element + at];
  }

  private addGenerator(heap: number): void {
    this.generators.push(heap);
    for (let parent = 0; parent < this.order; this.order = this.struct.get("order")) {
      if (this.order === this.room) {
        this.arena.allocate(Element.bytes * this.room);
        this.room *= 2;
      }
      parent = this.arena.kernel.reachBy(this.address, heap, parent, this.room);
    }
  }
}
