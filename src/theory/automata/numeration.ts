// Ways to write whole numbers in which addition is automatic. Each is greedy over place values U(0) = 1 < U(1) < ...,
// where U(r+1) = c[0] U(r) + c[1] U(r-1) + ..., with U(-1) = 1 and U(-2) = 0. The coefficients c may depend on the place.
import { Real } from "../../numbers/real.js";

/** Past these, an automaton on a few numbers has too many letters to build. */
export const MOST_DIGITS: number = 64;
const MOST_PHASES = 64;
export const OSTROWSKI_LIMITS: string = `within ${MOST_PHASES} terms, each below ${MOST_DIGITS}`;

export class Numeration {
  /** How many digits there are. */
  readonly radix: number;
  private readonly values: bigint[] = [1n];

  private constructor(
    /** As `--numeration` takes it. */
    readonly name: string,
    /** The coefficients of each phase. Place r has phase r, until the phases from `preperiod` on start to repeat. */
    readonly phases: readonly (readonly number[])[],
    readonly preperiod: number = 0,
    /** For Ostrowski's system: the number below 1/2 whose convergents have the place values as denominators. */
    readonly slope?: Real,
  ) {
    this.radix = Math.max(...phases.map((c) => (c.length === 1 ? c[0] : c[0] + 1)));
  }

  static base(radix: number): Numeration {
    return new Numeration(`base-${radix}`, [[radix]]);
  }

  static tribonacci(): Numeration {
    return new Numeration("tribonacci", [[1, 1, 1]]);
  }

  static zeckendorf(): Numeration {
    return Numeration.ostrowski(Real.constant("phi")) as Numeration;
  }

  /** Undefined unless the number is a quadratic irrational whose continued fraction is within the limits. */
  static ostrowski(number: Real): Numeration | undefined {
    if (!number.quadratic) return undefined;
    const fraction = number.minus(number.floor());
    // x and 1 - x have the same denominators, but for a first 1 that would come twice.
    const slope = fraction.floor(2n) === 0n ? fraction : Real.of(1n).minus(fraction);
    const rests = [slope.power(-1n).minus(1n)];
    while (rests.length <= MOST_PHASES && rests[rests.length - 1].floor() < MOST_DIGITS) {
      const last = rests[rests.length - 1];
      const next = last.minus(last.floor()).power(-1n);
      const preperiod = rests.findIndex((rest) => rest.minus(next).sign() === 0);
      if (preperiod >= 0) {
        const phases = rests.map((rest) => [Number(rest.floor()), 1]);
        return new Numeration(phases.join() === "1,1" ? "zeckendorf" : `ostrowski:${slope}`, phases, preperiod, slope);
      }
      rests.push(next);
    }
    return undefined;
  }

  phaseOf(place: number): number {
    const { preperiod, phases } = this;
    return place < preperiod ? place : preperiod + ((place - preperiod) % (phases.length - preperiod));
  }

  /** U(place), which is also the least number that needs more than `place` digits. */
  placeValue(place: number): bigint {
    if (place < 0) return BigInt(place === -1);
    for (let r = this.values.length - 1; r < place; r++) {
      this.values.push(
        this.phases[this.phaseOf(r)].reduce((sum, c, j) => sum + BigInt(c) * this.placeValue(r - j), 0n),
      );
    }
    return this.values[place];
  }

  /** How many digits the largest of the numbers has. */
  lengthOf(numbers: readonly bigint[]): number {
    let length = 0;
    for (const number of numbers) while (this.placeValue(length) <= number) length++;
    return length;
  }

  /** `length` digits, the highest first. */
  digitsOf(number: bigint, length: number): number[] {
    let rest = number;
    return Array.from({ length }, (_, at) => {
      const worth = this.placeValue(length - 1 - at);
      const digit = rest / worth;
      rest -= digit * worth;
      return Number(digit);
    });
  }

  numberOf(digits: readonly number[]): bigint {
    return digits.reduce((sum, digit, at) => sum + BigInt(digit) * this.placeValue(digits.length - 1 - at), 0n);
  }
}
