// Merges the elements that no product tells apart, as one minimises an automaton whose letters are the heaps.
//
// Since the monoid is commutative, a partition that one heap's action respects still does after another's has split it.
// So each generator has one turn, and is never looked at again.
import type { Budget } from "./budget.js";
import { type Candidate, generatorsOf, identityOf, lookUp } from "./candidate.js";
import { Product } from "./product.js";

const NONE = -1;

class Partition {
  classes: Uint32Array;
  count: number = 2;
  private spare: Uint32Array;
  /** In one pass: the class to which the action takes each class, and the next class that was split off the same one. */
  private readonly targets: Int32Array;
  private readonly siblings: Int32Array;

  constructor(isP: Uint8Array) {
    this.classes = new Uint32Array(isP);
    this.spare = new Uint32Array(isP.length);
    this.targets = new Int32Array(isP.length + 1);
    this.siblings = new Int32Array(isP.length + 1);
  }

  /** Splits each class by the classes to which the action takes its members. Returns whether any was split. */
  splitBy(action: Uint32Array): boolean {
    const { classes, spare, targets, siblings, count: before } = this;
    let count = before;
    targets.fill(NONE, 0, count);
    siblings.fill(NONE, 0, count);
    for (let element = 0; element < classes.length; element++) {
      const target = classes[action[element]];
      let own = classes[element];
      if (targets[own] === NONE) targets[own] = target;
      for (; targets[own] !== target; own = siblings[own]) {
        if (siblings[own] !== NONE) continue;
        targets[count] = target;
        siblings[count] = NONE;
        siblings[own] = count++;
      }
      spare[element] = own;
    }
    this.classes = spare;
    this.spare = classes;
    this.count = count;
    return count > before;
  }

  /** Renumbers the classes in the order of their first members, and returns those. */
  firstMembers(): Uint32Array {
    const { classes, targets: numbers, spare: members } = this;
    numbers.fill(NONE);
    let count = 0;
    for (let element = 0; element < classes.length; element++) {
      if (numbers[classes[element]] === NONE) {
        members[count] = element;
        numbers[classes[element]] = count++;
      }
      classes[element] = numbers[classes[element]];
    }
    return members.subarray(0, count);
  }
}

/** The least candidate that says the same of every position. Heaps with one element share an action in it. */
export async function reduce(product: Product, isP: Uint8Array, budget: Budget): Promise<Candidate> {
  const { order, largestHeaps } = product;
  const partition = new Partition(isP);
  const all = identityOf(order);
  let [power, spare] = [new Uint32Array(order), new Uint32Array(order)];
  // From the largest, which measured a little faster.
  for (const heap of generatorsOf({ largestHeaps: largestHeaps.subarray(0, order) }).reverse()) {
    product.multiply(all, heap, power);
    // After splitting by 1, 2, 4, ... copies of the heap, the classes know the outcome beside any smaller number of them.
    while (partition.splitBy(power)) {
      lookUp(power, power, spare);
      [power, spare] = [spare, power];
      if (budget.spend(2 * order)) await budget.job.yield();
    }
    if (budget.spend(2 * order)) await budget.job.yield();
  }
  const members = partition.firstMembers();
  return product.merged(partition.classes, members, isP);
}

/** The reduced quotient of the heaps up to `last`, from a candidate that is right for them. */
export async function restrictedTo({ actions, isP }: Candidate, last: number, budget: Budget): Promise<Candidate> {
  const product = await Product.of(actions.slice(0, last + 1), [], budget);
  return reduce(product, product.lifted(isP), budget);
}
