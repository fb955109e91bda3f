// Evenly spaced heaps of a game on one heap have a period because the game has one.
import { hasValues } from "../../engines/play.js";
import { factsOf } from "../../games/shapes/kinds.js";
import { leastPeriod } from "../../theory/guess/period.js";
import type { Period, PeriodRequest, PeriodResult } from "../../theory/period/index.js";
import type { PeriodicValues } from "../../theory/periodic-values.js";
import { doubtsAbout, withNotes } from "../provenance.js";
import type { Run } from "../run.js";
import { hasPeriodTheorems } from "../strategies/engine-rows.js";
import { provePeriodic } from "../strategies/period.js";
import type { AffineHeap, Line } from "./line.js";

/** Several periods of the line are written out, to find the least. */
const LONGEST_HEAD = 2 ** 22;

/** The least period of the values or outcomes at the heaps slope * n + start. The slope is positive. */
export function periodAlong(values: PeriodicValues, { slope, start }: AffineHeap, ofOutcomes: boolean): Period {
  const term = (n: number): number => values.at(slope * n + start);
  // With a saltus, the first period may hold the last cold heap.
  const { period, preperiod, saltus } = leastPeriod(
    ofOutcomes ? (n) => Math.sign(term(n)) : term,
    values.head.length,
    values.period,
  );
  return { period, preperiod, saltus };
}

/** Undefined where the theorem of the game's shape gives none within the line's `to`. */
export async function periodAlongHeaps(
  run: Run & { readonly to: number },
  { base, affine = [] }: Line,
  of: PeriodRequest["of"],
): Promise<PeriodResult | undefined> {
  const whole: Run = { ...run, game: base, line: undefined };
  const [heap] = affine;
  if (affine.length !== 1 || heap.slope <= 0 || heap.start < 0) return undefined;
  if (!factsOf(base).theorem || !hasPeriodTheorems(whole) || base.valid) return undefined;
  const proved = await provePeriodic(whole, heap.slope * run.to + heap.start);
  if (!proved || proved.values.head.length > LONGEST_HEAD) return undefined;
  const { result, values } = proved;
  const checkedTo = Math.max(0, Math.ceil((result.checkedTo - heap.start) / heap.slope));
  const found = periodAlong(values, heap, of === "outcome" || !hasValues(run));
  return { ...result, ...found, checkedTo, ...withNotes(doubtsAbout(base, "period")) };
}
