// Beatty sequences, exactly and at any size. Slopes and offsets are text, such as `phi`, `2+sqrt(2)` or `22/7`.

import { badOption } from "../errors.js";
import { BeattyPair, parseIrrational } from "../numbers/beatty.js";
import { parseReal } from "../numbers/evaluate-real.js";
import { floorTimes } from "../numbers/multiples.js";
import { type Numeral, ostrowski } from "../numbers/ostrowski.js";
import { type Line, type Partition, partition } from "../numbers/partition.js";
import { Real } from "../numbers/real.js";
import { mexWithSkipping } from "../numbers/skipping.js";
import { type Count, readBigCount, readChoice } from "./options.js";

/** The terms floor(n * slope + offset). */
export interface BeattyLine {
  readonly slope: string;
  /** 0, unless it says otherwise. */
  readonly offset?: string;
}

export interface BeattySequence extends Required<BeattyLine> {
  term(n: Count): bigint;
  /** The least n >= 1 whose term is x; undefined if x is no member. */
  indexOf(x: Count): bigint | undefined;
}

/** For n >= 1, upper(n) - lower(n) = skipped + used + 1. */
export interface BeattyDifference {
  readonly difference: bigint;
  /** floor(n * (beta - 2)): how many integers between the two terms are in no earlier pair. */
  readonly skipped: bigint;
  /** floor(n * (2 - alpha)): how many are. */
  readonly used: bigint;
}

/** Two sequences that hold each positive integer once between them. */
export interface Beatty {
  /** Its slope, alpha, is between 1 and 2. */
  readonly lower: BeattySequence;
  /** Its slope, beta, is above 2. */
  readonly upper: BeattySequence;
  difference(n: Count): BeattyDifference;
  /** The pairs for n = 1, 2, ..., found by the minimum excluded with skipping. It never ends. */
  bySkipping(): Iterable<readonly [lower: bigint, upper: bigint]>;
  /** Ostrowski's digits, Zeckendorf's for phi. They end in an odd number of zeros when x is in the upper sequence. */
  digits(x: Count): Numeral;
}

function textOf(given: unknown, what: string): string {
  if (typeof given === "string") return given;
  throw badOption(`${what} must be text, such as "2+sqrt(2)" or "22/7", since a number is already rounded`);
}

function readLine(line: BeattyLine): Line {
  const slope = parseReal(textOf(line?.slope, "a slope"), "the slope");
  if (slope.sign() <= 0) throw badOption(`a slope must be above 0, not ${line.slope}`);
  return { slope, offset: parseReal(textOf(line.offset ?? "0", "an offset"), "the offset") };
}

function sequenceOf({ slope, offset }: Line): BeattySequence {
  const [times, over] = [floorTimes(slope), floorTimes(slope.power(-1n))];
  const isHomogeneous = offset.sign() === 0;
  const term = (n: bigint): bigint => (isHomogeneous ? times(n) : slope.times(n).plus(offset).floor());
  return {
    slope: `${slope}`,
    offset: `${offset}`,
    term: (n) => term(readBigCount(n, "the index")),
    indexOf(given) {
      const x = readBigCount(given, "the term");
      const reaching = isHomogeneous ? -over(-x) : Real.of(x).minus(offset).over(slope).ceil();
      const n = reaching < 1n ? 1n : reaching;
      return term(n) === x ? n : undefined;
    },
  };
}

/** The Beatty pair that has this irrational number above 1 as one of its two slopes. */
export function beatty(slope: string): Beatty {
  const given = parseIrrational(textOf(slope, "a slope"), "the slope of a Beatty pair", 1n);
  const { alpha, beta, lower, upper } = new BeattyPair(given.compare(2n) > 0 ? given : given.over(given.minus(1n)));
  const skips = floorTimes(beta.minus(2n));
  const uses = floorTimes(Real.of(2n).minus(alpha));
  return {
    lower: sequenceOf({ slope: alpha, offset: Real.of(0n) }),
    upper: sequenceOf({ slope: beta, offset: Real.of(0n) }),
    difference(index) {
      const n = readBigCount(index, "the index");
      return { difference: upper(n) - lower(n), skipped: skips(n), used: uses(n) };
    },
    bySkipping: () => mexWithSkipping(skips),
    digits: (x) => ostrowski(readBigCount(x, "the number"), alpha),
  };
}

/** One sequence by itself. Its slope may be any positive number, rational too. */
export const beattySequence = (line: BeattyLine): BeattySequence => sequenceOf(readLine(line));

/** Whether two sequences partition the positive integers (n >= 1) or, with `over: "all"`, all integers (every n). */
export function beattyPartition(
  first: BeattyLine,
  second: BeattyLine,
  { over = "positive" }: { readonly over?: "positive" | "all" } = {},
): Partition {
  return partition(readLine(first), readLine(second), readChoice(over, "--over", ["positive", "all"]) === "all");
}
