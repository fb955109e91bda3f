// The n-th pair of a Beatty pair confines beta to an open interval with rational ends, so the slopes that fit some
// pairs are the intersection of their intervals.
import { BeattyPair } from "../../numbers/beatty.js";
import { type Rational, rational, spell } from "../../numbers/rational.js";
import { smallQuadraticIn } from "../../numbers/small-quadratic.js";

export interface Slope {
  /** The ends of the open interval of slopes that fit, as exact fractions. */
  readonly between: readonly [string, string];
  /** Its middle, rounded; for drawing. */
  readonly about: number;
}

export interface Slopes {
  readonly alpha: Slope;
  readonly beta: Slope;
  /** Quadratic slopes that fit, and are too simple to do so by chance; or null. Nothing proves that they fit further. */
  readonly conjecture: { readonly alpha: string; readonly beta: string } | null;
}

/** Whether a/b < c/d, where a denominator of 0 stands for infinity. Rounding can make two products equal, but not swap them. */
function isBelow(a: number, b: number, c: number, d: number): boolean {
  if (a * d !== c * b || a * d <= Number.MAX_SAFE_INTEGER) return a * d < c * b;
  return BigInt(a) * BigInt(d) < BigInt(c) * BigInt(b);
}

type Fraction = readonly [numerator: number, denominator: number];

const exact = ([a, b]: Fraction): Rational => rational(BigInt(a), BigInt(b));

/** From beta to alpha, by 1/alpha + 1/beta = 1. */
const complement = ([a, b]: Fraction): Fraction => [a, a - b];

function slopeBetween(low: Fraction, high: Fraction): Slope {
  return { between: [spell(exact(low)), spell(exact(high))], about: (low[0] / low[1] + high[0] / high[1]) / 2 };
}

/** The open interval that holds beta. */
export class SlopeInterval {
  low: Fraction = [2, 1];
  high: Fraction = [1, 0];

  /** Narrows it to within (a/b, c/d), and says whether anything is left. */
  narrow(a: number, b: number, c: number, d: number): boolean {
    if (isBelow(this.low[0], this.low[1], a, b)) this.low = [a, b];
    if (isBelow(c, d, this.high[0], this.high[1])) this.high = [c, d];
    return isBelow(this.low[0], this.low[1], this.high[0], this.high[1]);
  }

  /** Narrows it to the slopes with floor(n * alpha) = a and floor(n * beta) = b. */
  fitPair(n: number, a: number, b: number): boolean {
    return a >= n && this.narrow(b, n, b + 1, n) && this.narrow(a + 1, a + 1 - n, a, a - n);
  }

  /** Once a pair has been fitted. */
  describe(): Slopes {
    const { low, high } = this;
    const beta = smallQuadraticIn(exact(low), exact(high));
    return {
      alpha: slopeBetween(complement(high), complement(low)),
      beta: slopeBetween(low, high),
      conjecture: beta ? { alpha: `${new BeattyPair(beta).alpha}`, beta: `${beta}` } : null,
    };
  }
}
