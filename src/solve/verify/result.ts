import type { Variant } from "../../engines/play.js";
import type { Outcome } from "../../games/game.js";
import { NO_CLAIM, SOME_POSITIVE_VALUE } from "../../theory/comparison.js";

export interface Mismatch {
  readonly position: number[];
  /** Where a list is compared term by term, the cell that differs. `position` is then the term's n, from 0. */
  readonly column?: string;
  /** What each of `compared` says: a value, an outcome where that is all it gives, or null where it is silent. */
  readonly claims: Record<string, number | Outcome | null>;
}

export interface Verdict extends Variant {
  readonly game: string;
  readonly agree: boolean;
  /** Among "rules", "kernel" or "search", "formula", "cold list" and "cold kernel"; or "computed" and "expected". */
  readonly compared: string[];
  /** How many positions were compared, up to and including a mismatch. Against a list of cold ones, how many of those. */
  readonly checked: number;
  /** The first, in the order of a table. */
  readonly mismatch?: Mismatch;
  readonly notes?: readonly string[];
}

export function mismatchAt(
  position: readonly number[],
  names: readonly string[],
  claims: readonly number[],
  outcomesOnly: boolean,
): Mismatch {
  const spell = (claim: number): number | Outcome | null => {
    if (claim === NO_CLAIM) return null;
    if (claim === SOME_POSITIVE_VALUE) return "N";
    return outcomesOnly ? (claim === 0 ? "P" : "N") : claim;
  };
  return {
    position: [...position],
    claims: Object.fromEntries(names.map((name, index) => [name, spell(claims[index])])),
  };
}
