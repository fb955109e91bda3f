// Exact real numbers. Rational and quadratic numbers are decided by integer arithmetic. Any other is enclosed in ever
// narrower intervals until they decide, and a question that they leave open is refused, never guessed.
import { NimberError, quoted } from "../errors.js";
import { bitLength, floorDivide, integerRoot } from "./integers.js";
import { aroundE, aroundPi, type Interval, quotient } from "./interval.js";
import { divide, floor, multiply, negate, type Rational, rational } from "./rational.js";
import {
  type Atom,
  areIndependent,
  coefficientIn,
  collect,
  commonDenominator,
  encloseTerms,
  type Factor,
  rootFactors,
  sizeOf,
  spellTerms,
  type Terms,
  term,
  times,
  tooLarge,
  withoutTerm,
} from "./terms.js";

/** (whole + roots * sqrt(radicand)) / denominator: irrational, with a positive denominator. */
export interface Quadratic {
  readonly whole: bigint;
  readonly roots: bigint;
  readonly radicand: bigint;
  readonly denominator: bigint;
}

/** Refining stops this many bits past what the size of the question calls for. */
const SPARE_BITS = 4096;
/** Reducing longer fractions takes minutes. */
const MAX_POWER_BITS = 8192;
const UNIT = rational(1n);
const ONE: Terms = [{ coefficient: UNIT, factors: [], key: "" }];

/** floor(n * x) */
function floorOfMultiple({ whole, roots, radicand, denominator }: Quadratic, n: bigint): bigint {
  const size = integerRoot(n * n * roots * roots * radicand);
  return floorDivide(n * whole + (n * roots < 0n ? -size - 1n : size), denominator);
}

function quadraticOf(terms: Terms): Quadratic | undefined {
  const [root, ...others] = terms.filter(({ key }) => key !== "");
  if (!root || others.length > 0) return undefined;
  if (!root.factors.every(([atom, exponent]) => atom.integer && exponent.denominator === 2n)) return undefined;
  const radicand = root.factors.reduce((product, [atom]) => product * (atom.integer ?? 1n), 1n);
  if (integerRoot(radicand) ** 2n === radicand) return undefined;
  const denominator = commonDenominator(terms);
  const [roots, whole = 0n] = terms.map((t) => floor(multiply(t.coefficient, rational(denominator)))).reverse();
  return { whole, roots, radicand, denominator };
}

export class Real {
  private narrowest?: [low: bigint, high: bigint, bits: bigint];

  private constructor(
    private readonly above: Terms,
    /** ONE itself, wherever the division could be carried out. */
    private readonly below: Terms = ONE,
  ) {}

  static of(value: bigint | Rational): Real {
    const coefficient = typeof value === "bigint" ? rational(value) : value;
    return new Real(coefficient.numerator === 0n ? [] : [{ coefficient, factors: [], key: "" }]);
  }

  static constant(name: "pi" | "e" | "phi"): Real {
    if (name === "phi") return Real.of(5n).root(2n).plus(1n).over(2n);
    return new Real([term(UNIT, [[{ name, enclose: name === "pi" ? aroundPi : aroundE }, UNIT]])]);
  }

  private static ratio(above: Terms, below: Terms): Real {
    if (below === ONE || above.length === 0) return new Real(above);
    const [first, second] = below;
    if (!second) {
      const inverses = first.factors.map(([atom, exponent]): Factor => [atom, negate(exponent)]);
      return new Real(times(above, [term(divide(UNIT, first.coefficient), inverses)]));
    }
    if (quadraticOf(below)) {
      const conjugate = [first, { ...second, coefficient: negate(second.coefficient) }];
      return Real.ratio(times(above, conjugate), times(below, conjugate));
    }
    if (withoutTerm(above, below).length > 0) return new Real(above, below);
    return Real.of(divide(above[0].coefficient, first.coefficient));
  }

  /** Its value, where it is seen to be rational. */
  get rational(): Rational | undefined {
    if (this.below !== ONE || this.above.some(({ key }) => key !== "")) return undefined;
    return this.above[0]?.coefficient ?? rational(0n);
  }

  get quadratic(): Quadratic | undefined {
    return this.below === ONE ? quadraticOf(this.above) : undefined;
  }

  /** Nobody knows as much of pi+e, say. */
  get provedIrrational(): boolean {
    return this.quadratic !== undefined || (!this.rational && areIndependent([...this.above, ...this.below]));
  }

  /** The rational q that makes `this - q * unit` rational, if there is one. `unit` is irrational. */
  shareOf(unit: Real): Rational | undefined {
    const [own, units, ones] = [
      times(this.above, unit.below),
      times(unit.above, this.below),
      times(this.below, unit.below),
    ];
    // Clearing one term by a multiple of `ones` removes the rational part from both.
    const [ownRest, unitRest] = [own, units].map((terms) => withoutTerm(terms, ones));
    const share = divide(coefficientIn(ownRest, unitRest[0].key), unitRest[0].coefficient);
    if (withoutTerm(ownRest, unitRest).length === 0) return share;
    if (areIndependent([...own, ...units, ...ones])) return undefined;
    return this.undecided(`a rational multiple of ${unit} plus a fraction`);
  }

  plus(other: Real | bigint): Real {
    const { above, below } = real(other);
    if (below === this.below) return Real.ratio(collect([...this.above, ...above]), below);
    return Real.ratio(collect([...times(this.above, below), ...times(above, this.below)]), times(this.below, below));
  }

  minus(other: Real | bigint): Real {
    return this.plus(real(other).times(-1n));
  }

  times(other: Real | bigint): Real {
    const { above, below } = real(other);
    return Real.ratio(times(this.above, above), below === ONE ? this.below : times(this.below, below));
  }

  over(other: Real | bigint): Real {
    const divisor = real(other);
    if (divisor.sign() === 0) throw new RangeError("it divides by zero");
    return Real.ratio(times(this.above, divisor.below), times(this.below, divisor.above));
  }

  power(exponent: bigint): Real {
    if (exponent <= 0n) return exponent === 0n ? Real.of(1n) : Real.of(1n).over(this.power(-exponent));
    if (exponent === 1n) return this;
    const bits = BigInt(sizeOf([...this.above, ...this.below])) * exponent;
    if (bits > MAX_POWER_BITS) throw tooLarge(`a power that may need more than ${MAX_POWER_BITS} bits`);
    const half = this.times(this).power(exponent / 2n);
    return exponent % 2n === 0n ? half : half.times(this);
  }

  root(degree: bigint): Real {
    const sign = this.sign();
    if (sign === 0 || degree === 1n) return this;
    if (sign < 0 && degree % 2n === 0n) throw new RangeError("it takes an even root of a negative number");
    if (sign < 0) return this.times(-1n).root(degree).times(-1n);
    if (this.below !== ONE || this.above.length > 1) {
      const atom: Atom = { name: `(${this})`, enclose: (bits) => this.enclose(bits) };
      return new Real([term(UNIT, [[atom, rational(1n, degree)]])]);
    }
    const [{ coefficient, factors }] = this.above;
    const roots = [
      ...rootFactors(coefficient.numerator, degree, 1n),
      ...rootFactors(coefficient.denominator, degree, -1n),
      ...factors.map(([atom, exponent]): Factor => [atom, divide(exponent, rational(degree))]),
    ];
    return new Real([term(UNIT, roots)]);
  }

  private enclose(bits: bigint): Interval | undefined {
    const above = encloseTerms(this.above, bits);
    if (this.below === ONE) return above;
    const below = encloseTerms(this.below, bits);
    return above && below && quotient(above, below, bits);
  }

  /** Narrows an interval around the number until `decide` answers; `scale` is the size of what is asked about. */
  refine<T>(decide: (low: bigint, high: bigint, bits: bigint) => T | undefined, scale: bigint = 1n): T | undefined {
    let answer = this.narrowest && decide(...this.narrowest);
    if (answer !== undefined) return answer;
    const needed = bitLength(scale) + sizeOf([...this.above, ...this.below]);
    for (let spare = 64; answer === undefined && spare <= SPARE_BITS + 4 * needed; spare *= 4) {
      const bits = BigInt(needed + spare);
      const interval = bits > (this.narrowest?.[2] ?? 0n) ? this.enclose(bits) : undefined;
      if (!interval) continue;
      this.narrowest = [...interval, bits];
      answer = decide(...this.narrowest);
    }
    return answer;
  }

  /** The floor of n times the number. */
  floor(n: bigint = 1n): bigint {
    const { rational: exact, quadratic } = this;
    if (exact) return floorDivide(n * exact.numerator, exact.denominator);
    if (quadratic) return floorOfMultiple(quadratic, n);
    const shared = (low: bigint, high: bigint, bits: bigint): bigint | undefined =>
      (n * low) >> bits === (n * high) >> bits ? (n * low) >> bits : undefined;
    return this.refine(shared, n) ?? this.times(n).undecided("a whole number");
  }

  ceil(): bigint {
    return -this.floor(-1n);
  }

  sign(): number {
    const { rational: exact, quadratic } = this;
    if (exact) return Math.sign(Number(exact.numerator));
    if (quadratic) return floorOfMultiple(quadratic, 1n) < 0n ? -1 : 1;
    return this.refine((low, high) => (low > 0n ? 1 : high < 0n ? -1 : undefined)) ?? this.undecided("zero");
  }

  /** -1, 0 or 1 as it is below, equal to or above the other. */
  compare(other: Real | bigint): number {
    return this.minus(other).sign();
  }

  undecided(from: string): never {
    throw new NimberError("LIMIT", `cannot tell ${quoted(`${this}`)} from ${from}; write it in a simpler form`);
  }

  /** A spelling that reads back as the same number. */
  toString(): string {
    const above = spellTerms(this.above);
    if (this.below === ONE) return above;
    return `${this.above.length > 1 ? `(${above})` : above}/(${spellTerms(this.below)})`;
  }
}

const real = (value: Real | bigint): Real => (typeof value === "bigint" ? Real.of(value) : value);
