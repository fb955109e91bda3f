// A guess that needs no long words: a sample shows too few periods of a long continued fraction to give its automaton.
import { BeattyPair } from "../../numbers/beatty.js";
import type { Real } from "../../numbers/real.js";
import type { Variable } from "../automata/automaton.js";
import { exists } from "../automata/exists.js";
import {
  and,
  apply,
  constant,
  define,
  equal,
  newVariables,
  or,
  plus,
  type Relation,
  type Sum,
  TRUE,
  variable,
} from "../automata/sentence.js";
import { FLOOR } from "../proofs/forms.js";
import { holdsOf, inSomeCase } from "../proofs/translate.js";
import type { Sample } from "./sample.js";

/**
 * (0,0) and the pairs (floor(n * alpha), floor(n * beta)) in both orders, where beta = 1 / slope, if every member is one.
 * FLOOR counts the upper terms up to a number. So n of them end at y, and x is no upper term and has x - n before it.
 */
export function guessBeattyPairs(slope: Real, { heaps, members }: Sample): Relation | undefined {
  if (heaps !== 2) return undefined;
  const beatty = new BeattyPair(slope.power(-1n));
  for (let at = 0; at < members.length; at += 2) {
    const [x, y] = Array.from(members.subarray(at, at + 2).toSorted(), BigInt);
    const { index } = beatty.locate(y);
    if (x !== beatty.lower(index) || y !== beatty.upper(index)) return undefined;
  }
  const counts = (name: string, step: number): Relation =>
    define(name, 2, ([number, count]) => {
      const before: Sum[] = [plus(variable(number), constant(-1)), plus(variable(count), constant(-step))];
      return and(
        apply(FLOOR, [number, count]),
        inSomeCase(holdsOf(FLOOR, before), () => TRUE),
      );
    });
  const [upper, lower] = [counts("upper", 1), counts("lower", 0)];
  const ascending = define("pair", 2, ([x, y]) => {
    const [n, uppers] = newVariables(2);
    const isNth = equal(variable(x), plus(variable(n), variable(uppers)));
    return exists([n, uppers], and(apply(upper, [y, n]), apply(lower, [x, uppers]), isNth));
  });
  return define("pairs", 2, ([x, y]: Variable[]) =>
    or(apply(ascending, [x, y]), apply(ascending, [y, x]), equal(plus(variable(x), variable(y)), constant(0))),
  );
}
