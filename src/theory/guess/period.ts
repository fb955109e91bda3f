import { PeriodicValues, tableValue } from "../periodic-values.js";

/** The least period, with any saltus, that holds three times over and through the last quarter of the values. */
export function guessPeriod(values: Uint32Array): PeriodicValues | undefined {
  const { length } = values;
  for (let period = 1; 3 * period <= length; period++) {
    const saltus = values[length - 1] - values[length - 1 - period];
    let start = length - period;
    while (start > 0 && values[start - 1 + period] - values[start - 1] === saltus) start--;
    if (saltus >= 0 && length - start >= Math.max(3 * period, length / 4))
      return new PeriodicValues(values.slice(0, start + period), start, period, saltus);
  }
  return undefined;
}

/**
 * The least period of a sequence that is known to repeat, with some saltus, from `preperiod` on. This is no guess: a
 * quarter of these terms is longer than two periods, and so no shorter shift can hold there by chance.
 */
export const leastPeriod = (term: (n: number) => number, preperiod: number, period: number): PeriodicValues =>
  guessPeriod(new Uint32Array(8 * (preperiod + period + 1)).map((_, n) => tableValue(term(n), n))) as PeriodicValues;
