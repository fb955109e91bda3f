import { floor, type Rational, rational, subtract } from "./rational.js";
import { Real } from "./real.js";

/** The largest a + |b| that is tried. */
const MOST_HEIGHT = 1000;
/**
 * An interval of width w holds about w * h^3 / 2 numbers of height up to h, so it always holds one by chance. With
 * w * h^5 <= 1, that chance is about w^0.4 / 2: 3% for w = 10^-3, and 0.2% for 10^-6.
 */
const EVIDENCE_POWER = 5;
/** Floats only propose a number, which is then tested exactly; this is well above their error. */
const SLACK = 1e-11;

const approximate = (x: Rational): number => Number(x.numerator) / Number(x.denominator);

const beyondChance = (low: Rational, high: Rational): number =>
  Math.min(MOST_HEIGHT, approximate(subtract(high, low)) ** (-1 / EVIDENCE_POWER));

/**
 * The simplest irrational k + x strictly between `low` and `high`, where k = floor(low) and a*x^2 + b*x + c = 0.
 * Simplest means the least a + |b|, so a large whole part does not count against a number. By default it must be
 * much simpler than what an interval of this width would hold by chance.
 */
export function smallQuadraticIn(
  low: Rational,
  high: Rational,
  mostHeight: number = beyondChance(low, high),
): Real | undefined {
  const whole = floor(low);
  const [left, right] = [low, high].map((end) => approximate(subtract(end, rational(whole))));
  for (let height = 1; height <= mostHeight; height++) {
    for (let b = 1 - height; b < height; b++) {
      const a = height - Math.abs(b);
      const [atLeft, atRight] = [-(a * left + b) * left, -(a * right + b) * right];
      const last = Math.max(atLeft, atRight) + SLACK;
      for (let c = Math.ceil(Math.min(atLeft, atRight) - SLACK); c <= last; c++) {
        const discriminant = b * b - 4 * a * c;
        if (discriminant < 0 || Number.isInteger(Math.sqrt(discriminant))) continue;
        const root = Real.of(BigInt(discriminant))
          .root(2n)
          .times(a * (left + right) + b > 0 ? 1n : -1n);
        const candidate = root
          .minus(BigInt(b))
          .over(BigInt(2 * a))
          .plus(whole);
        if (candidate.compare(Real.of(low)) > 0 && candidate.compare(Real.of(high)) < 0) return candidate;
      }
    }
  }
  return undefined;
}
