// The coin-turning games on one row. A move turns some coins, the last of them from heads to tails.
import { errorWithFacts, NimberError } from "../../errors.js";
import { bitLength, lowestBit } from "../../numbers/integers.js";

/** One kind of move, in the rule language: the places of the coins before the last, and its condition. */
export interface Pattern {
  readonly others: readonly string[];
  readonly condition: string;
}

export interface Turning {
  readonly name: string;
  /** The place of the first coin of a row. */
  readonly firstPlace: 0 | 1;
  /** For each move that ends at a place from 1, the other coins that it turns, ascending. */
  others(last: number): Iterable<number[]>;
  /** The same in terms of the name n of the last place, with the free names a and b. None if the language cannot say it. */
  patterns?(n: string, a: string, b: string): Pattern[];
  /** Of a lone head at a place from 1. Place 0 has no move. */
  value(place: bigint): bigint;
  /** The lists of `others` whose values have this XOR, found without trying them all. */
  othersWorth?(last: bigint, target: bigint): Iterable<bigint[]>;
}

/** In one move that is written out. */
const MOST_TURNED = 2 ** 16;

export function requireShortMove(coins: number | bigint): void {
  if (coins <= MOST_TURNED) return;
  const message = `a winning move turns more than ${MOST_TURNED} coins, too many to write out`;
  throw errorWithFacts("LIMIT", message, { kind: "long-move" });
}

export const valueAt = (turning: Turning, place: bigint): bigint => (place > 0n ? turning.value(place) : 0n);

function isOdious(n: bigint): boolean {
  let parity = false;
  for (let rest = n; rest > 0n; rest >>= 32n) {
    for (let word = Number(BigInt.asIntN(32, rest)); word !== 0; word &= word - 1) parity = !parity;
  }
  return parity;
}

/** The numbers with an odd count of ones in binary, from the 0th: 1, 2, 4, 7, ... */
const odious = (index: bigint): bigint => 2n * index + (isOdious(index) ? 0n : 1n);

export const turningTurtles: Turning = {
  name: "turning-turtles",
  firstPlace: 1,
  *others(last) {
    yield [];
    for (let a = 1; a < last; a++) yield [a];
  },
  patterns: (n, a) => [
    { others: [], condition: `${n}>0` },
    { others: [a], condition: `${a}<${n}` },
  ],
  value: (place) => place,
  othersWorth: (last, target) => (target >= last ? [] : [target > 0n ? [target] : []]),
};

export const mockTurtles: Turning = {
  name: "mock-turtles",
  firstPlace: 1,
  *others(last) {
    yield* turningTurtles.others(last);
    for (let a = 1; a < last; a++) for (let b = a + 1; b < last; b++) yield [a, b];
  },
  patterns: (n, a, b) => [
    ...(turningTurtles.patterns?.(n, a, b) ?? []),
    { others: [a, b], condition: `${a}<${b}<${n}` },
  ],
  value: (place) => odious(place - 1n),
  // A value is the place less one, and then a parity bit. So one coin gives an odious number, and two never do.
  *othersWorth(last, target) {
    const difference = target >> 1n;
    if (target === 0n) yield [];
    else if (isOdious(target)) yield* difference + 1n < last ? [[difference + 1n]] : [];
    else {
      const top = 1n << BigInt(bitLength(difference) - 1);
      for (let b = top; b + 1n < last; b = (b + 1n) | top) yield [(b ^ difference) + 1n, b + 1n];
    }
  },
};

const run = <Place>(length: number, placeAt: (index: number) => Place): Place[] =>
  Array.from({ length }, (_, index) => placeAt(index));

export const ruler: Turning = {
  name: "ruler",
  firstPlace: 1,
  *others(last) {
    for (let length = 0; length < last; length++) yield run(length, (index) => last - length + index);
  },
  value: lowestBit,
  // The values of the places up to m have as their XOR the Gray code of m, so the target tells where the run begins.
  othersWorth(last, target) {
    let before = (last - 1n) ^ ((last - 1n) >> 1n) ^ target;
    for (let shift = 1n; before >> shift > 0n; shift *= 2n) before ^= before >> shift;
    if (before >= last) return [];
    requireShortMove(last - before);
    return [run(Number(last - before) - 1, (index) => before + BigInt(index + 1))];
  },
};

export const turnips: Turning = {
  name: "turnips",
  firstPlace: 1,
  *others(last) {
    for (let gap = 1; 2 * gap < last; gap++) yield [last - 2 * gap, last - gap];
  },
  patterns: (n, a) => [{ others: [`${n}-2${a}`, `${n}-${a}`], condition: `2${a}<${n}` }],
  value(place) {
    const digits = (place - 1n).toString(3);
    return digits.includes("2") ? odious(BigInt(digits.length - 1 - digits.lastIndexOf("2"))) : 0n;
  },
};

/** A formula cannot wait for a kernel, so a product with Grunt computes these by a plain loop. */
const MOST_GRUNT_PLACE = 2 ** 15;
const gruntValues: number[] = [0];

export const grunt: Turning = {
  name: "grunt",
  firstPlace: 0,
  *others(last) {
    for (let a = 1; 2 * a < last; a++) yield [0, a, last - a];
  },
  patterns: (n, a) => [{ others: ["0", a, `${n}-${a}`], condition: `2${a}<${n}` }],
  value(place) {
    if (place > MOST_GRUNT_PLACE)
      throw new NimberError("LIMIT", `in a tartan product, a place of grunt is at most ${MOST_GRUNT_PLACE}`);
    const last = Number(place);
    for (let n = gruntValues.length; n <= last; n++) {
      const seen = new Uint8Array(n);
      for (let a = 1; 2 * a < n; a++) seen[gruntValues[a] ^ gruntValues[n - a]] = 1;
      gruntValues.push(seen.indexOf(0));
    }
    return BigInt(gruntValues[last]);
  },
};

export const TURNINGS: readonly Turning[] = [turningTurtles, mockTurtles, ruler, turnips, grunt];
