import { neededHeap, type Theorem } from "../../games/shapes/periodicity.js";

/** G(n + period) = G(n) + saltus from n = preperiod on. */
export type Period = { readonly period: number; readonly preperiod: number; readonly saltus: number };

/** The theorem of a shape, or an automaton that checks the mex rule at every heap. */
type ProofName = Theorem["name"] | "automaton";

/** The least period, and the least heap from which G(n + period) = G(n) + saltus. */
export type ProvedPeriod = {
  readonly proved: true;
  readonly period: number;
  readonly preperiod: number;
  readonly saltus: number;
  /** The last heap that the theorem needs. */
  readonly checkedTo: number;
  readonly theorem: ProofName;
};

export type UnprovedPeriod = {
  readonly proved: false;
  readonly checkedTo: number;
  /** Null where no theorem could prove a period of this game, however far the table went. */
  readonly theorem: ProofName | null;
  /** A pattern that holds over at least the last quarter of the table, twice or more. It may break at any later heap. */
  readonly apparent?: Period;
  /** From a record: no period of the theorem's kind has a preperiod + period of this or less. */
  readonly excludedTo?: number;
};

export type PeriodResult = ProvedPeriod | UnprovedPeriod;

/** The proof, if a period that holds up to heap `last` has the theorem's full window. */
export function proofOf(theorem: Theorem, found: Period, last: number): ProvedPeriod | undefined {
  const { period, preperiod, saltus } = found;
  const checkedTo = neededHeap(theorem, preperiod, period);
  return checkedTo <= last ? { proved: true, period, preperiod, saltus, checkedTo, theorem: theorem.name } : undefined;
}
