// A position lists the largest divisors that are left, so the start is just [N] and the end is [1].

import { errorWithFacts } from "../../errors.js";
import { factorize } from "../../numbers/factors.js";
import { gcd } from "../../numbers/integers.js";
import { primesUpTo } from "../../numbers/sequences.js";
import type { Family } from "../family.js";
import { type BigPosition, coldIf, type Position } from "../game.js";
import { allPositive } from "../heaps.js";

/** The primes that renaming uses lie below this. A position with more primes keeps its own. */
const SMALL_PRIME_LIMIT = 100;
const REFINEMENTS = 2;

const isPositive = (tops: Position | BigPosition): boolean => tops.length > 0 && allPositive(tops);

/** Those that divide no other, largest first. */
function maximal(numbers: Position): number[] {
  const kept: number[] = [];
  for (const n of numbers.toSorted((a, b) => b - a)) if (!kept.some((top) => top % n === 0)) kept.push(n);
  return kept;
}

function primesOf(tops: Position): number[] {
  const primes: number[] = [];
  for (let rest of tops) {
    for (const prime of primes) while (rest % prime === 0) rest /= prime;
    if (rest > 1) primes.push(...new Set(factorize(rest)));
  }
  return primes.sort((a, b) => a - b);
}

function exponent(prime: number, n: number): number {
  let count = 0;
  for (let rest = n; rest % prime === 0; rest /= prime) count++;
  return count;
}

function* picks(tops: Position): Generator<Position> {
  const primes = primesOf(tops);
  const divisors = [1];
  for (const prime of primes) {
    for (const divisor of divisors)
      if (tops.some((top) => (top / divisor) % prime === 0)) divisors.push(divisor * prime);
  }
  for (const pick of divisors.slice(1)) {
    // What is left under a multiple of the pick lacks one factor of it.
    const left: number[] = [];
    for (const top of tops) {
      if (top % pick !== 0) left.push(top);
      else for (const prime of primes) if (pick % prime === 0) left.push(withoutMultiple(top, pick, prime));
    }
    yield maximal(left);
  }
}

/** Divides `top` by `prime` until `pick` no longer divides it. */
function withoutMultiple(top: number, pick: number, prime: number): number {
  let rest = top;
  while (rest % pick === 0) rest /= prime;
  return rest;
}

/** Groups of tops that share no prime with each other. A move deletes divisors in only one of them. */
function coprimeParts(tops: Position): Position[] {
  let parts: Position[] = [];
  for (const top of tops.filter((top) => top > 1)) {
    const touches = (part: Position): boolean => part.some((other) => gcd(BigInt(top), BigInt(other)) > 1n);
    parts = [...parts.filter((part) => !touches(part)), [...parts.filter(touches).flat(), top]];
  }
  return parts;
}

const scramble = (n: number): number => Math.imul(n ^ (n >>> 15) ^ 0x5bd1e995, 0x2c1b3c6d);

/**
 * Renames the primes, in the order of a hash of the part that each plays. Primes that the hash cannot tell apart keep
 * their order, so a game may have a few forms; each is the same game, and that is all that the search relies on.
 */
function withSmallPrimes(tops: Position, smallPrimes: ArrayLike<number>): Position {
  const rows = primesOf(tops).map((prime) => tops.map((top) => exponent(prime, top)));
  let roles = rows.map(() => 1);
  for (let round = 0; round < REFINEMENTS; round++) {
    const weights = tops.map((_, at) =>
      scramble(rows.reduce((sum, row, prime) => (sum + row[at] * roles[prime]) | 0, 0)),
    );
    roles = rows.map((row) => scramble(row.reduce((sum, power, at) => (sum + power * scramble(weights[at])) | 0, 0)));
  }
  const highest = rows.map((row) => Math.max(...row));
  const order = rows.map((_, prime) => prime).sort((a, b) => highest[b] - highest[a] || roles[a] - roles[b]);
  const renamed = tops.map(() => 1);
  for (const [rank, prime] of order.entries()) {
    for (let at = 0; at < tops.length; at++)
      for (let power = rows[prime][at]; power > 0; power--) renamed[at] *= smallPrimes[rank];
  }
  return renamed.every(Number.isSafeInteger) ? renamed.sort((a, b) => b - a) : tops;
}

export const divisorGame: Family = {
  name: "divisor-game",
  usage: "n=N",
  rules:
    "Pick a divisor of N above 1, and delete it with all its multiples. A position lists the largest divisors that are left, so play starts from N alone and ends at 1. With n=, no position need be given.",
  theorem: "The first player wins from every N > 1, by strategy stealing. N = p^a q^b is Chomp on a bar of a+1 by b+1.",
  citation: "Schuh, Spel van delers (1952)",
  examples: ["divisor-game", "divisor-game:n=360"],
  build(args) {
    const n = args.list("n").length > 0 ? args.integer("n", { least: 1 }) : undefined;
    const smallPrimes = primesUpTo(SMALL_PRIME_LIMIT);
    return {
      name: n === undefined ? "divisor-game" : `divisor-game:n=${n}`,
      heaps: "any",
      tableHeaps: 1,
      moves: picks,
      valid: isPositive,
      canonical: (tops) => withSmallPrimes(tops, smallPrimes),
      independentParts: coprimeParts,
      optionCost: 40,
      start(typed) {
        if (typed.length > 0) return typed;
        if (n !== undefined) return [BigInt(n)];
        throw errorWithFacts("BAD_POSITION", "divisor-game needs its N, as in: divisor-game 360", {
          kind: "no-position",
        });
      },
      formula: {
        status: "proved",
        valid: isPositive,
        outcome: ([top, ...others]) => (others.length > 0 ? undefined : coldIf(top === 1n)),
      },
    };
  },
};
