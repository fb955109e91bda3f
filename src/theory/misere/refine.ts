// From a candidate and its least failure to a candidate whose least failure is larger.
//
// The candidate is multiplied by enough counters that the failure is the least position of its element. Each element is
// then called cold if its least position has no option that is. Positions below the failure that share an element also
// shared one before, so they have one true outcome and stay right; and the failure is judged from options that are right.
import { choices } from "../../numbers/enumerate.js";
import type { Budget } from "./budget.js";
import {
  type Candidate,
  comparePositions,
  elementOf,
  type Heaps,
  identityOf,
  leastPosition,
  orderOf,
} from "./candidate.js";
import type { HeapMoves } from "./heap-moves.js";
import { type Counter, Product, readingOf } from "./product.js";
import { reduce } from "./reduce.js";

/** Judging an element takes as long as this many look-ups. */
const STEPS_PER_ELEMENT = 30;
const ELEMENTS_PER_YIELD = 2 ** 10;

/** Every element before `from` has been judged. */
function judgeElements(product: Product, isP: Uint8Array, moves: HeapMoves, from: number, to: number): void {
  const { parents, largestHeaps } = product;
  for (let element = from; element < to; element++) {
    let isCold = true;
    // The least position is the heaps from `element` down to `part`, and then those of `part`.
    for (let part = element, previous = -1; isCold && part !== 0; part = parents[part]) {
      const heap = largestHeaps[part];
      if (heap === previous) continue;
      previous = heap;
      let rest = parents[part];
      for (let larger = element; larger !== part; larger = parents[larger])
        rest = product.times(rest, largestHeaps[larger]);
      isCold = !product.hasColdOption(isP, moves.options[heap], rest);
    }
    isP[element] = isCold ? 1 : 0;
  }
}

/** `before` is the P-portion of the monoid in the product. It is right below `doubted`, which is a least position. */
async function judged(
  product: Product,
  before: Uint8Array,
  doubted: Heaps,
  moves: HeapMoves,
  budget: Budget,
): Promise<Candidate> {
  const isP = new Uint8Array(product.order);
  const first = product.elementOf(doubted);
  for (let element = 0; element < first; element++) isP[element] = before[product.bases[element]];
  for (let from = first; from < product.order; from += ELEMENTS_PER_YIELD) {
    const to = Math.min(from + ELEMENTS_PER_YIELD, product.order);
    judgeElements(product, isP, moves, from, to);
    if (budget.spend(STEPS_PER_ELEMENT * (to - from))) await budget.job.yield();
  }
  return reduce(product, isP, budget);
}

const copiesOf = (heap: number, position: Heaps): number => position.filter((other) => other === heap).length;

/** It counts past the heap's copies in the failure. Periods above 2 let the search reach elements that have them. */
function counterFor({ actions }: Candidate, heap: number, failure: Heaps): Counter {
  const exponents = new Map<number, number>();
  let power = 0;
  for (; !exponents.has(power); power = actions[heap][power]) exponents.set(power, exponents.size);
  const index = Math.max(copiesOf(heap, failure) - 1, exponents.get(power) as number);
  return { heap, index, period: Math.max(2, 2 * Math.floor((index - 4) / 2)) };
}

export async function refine(
  candidate: Candidate,
  failure: Heaps,
  moves: HeapMoves,
  budget: Budget,
): Promise<Candidate> {
  const all = [...new Set(failure)].map((heap) => counterFor(candidate, heap, failure));
  // Smaller positions that have shared the failure's element. Counters that miss one of them need not be tried.
  const rivals = [leastPosition(candidate, elementOf(candidate, failure))];
  const tellsApart = (counter: Counter, rival: Heaps): boolean =>
    readingOf(counter, copiesOf(counter.heap, rival)) !== copiesOf(counter.heap, failure);
  // Fewest first, since each counter multiplies the work; and large heaps first, whose products measured smaller.
  for (let size = 1; size <= all.length; size++) {
    for (const [counters] of choices(all, size)) {
      if (budget.spend(rivals.length * failure.length)) await budget.job.yield();
      if (!rivals.every((rival) => counters.some((counter) => tellsApart(counter, rival)))) continue;
      const product = await Product.of(candidate.actions, counters, budget);
      const least = leastPosition(product, product.elementOf(failure));
      if (comparePositions(least, failure) === 0) return judged(product, candidate.isP, failure, moves, budget);
      rivals.push(least);
    }
  }
  throw new Error(`no counters tell ${failure.join("+")} from the positions before it`);
}

/** The first candidate for one more heap. It is right wherever that heap is absent. */
export async function withNextHeap(proved: Candidate, moves: HeapMoves, budget: Budget): Promise<Candidate> {
  const heap = proved.actions.length;
  const identity = identityOf(orderOf(proved));
  const product = await Product.of([...proved.actions, identity], [{ heap, index: 2, period: 2 }], budget);
  return judged(product, proved.isP, [heap], moves, budget);
}
