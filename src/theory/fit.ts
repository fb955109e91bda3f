// Whether cold pairs are those of a Beatty pair. The n-th pair confines beta to an open interval with rational ends,
// so the slopes that fit are the intersection of those intervals, and a pair that empties it rules a Beatty pair out.
import type { ColdBatches } from "../engines/stream.js";
import { NimberError } from "../errors.js";
import { BeattyPair } from "../numbers/beatty.js";
import { type Rational, rational, spell } from "../numbers/rational.js";
import { smallQuadraticIn } from "../numbers/small-quadratic.js";

export interface Slope {
  /** The ends of the open interval of slopes that fit, as exact fractions. */
  readonly between: readonly [string, string];
  /** Its middle, rounded; for drawing. */
  readonly about: number;
}

export type BeattyFit =
  | {
      readonly fits: true;
      /** How many pairs x < y were fitted. */
      readonly pairs: number;
      readonly alpha: Slope;
      readonly beta: Slope;
      /** The simplest quadratic slopes that fit; null if none is small. Nothing proves that they fit further. */
      readonly conjecture: { readonly alpha: string; readonly beta: string } | null;
    }
  | {
      readonly fits: false;
      readonly pairs: number;
      /** The cold position that rules a Beatty pair out; null when it is one that is missing. */
      readonly ruledOutBy: readonly [number, number] | null;
      readonly reason: string;
    };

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
class SlopeInterval {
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
}

/** `batches` holds all cold positions of a two-heap game up to `to`. It is read once, and only as far as it fits. */
export async function fitCold(batches: ColdBatches, to: number): Promise<BeattyFit> {
  const slopes = new SlopeInterval();
  // Pairs with x < y, and their mirror images, are counted and fitted separately.
  let [pairs, mirrorImages, hasOrigin] = [0, 0, false];
  const ruledOut = (reason: string, ruledOutBy: [number, number] | null = null): BeattyFit => ({
    fits: false,
    pairs,
    ruledOutBy,
    reason,
  });

  for await (const batch of batches) {
    for (let at = 0; at < batch.length; at += 2) {
      const [x, y] = [batch[at], batch[at + 1]];
      if (x === 0 && y === 0) hasOrigin = true;
      else if (x === y || x === 0 || y === 0) {
        return ruledOut(`(${x},${y}) is cold, but the terms of a Beatty pair are positive and differ`, [x, y]);
      } else if (x < y ? !slopes.fitPair(pairs + 1, x, y) : !slopes.fitPair(mirrorImages + 1, y, x)) {
        const place = x < y ? `pair ${pairs + 1}` : `the mirror image of pair ${mirrorImages + 1}`;
        return ruledOut(`no slope fits both (${x},${y}), as ${place}, and the cold positions before it`, [x, y]);
      } else if (x < y) pairs++;
      else mirrorImages++;
    }
  }
  if (pairs !== mirrorImages) return ruledOut("a cold pair lacks its mirror image");
  if (pairs === 0) throw new NimberError("BAD_OPTION", `there is no cold pair up to ${to} to fit; raise --to`);
  if (!hasOrigin) return ruledOut("(0,0) is not cold");
  // The next pair must lie past `to`.
  if (!slopes.narrow(to + 1, pairs + 1, 1, 0)) {
    return ruledOut(`every slope that fits pair ${pairs} and those before it needs one more pair up to ${to}`);
  }

  const { low, high } = slopes;
  const beta = smallQuadraticIn(exact(low), exact(high));
  return {
    fits: true,
    pairs,
    alpha: slopeBetween(complement(high), complement(low)),
    beta: slopeBetween(low, high),
    conjecture: beta ? { alpha: `${new BeattyPair(beta).alpha}`, beta: `${beta}` } : null,
  };
}
