// Merges the elements that no product tells apart, as one minimises an automaton whose letters are the heaps.
//
// Since the monoid is commutative, a partition that one heap's action respects still does after another's has split it.
// So each generator has one turn, and is never looked at again.
import type { Budget } from "./budget.js";
import { bytesOf, type Candidate, generatorsOf, orderOf } from "./candidate.js";
import { generatedBy } from "./product.js";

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

function classesAt(table: Uint32Array, members: Uint32Array, classes: Uint32Array): Uint32Array {
  const picked = new Uint32Array(members.length);
  for (let at = 0; at < members.length; at++) picked[at] = classes[table[members[at]]];
  return picked;
}

/** The least candidate that says the same of every position. Heaps with one element share an action in it. */
export async function reduce(candidate: Candidate, budget: Budget): Promise<Candidate> {
  const order = orderOf(candidate);
  budget.require(2 * bytesOf(candidate) + 16 * order);
  const partition = new Partition(candidate.isP);
  for (const heap of generatorsOf(candidate)) {
    do {
      if (budget.spend(order)) await budget.job.yield();
    } while (partition.splitBy(candidate.actions[heap]));
  }
  const members = partition.firstMembers();
  const { classes } = partition;
  const byElement: Uint32Array[] = [];
  const isP = new Uint8Array(members.length);
  const largestHeaps = new Uint32Array(members.length);
  for (let at = 0; at < members.length; at++) {
    isP[at] = candidate.isP[members[at]];
    largestHeaps[at] = candidate.largestHeaps[members[at]];
  }
  return {
    actions: candidate.actions.map((action) => (byElement[classes[action[0]]] ??= classesAt(action, members, classes))),
    isP,
    parents: classesAt(candidate.parents, members, classes),
    largestHeaps,
  };
}

/** The partial quotient of the heaps up to `last`, from one of more heaps. */
export async function restrictedTo({ actions, isP }: Candidate, last: number, budget: Budget): Promise<Candidate> {
  return reduce(await generatedBy(actions.slice(0, last + 1), isP, budget), budget);
}
