// A quotient as the papers print it, and as a certificate stores it. docs/misere.md has the format.
import type { Budget } from "./budget.js";
import type { ProvedQuotient } from "./build.js";
import { type Candidate, elementOf, generatorsOf, type Heaps, leastPosition, orderOf, sizeOfP } from "./candidate.js";
import { restrictedTo } from "./reduce.js";

export const FORMAT = "nimber-quotient";
export const VERSION = 1;

/** Elements are numbered from 0, the identity, in the order of their least positions. */
export interface Presentation {
  /** Whether the periodicity theorem shows this to be the quotient of all heaps. */
  readonly solved: boolean;
  /** It is the quotient of all sums of heaps up to this. */
  readonly lastHeap: number;
  readonly order: number;
  readonly pSize: number;
  /** Of the pretending function. Null unless the game is solved. */
  readonly period: number | null;
  readonly preperiod: number | null;
  /** The heap, order and size of the P-portion wherever the partial quotient changes. */
  readonly growth: [heap: number, order: number, pSize: number][];
  /** Each is the element of a heap. `action` lists its product with each element. */
  readonly generators: { readonly name: string; readonly heap: number; readonly action: number[] }[];
  readonly relations: [left: string, right: string][];
  /** Each element as a word in the generators, such as `ab^2`. */
  readonly elements: string[];
  readonly pPortion: number[];
  /** The pretending function: the element of each heap from 0 to `lastHeap`. */
  readonly phi: number[];
}

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

function generatorName(index: number): string {
  const round = Math.floor(index / LETTERS.length);
  return LETTERS[index % LETTERS.length] + (round > 0 ? `_${round}` : "");
}

function wordOf(position: Heaps, names: ReadonlyMap<number, string>): string {
  const powers = [...new Set(position)].reverse().map((heap) => {
    const exponent = position.lastIndexOf(heap) - position.indexOf(heap) + 1;
    return `${names.get(heap)}${exponent > 1 ? `^${exponent}` : ""}`;
  });
  return powers.join("") || "1";
}

/**
 * The sums of generators that are no least position, though each smaller part of them is. Replacing them by their least
 * positions, in any order, takes every sum to its own; so these equations define the monoid.
 */
async function reducibleSums(candidate: Candidate, budget: Budget): Promise<Heaps[]> {
  const { actions, parents, largestHeaps } = candidate;
  const staysLeast = (element: number, heap: number): boolean => {
    const product = actions[heap][element];
    return product !== 0 && parents[product] === element && largestHeaps[product] === heap;
  };
  const sums: Heaps[] = [];
  for (const heap of generatorsOf(candidate)) {
    for (let element = 0; element < parents.length && largestHeaps[element] <= heap; element++) {
      if (staysLeast(element, heap)) continue;
      const rest = leastPosition(candidate, element);
      if (budget.spend(rest.length ** 2)) await budget.job.yield();
      if (rest.every((_, at) => staysLeast(elementOf(candidate, rest.toSpliced(at, 1)), heap)))
        sums.push([heap, ...rest]);
    }
  }
  return sums;
}

/** A partial quotient can change only at a heap that is a generator of every later one. */
async function growthOf(candidate: Candidate, budget: Budget): Promise<Presentation["growth"]> {
  const growth: Presentation["growth"] = [];
  for (const heap of generatorsOf(candidate)) {
    const partial = await restrictedTo(candidate, heap, budget);
    if (orderOf(partial) > (growth.at(-1)?.[1] ?? 1)) growth.push([heap, orderOf(partial), sizeOfP(partial)]);
  }
  return growth;
}

export async function present({ candidate, periodicity }: ProvedQuotient, budget: Budget): Promise<Presentation> {
  const { actions, isP } = candidate;
  const names = new Map(generatorsOf(candidate).map((heap, index) => [heap, generatorName(index)]));
  const elements = Array.from(isP, (_, element) => wordOf(leastPosition(candidate, element), names));
  const sums = await reducibleSums(candidate, budget);
  return {
    solved: periodicity !== undefined,
    lastHeap: actions.length - 1,
    order: orderOf(candidate),
    pSize: sizeOfP(candidate),
    period: periodicity?.period ?? null,
    preperiod: periodicity?.preperiod ?? null,
    growth: await growthOf(candidate, budget),
    generators: [...names].map(([heap, name]) => ({ name, heap, action: [...actions[heap]] })),
    relations: sums.map((sum) => [wordOf(sum, names), elements[elementOf(candidate, sum)]]),
    elements,
    pPortion: [...isP.keys()].filter((element) => isP[element] !== 0),
    phi: actions.map((action) => action[0]),
  };
}
