// A candidate for a misere quotient: a finite commutative monoid, an element for each heap, and the P-portion. It calls
// a position cold if the product of its heaps' elements is in the P-portion.
//
// Positions are lists of heaps in descending order, compared lexicographically with a prefix first:
// 0 < 1 < 1+1 < ... < 2 < 2+1 < ... Options come before their position, and G < H implies G + X < H + X.
import { countBelow } from "../../numbers/search.js";

export type Heaps = readonly number[];

/**
 * Elements are numbered in the order of their least positions, so 0 is the identity, and the elements that the heaps up
 * to any size generate come first. Any part of a least position is itself one.
 */
export interface Candidate {
  /** For each heap, the product of each element with the heap's. Heaps with one element may share an array. */
  readonly actions: readonly Uint32Array[];
  /** 1 for each element of the P-portion. */
  readonly isP: Uint8Array;
  /** The least position of each element but 0 is that of its parent, with its largest heap added. */
  readonly parents: Uint32Array;
  readonly largestHeaps: Uint32Array;
}

/** The quotient of no heaps at all. */
export const TRIVIAL: Candidate = {
  actions: [],
  isP: new Uint8Array(1),
  parents: new Uint32Array(1),
  largestHeaps: new Uint32Array(1),
};

export const orderOf = (candidate: Candidate): number => candidate.isP.length;

export const sizeOfP = (candidate: Candidate): number => candidate.isP.reduce((count, flag) => count + flag, 0);

export const elementOf = ({ actions }: Candidate, heaps: Heaps): number =>
  heaps.reduce((element, heap) => actions[heap][element], 0);

export function leastPosition(tree: Candidate, element: number): number[] {
  const heaps: number[] = [];
  for (let rest = element; rest !== 0; rest = tree.parents[rest]) heaps.push(tree.largestHeaps[rest]);
  return heaps;
}

export function identityOf(order: number): Uint32Array {
  const action = new Uint32Array(order);
  for (let element = 0; element < order; element++) action[element] = element;
  return action;
}

/** The product of each element with this one. */
export function actionOf({ actions, parents, largestHeaps }: Candidate, element: number): Uint32Array {
  const action = new Uint32Array(parents.length);
  action[0] = element;
  for (let other = 1; other < action.length; other++)
    action[other] = actions[largestHeaps[other]][action[parents[other]]];
  return action;
}

export function comparePositions(a: Heaps, b: Heaps): number {
  const at = a.findIndex((heap, index) => heap !== b[index]);
  return at >= 0 && at < b.length ? a[at] - b[at] : a.length - b.length;
}

/** The distinct elements of a heap's options, which are listed as HeapMoves has them. */
export function optionElements({ actions }: Candidate, options: Uint32Array): Set<number> {
  const elements = new Set<number>();
  for (let at = 0; at < options.length; ) {
    let element = 0;
    for (let count = options[at++]; count > 0; count--) element = actions[options[at++]][element];
    elements.add(element);
  }
  return elements;
}

/** The heaps whose elements the smaller heaps do not generate. */
export function generatorsOf(tree: Candidate): number[] {
  const heaps: number[] = [];
  const { largestHeaps } = tree;
  for (let element = 1; element < largestHeaps.length; element = countGenerated(tree, largestHeaps[element])) {
    heaps.push(largestHeaps[element]);
  }
  return heaps;
}

/** How many elements the heaps up to `heap` generate. */
export function countGenerated({ largestHeaps }: Candidate, heap: number): number {
  return countBelow(largestHeaps, heap + 1);
}
