// The periodicity theorem for quotients. The theorems for Grundy values pair the options of a large heap with those of
// the heap a period later, by adding the period to one part. That works in any commutative monoid, and a heap whose
// options have the elements of a smaller heap's options takes that heap's element, and leaves the quotient as it is.
import type { Game } from "../../games/game.js";
import { factsOf } from "../../games/shapes/kinds.js";
import { neededHeap, type Theorem } from "../../games/shapes/periodicity.js";
import type { Candidate } from "./candidate.js";

/** Heaps n and n + period have one element, for all n from the preperiod on. The preperiod is at least 1. */
export interface Periodicity {
  readonly period: number;
  readonly preperiod: number;
  /** The last heap that the proof needs. */
  readonly provedAt: number;
}

/**
 * Only for a finite subtraction set or a code whose parts may be equal. There the period may be added to any part of an option, which is
 * also how `winningOptions` finds the moves of a huge heap.
 */
export function theoremOf(game: Game): Theorem | undefined {
  const { takes, code, theorem } = factsOf(game);
  return !game.valid && (takes || (code && !code.unequal)) ? theorem?.(false) : undefined;
}

/** Entry p is the length of the longest common prefix of the sequence and of what is left of it after p terms. */
function prefixMatches(terms: Uint32Array): Uint32Array {
  const lengths = new Uint32Array(terms.length);
  for (let shift = 1, start = 0, end = 0; shift < terms.length; shift++) {
    let length = shift < end ? Math.min(lengths[shift - start], end - shift) : 0;
    while (shift + length < terms.length && terms[length] === terms[shift + length]) length++;
    lengths[shift] = length;
    if (shift + length > end) [start, end] = [shift, shift + length];
  }
  return lengths;
}

/** The least period that the heaps of a partial quotient prove. */
export function provePeriod({ actions }: Candidate, theorem: Theorem): Periodicity | undefined {
  const last = actions.length - 1;
  const matches = prefixMatches(new Uint32Array(Math.max(0, last)).map((_, back) => actions[last - back][0]));
  for (let period = 1; period < last; period++) {
    const preperiod = last - period - matches[period] + 1;
    const provedAt = Math.max(neededHeap(theorem, preperiod, period), preperiod + period);
    if (provedAt <= last) return { period, preperiod, provedAt };
  }
  return undefined;
}
