// Merges the elements that no product tells apart, as one minimises an automaton whose letters are the heaps.
//
// Since the monoid is commutative, a partition that one heap's action respects still does after another's has split it.
// So each generator has one turn, and is never looked at again.
import { Arena } from "./arena.js";
import type { Budget } from "./budget.js";
import { type Candidate, identityOf } from "./candidate.js";
import { Product } from "./product.js";

/**
 * The least candidate that says the same of every position. Heaps with one element share an action in it. `isP` is the
 * address of the product's P-portion.
 */
export async function reduce(product: Product, isP: number): Promise<Candidate> {
  const { arena, order } = product;
  const { kernel, budget } = arena;
  const all = arena.copy(identityOf(order));
  const links = arena.allocate(8 * (order + 1));
  let [classes, power, spare] = [0, 0, 0].map(() => arena.allocate(4 * order));
  kernel.lookUp(isP, all, order, classes);
  let count = 2;
  // From the largest, which measured a little faster.
  for (const heap of product.generators.toReversed()) {
    kernel.multiply(product.address, heap, all, order, power);
    // After splitting by 1, 2, 4, ... copies of the heap, the classes know the outcome beside any smaller number of them.
    for (;;) {
      if (budget.spend(2 * order)) await budget.job.yield();
      const finer = kernel.splitBy(classes, count, power, order, links, spare);
      if (finer === count) break;
      kernel.lookUp(power, power, order, classes);
      [count, classes, power, spare] = [finer, spare, classes, power];
    }
  }
  return product.merged(classes, isP);
}

/** The reduced quotient of the heaps up to `last`, from a candidate that is right for them. */
export function restrictedTo({ actions, isP }: Candidate, last: number, budget: Budget): Promise<Candidate> {
  return Arena.use(budget, async (arena) => {
    const product = await Product.of(arena, actions.slice(0, last + 1));
    return reduce(product, product.lifted(isP));
  });
}

/** The part of a monoid that these heaps generate, unreduced, with its elements in the order of their least positions. */
export function generatedBy(actions: readonly Uint32Array[], isP: Uint8Array, budget: Budget): Promise<Candidate> {
  return Arena.use(budget, async (arena) => {
    const product = await Product.of(arena, actions);
    return product.merged(arena.copy(identityOf(product.order)), product.lifted(isP));
  });
}
