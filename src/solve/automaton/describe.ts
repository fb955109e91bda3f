// A solution in words, for the command and the explorer.
import { spellFlags } from "../../engines/play.js";
import type { Solution } from "./solution.js";

function describeSet(solution: Solution): string {
  const { game, value } = solution;
  return `the ${value === 0 ? "cold positions" : `positions of value ${value}`} of ${game}${spellFlags(solution)}`;
}

/** For a drawing of its automaton. */
export const captionOf = (solution: Solution): string =>
  `${solution.proved ? "Proved" : "Conjecture"}: ${describeSet(solution)}, in ${solution.numeration}`;

/** The verdict first. */
export function describeSolution(solution: Solution): string[] {
  const { proved, states, numeration, places, checkedTo, reason } = solution;
  if (!places) return [`not solved: ${reason}`];
  const automaton = `an automaton of ${states} state${states === 1 ? "" : "s"} accepts ${describeSet(solution)}`;
  const digits = `numeration: ${numeration}, with place values ${places.join(", ")}, ...`;
  if (proved) return [`proved for all heaps: ${automaton}`, digits];
  return [`conjecture, which fits all heaps up to ${checkedTo}: ${automaton}`, digits, `not proved: ${reason}`];
}
