import fc from "fast-check";
import { parseReal } from "../../src/numbers/evaluate-real.js";
import { Job } from "../../src/runtime/job.js";
import { Numeration } from "../../src/theory/automata/numeration.js";
import { Prover } from "../../src/theory/automata/prover.js";

export const WYTHOFF = "x,y -> x-t,y | x,y-t | x-t,y-t";

export const ostrowski = (text) => Numeration.ostrowski(parseReal(text, "a slope"));
export const proverIn = (numeration, settings = {}) => new Prover(numeration, new Job(settings));

/** The last two have a preperiod, and a period of two places. */
export const anyNumeration = fc.constantFrom(
  Numeration.base(2),
  Numeration.base(3),
  Numeration.zeckendorf(),
  Numeration.tribonacci(),
  ostrowski("1/sqrt(2)"),
  ostrowski("sqrt(2)"),
  ostrowski("sqrt(3)"),
);

/** Every list of `count` numbers from 0 to `most`. */
export const tuplesUpTo = (count, most) =>
  count === 0
    ? [[]]
    : tuplesUpTo(count - 1, most).flatMap((head) => Array.from({ length: most + 1 }, (_, n) => [...head, n]));

export async function collected(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

/** The same for options that leave the same positions. */
export const spellOption = (option) => ("sum" in option ? option.sum : [option]).map(String).sort().join(" & ");
export const spellOptions = (options) => [...new Set(options.map(spellOption))].sort();
