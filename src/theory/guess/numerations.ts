// The numerations in which to look for a set's automaton.
import { asReal } from "../../games/rule/exact.js";
import type { Node, Rule } from "../../games/rule/syntax.js";
import { rational } from "../../numbers/rational.js";
import type { Real } from "../../numbers/real.js";
import { smallQuadraticIn } from "../../numbers/small-quadratic.js";
import { Numeration } from "../automata/numeration.js";
import type { Sample } from "./sample.js";

const BASES = [2, 3, 5, 6, 7, 10];
/** By how much a member may lie off the line that the members follow. */
const DEVIATIONS = [2n, 8n, 32n];
/** A slope that fits by chance does no harm, since no guess comes of it. */
const MOST_HEIGHT = 100;
/** A longer continued fraction needs more digits than any sample has. */
const MOST_SAMPLED_PHASES = 6;

function constantsIn(node: Node): Real[] {
  if (node.kind === "call") return node.operands.flatMap(constantsIn);
  return node.kind === "constant" ? [asReal(node.value)] : [];
}

export function quadraticsIn({ moves, valid, terminal }: Rule): Real[] {
  const nodes = [...moves.flatMap(({ parts, conditions }) => [...parts.flat(), ...conditions]), valid, terminal];
  return nodes.flatMap((node) => (node ? constantsIn(node) : [])).filter((number) => number.quadratic);
}

/** The multiples of an irrational constant are simplest in the system of its inverse. */
export const numerationsOfRule = (rule: Rule): Numeration[] =>
  quadraticsIn(rule).flatMap((number) => Numeration.ostrowski(number.power(-1n)) ?? []);

/** Members of two heaps along a line of quadratic slope s > 1 suggest the system of 1 / (1 + s). */
function numerationsOfSlope({ heaps, to, members }: Sample): Numeration[] {
  let [low, high] = [0, 0];
  for (let at = 0; heaps === 2 && at < members.length; at += 2) {
    const [a, b] = [Math.min(members[at], members[at + 1]), Math.max(members[at], members[at + 1])];
    if (b > high) [low, high] = [a, b];
  }
  const [x, y] = [BigInt(low), BigInt(high)];
  return DEVIATIONS.filter((deviation) => 2 * high > to && 8n * deviation < x && x + deviation < y).flatMap(
    (deviation) => {
      const slope = smallQuadraticIn(rational(y - deviation, x), rational(y + deviation, x), MOST_HEIGHT);
      const numeration = slope && Numeration.ostrowski(slope.plus(1n).power(-1n));
      return numeration && numeration.phases.length <= MOST_SAMPLED_PHASES ? [numeration] : [];
    },
  );
}

export function numerationsFor(rule: Rule | undefined, sample: Sample): Numeration[] {
  const all = [
    ...(rule ? numerationsOfRule(rule) : []),
    ...BASES.map(Numeration.base),
    Numeration.zeckendorf(),
    Numeration.tribonacci(),
    ...numerationsOfSlope(sample),
  ];
  return all.filter(({ name }, at) => all.findIndex((other) => other.name === name) === at);
}
