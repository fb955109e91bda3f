// From a candidate and its least failure to a candidate whose least failure is larger.
//
// The candidate is multiplied by enough counters that the failure is the least position of its element. Each element is
// then called cold if its least position has no option that is. Positions below the failure that share an element also
// shared one before, so they have one true outcome and stay right; and the failure is judged from options that are right.
import { choices } from "../../numbers/enumerate.js";
import type { Arena } from "./arena.js";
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

const copiesOf = (heap: number, position: Heaps): number => position.filter((other) => other === heap).length;

/** It counts past the heap's copies in the failure. Periods above 2 let the search reach elements that have them. */
function counterFor({ actions }: Candidate, heap: number, failure: Heaps): Counter {
  const exponents = new Map<number, number>();
  let power = 0;
  for (; !exponents.has(power); power = actions[heap][power]) exponents.set(power, exponents.size);
  const index = Math.max(copiesOf(heap, failure) - 1, exponents.get(power) as number);
  return { heap, index, period: Math.max(2, 2 * Math.floor((index - 4) / 2)) };
}

/** It frees the arena, as does `withNextHeap`. */
export async function refine(candidate: Candidate, failure: Heaps, moves: HeapMoves, arena: Arena): Promise<Candidate> {
  const { budget } = arena;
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
      const product = await Product.of(arena, candidate.actions, counters);
      const least = product.leastPosition(product.elementOf(failure));
      if (comparePositions(least, failure) === 0)
        return reduce(product, await product.judged(candidate.isP, failure, moves));
      rivals.push(least);
    }
  }
  throw new Error(`no counters tell ${failure.join("+")} from the positions before it`);
}

/** The first candidate for one more heap. It is right wherever that heap is absent. */
export async function withNextHeap(proved: Candidate, moves: HeapMoves, arena: Arena): Promise<Candidate> {
  const heap = proved.actions.length;
  const identity = identityOf(orderOf(proved));
  const product = await Product.of(arena, [...proved.actions, identity], [{ heap, index: 2, period: 2 }]);
  return reduce(product, await product.judged(proved.isP, [heap], moves));
}
