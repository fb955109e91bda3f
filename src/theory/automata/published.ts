import { type Automaton, acceptsNothing, type Context } from "./automaton.js";
import { withoutPhases } from "./operations.js";

export interface AutomatonState {
  readonly accepts: boolean;
  /** One digit for each number. Digits that have no edge are rejected. */
  readonly edges: readonly { readonly digits: readonly number[]; readonly to: number }[];
}

/** It starts in state 0, and reads the highest digits first, with zeros before the shorter numbers. */
export type DigitAutomaton = readonly AutomatonState[];

/** Minimal, and with no dead state: so the empty set has none at all. */
export async function publish(context: Context, automaton: Automaton): Promise<DigitAutomaton> {
  if (acceptsNothing(automaton)) return [];
  const { radix } = context.numeration;
  const { tracks, first, letters, targets, accepts } = await withoutPhases(context, automaton);
  return Array.from(accepts, (accepted, state) => ({
    accepts: accepted === 1,
    edges: Array.from(letters.subarray(first[state], first[state + 1]), (letter, at) => ({
      digits: tracks.map((_, track) => Math.floor(letter / radix ** track) % radix),
      to: targets[first[state] + at],
    })),
  }));
}
