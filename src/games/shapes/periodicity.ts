// The form that all periodicity theorems share. Each kind of shape states its own.

/** What is compared between a heap and the one a period later. */
export type Likeness = "value" | "outcome" | "value-and-saltus";

/**
 * If every heap from n0 >= leastStart on is like the one p later, as far as the table goes, and the table goes to
 * starts * n0 + periods * p + extra, then so is every heap from n0 on.
 */
export interface Theorem {
  readonly name: "repeated state" | "Guy-Smith" | "all-but";
  readonly leastStart: number;
  readonly starts: number;
  readonly periods: number;
  readonly extra: number;
  readonly likeness: "value" | "value-and-saltus";
  /** It speaks of a stream of outcomes. Otherwise outcomes have a period only because the values have one. */
  readonly readsOutcomes: boolean;
}

/** For a sequence in which, from `leastStart` on, any `window` terms in a row decide all later ones. */
export function repeatedState(window: number, readsOutcomes: boolean, leastStart: number = 0): Theorem {
  const extra = window - 1;
  return { name: "repeated state", leastStart, starts: 1, periods: 1, extra, likeness: "value", readsOutcomes };
}

/** The last heap that a proof needs. */
export function neededHeap(theorem: Theorem, preperiod: number, period: number): number {
  return theorem.starts * Math.max(preperiod, theorem.leastStart) + theorem.periods * period + theorem.extra;
}
