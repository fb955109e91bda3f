// The automata that are built directly: valid words, comparisons of sums, XOR, and the floor of an irrational multiple.
import { NimberError } from "../../errors.js";
import { gcd } from "../../numbers/integers.js";
import { type Automaton, build, type Context, digitIn, follow, letterCount, type Transitions } from "./automaton.js";

/** Keeps every entry of a state within 32 bits. */
const MOST_WEIGHT = 2 ** 22;

const numbered = (count: number): number[] => Array.from({ length: count }, (_, at) => at);

/**
 * All numbers on `count` tracks. Digits are greedy unless they spell a place's coefficients, or more, since that is worth
 * the next place. A state is the last phase read, and for each track how many coefficients its last digits have matched.
 */
export function allNumbers(context: Context, count: number): Promise<Automaton> {
  const { numeration } = context;
  const { phases, preperiod } = numeration;
  const letters = letterCount(numeration, count);
  const next = new Int32Array(1 + count);
  const NONE_READ = -1;
  return build(context, numbered(count), {
    start: next.with(0, NONE_READ),
    accepts: ([last]) => last <= 0,
    expand([last, ...matched], emit) {
      for (const [phase, coefficients] of phases.entries()) {
        if (last !== NONE_READ && last !== (phase + 1 < phases.length ? phase + 1 : preperiod)) continue;
        next[0] = phase;
        for (let letter = phase; letter < letters; letter += phases.length) {
          const isGreedy = matched.every((length, track) => {
            const excess = digitIn(numeration, letter, track) - coefficients[length];
            next[1 + track] = excess < 0 ? 0 : length + 1;
            return excess <= 0 && next[1 + track] < coefficients.length;
          });
          if (isGreedy) emit(letter, next);
        }
      }
    },
  });
}

/** Follows a word, from a state of zeros. `step` writes the next state, and returns false to reject. */
export interface Reader {
  readonly size: number;
  step(state: Int32Array, letter: number, next: Int32Array): boolean;
  accepts(state: Int32Array): boolean;
}

/** The words of `valid` that the reader accepts. */
export function filter(context: Context, valid: Automaton, { size, step, accepts }: Reader): Promise<Automaton> {
  const next = new Int32Array(size + 1);
  return build(context, valid.tracks, {
    start: new Int32Array(size + 1),
    accepts: (state) => valid.accepts[state[size]] === 1 && accepts(state),
    expand(state, emit) {
      for (let edge = valid.first[state[size]]; edge < valid.first[state[size] + 1]; edge++) {
        next[size] = valid.targets[edge];
        if (step(state, valid.letters[edge], next)) emit(valid.letters[edge], next);
      }
    },
  });
}

/** Reads as an automaton whose letters have no phase. Leading zeros are skipped, whatever it says of them. */
export const readerOf = ({ numeration }: Context, plain: Transitions): Reader => ({
  size: 1,
  step([state], letter, next) {
    const digits = Math.floor(letter / numeration.phases.length);
    next[0] = state === 0 && digits === 0 ? 0 : follow(plain, state, digits);
    return next[0] >= 0;
  },
  accepts: ([state]) => plain.accepts[state] === 1,
});

/** In base 2: the three numbers have XOR 0. */
export const XOR: Reader = {
  size: 0,
  step: (_, letter) => ((letter ^ (letter >> 1) ^ (letter >> 2)) & 1) === 0,
  accepts: () => true,
};

/** What a track adds to a total. */
interface Addend {
  /** A digit 1 at place r is worth w[0] U(r) + w[1] U(r-1) + ..., where w is the entry for the place's phase. */
  readonly worths: readonly (readonly number[])[];
  /** The digits below place r are together worth between 0 and `limit` * U(r). */
  readonly limit: number;
}

/**
 * Whether total + constant is 0, or with `orLess` at most 0. With r places to come, the digits so far are worth
 * s[0] U(r) + s[1] U(r-1) + ..., and the state is s. Once that outweighs whatever may follow, the sign is settled, and
 * the state is only SETTLED. The place values grow by a Pisot number, so the states before that are finitely many.
 */
function totalReader({ numeration }: Context, addends: readonly Addend[], constant: number, orLess: boolean): Reader {
  const { phases } = numeration;
  const order = phases[0].length;
  const SETTLED = order;
  const mayGain = addends.reduce((sum, { limit }) => sum + Math.max(0, limit), 0);
  const mayLose = addends.reduce((sum, { limit }) => sum + Math.max(0, -limit), 0);
  const weight = addends.flatMap(({ worths }) => worths.flat()).reduce((sum, worth) => sum + Math.abs(worth), 0);
  if (weight + Math.abs(constant) > MOST_WEIGHT)
    throw new NimberError("LIMIT", "a constant of the proof is too large for an automaton");
  const gains: number[][] = [];
  const gainOf = (letter: number): number[] =>
    numbered(order).map((j) =>
      addends.reduce(
        (sum, { worths }, track) => sum + digitIn(numeration, letter, track) * (worths[letter % phases.length][j] ?? 0),
        0,
      ),
    );
  return {
    size: order + 1,
    step(state, letter, next) {
      gains[letter] ??= gainOf(letter);
      const coefficients = phases[letter % phases.length];
      // The final total lies between these multiples of U(r), since 0 <= U(r-j) <= U(r).
      let least = -mayLose;
      let most = mayGain;
      for (let j = 0; j < order; j++) {
        next[j] = state[0] * coefficients[j] + (j + 1 < order ? state[j + 1] : 0) + gains[letter][j];
        if (j === 0 || next[j] < 0) least += next[j];
        if (j === 0 || next[j] > 0) most += next[j];
      }
      next[SETTLED] = Number(state[SETTLED] === 1 || (most <= 0 && most + constant < 0));
      if (next[SETTLED] === 0) return least < 0 || least + constant <= 0;
      next.fill(0, 0, order);
      return orLess;
    },
    accepts(state) {
      const total = state[0] + (order > 1 ? state[1] : 0) + constant;
      return state[SETTLED] === 1 || (orLess ? total <= 0 : total === 0);
    },
  };
}

const multiple = ({ numeration }: Context, factor: number): Addend => ({
  worths: numeration.phases.map(() => [factor]),
  limit: factor,
});

/** factors[0] * x[0] + factors[1] * x[1] + ... + constant is 0, or with `orLess` at most 0. */
export function sumReader(context: Context, factors: readonly number[], constant: number, orLess: boolean): Reader {
  const addends = factors.map((factor) => multiple(context, factor));
  return totalReader(context, addends, constant, orLess);
}

/**
 * In Ostrowski's system: m = floor((n + 1) * slope), on the tracks n and m. That floor is what the digits of n are worth
 * over the numerators P(r) of the slope's convergents. In each phase, P(r) = (a U(r) + b U(r-1)) / d for some a, b, d:
 * along a phase that repeats, all three sequences have one recurrence of order 2, so two of its places fix them.
 */
export function floorReader(context: Context): Reader {
  const { numeration } = context;
  const { phases, preperiod } = numeration;
  const period = phases.length - preperiod;
  const numerators = [1n, 0n];
  const P = (r: number): bigint => numerators[r + 1];
  const U = (r: number): bigint => numeration.placeValue(r);
  for (let r = 0; r < phases.length + period; r++)
    numerators.push(BigInt(phases[numeration.phaseOf(r)][0]) * P(r) + P(r - 1));
  const fractions = phases.map((_, r) => {
    // A phase that comes once needs only the first equation. This second one makes d = 1 or -1.
    const [u, v, p] = r < preperiod ? [P(r), P(r - 1), 0n] : [U(r + period), U(r + period - 1), P(r + period)];
    const solved = [P(r) * v - U(r - 1) * p, U(r) * p - P(r) * u, U(r) * v - U(r - 1) * u];
    return solved.map((part) => part / solved.reduce(gcd));
  });
  const scale = fractions.reduce((common, [, , d]) => (common * (d < 0n ? -d : d)) / gcd(common, d), 1n);
  const worths = fractions.map(([a, b, d]) => [Number((a * scale) / d), Number((b * scale) / d)]);
  return totalReader(context, [{ worths, limit: Number(scale) }, multiple(context, -Number(scale))], 0, false);
}
