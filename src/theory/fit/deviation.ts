// The line that pairs follow, and how far they stray from it.
import { type Rational, rational } from "../../numbers/rational.js";
import { smallQuadraticIn } from "../../numbers/small-quadratic.js";
import type { Pairs } from "./shifted.js";

export interface Deviation {
  /** The largest heap of the box that was measured, and how many pairs that has. */
  readonly to: number;
  readonly pairs: number;
  /** Of b against a: the conjecture if there is one, and else the least-squares slope. */
  readonly slope: number;
  /** A quadratic number that the pairs allow as the slope, and that is too simple to be there by chance; or null. */
  readonly conjecture: string | null;
  /** Bounds of b - slope*a, rounded outwards to 3 places. */
  readonly between: readonly [number, number];
  /** The same over the first half of the pairs. Narrower bounds there suggest that the deviation has none. */
  readonly firstHalf: readonly [number, number];
}

const LEAST_PAIRS = 4;
const SLOPE_SCALE = 1e12;
const BOUND_SCALE = 1e3;

function leastSquares({ a, b }: Pairs): number {
  const [meanA, meanB] = [a, b].map((terms) => terms.reduce((sum, term) => sum + term, 0) / terms.length);
  let [products, squares] = [0, 0];
  for (let at = 0; at < a.length; at++) {
    products += (a[at] - meanA) * (b[at] - meanB);
    squares += (a[at] - meanA) ** 2;
  }
  return Math.round((products / squares) * SLOPE_SCALE) / SLOPE_SCALE;
}

function boundsOf({ a, b }: Pairs, slope: number, count: number): [number, number] {
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (let at = 0; at < count; at++) {
    low = Math.min(low, b[at] - slope * a[at]);
    high = Math.max(high, b[at] - slope * a[at]);
  }
  return [Math.floor(low * BOUND_SCALE) / BOUND_SCALE + 0, Math.ceil(high * BOUND_SCALE) / BOUND_SCALE + 0];
}

const asRational = (slope: number): Rational => rational(BigInt(Math.round(slope * SLOPE_SCALE)), BigInt(SLOPE_SCALE));

/** Null where there are too few pairs to have a slope. */
export function measureDeviation(pairs: Pairs, to: number): Deviation | null {
  const count = pairs.a.length;
  const span = pairs.a[count - 1] - pairs.a[0];
  if (count < LEAST_PAIRS || span === 0) return null;
  const fitted = leastSquares(pairs);
  const [low, high] = boundsOf(pairs, fitted, count);
  // A line that stays within the band of the pairs differs in slope by at most this.
  const doubt = (high - low) / span;
  const quadratic = doubt > 0 ? smallQuadraticIn(asRational(fitted - doubt), asRational(fitted + doubt)) : undefined;
  const slope = quadratic ? Number(quadratic.floor(10n ** 15n)) / 1e15 : fitted;
  return {
    to,
    pairs: count,
    slope,
    conjecture: quadratic ? `${quadratic}` : null,
    between: boundsOf(pairs, slope, count),
    firstHalf: boundsOf(pairs, slope, Math.ceil(count / 2)),
  };
}
