// Take-and-break games, given by a code: a move takes some tokens from a heap, and may split what is left.
import { badDefinition, type Fields, readWhole, wrongKind } from "../fields.js";
import type { BigPosition, Option } from "../game.js";
import { type FoundOptions, type HeapValues, readOneHeapFields, type ShapeKind, TRIES_PER_YIELD } from "./kind.js";
import { repeatedState, type Theorem } from "./periodicity.js";

/** An octal or hexadecimal code. */
export interface SplittingShape {
  readonly kind: "splitting";
  /**
   * digits[t] says what may remain when exactly t are taken: 1 nothing, 2 one heap, 4 two, 8 three, each non-empty.
   * digits[0] is 0 or 4, and the last digit is not 0 unless it is the only one.
   */
  readonly digits: readonly number[];
  /** The two parts must differ in size, as in Grundy's game. Only with digits [4]. */
  readonly unequal?: boolean;
}

export const MAX_CODE_DIGITS: number = 256;

export const LEAVES_NOTHING: number = 1;
export const LEAVES_ONE: number = 2;
export const LEAVES_TWO: number = 4;
export const LEAVES_THREE: number = 8;

export function splitsHeaps(shape: SplittingShape): boolean {
  return shape.digits.some((digit) => digit >= LEAVES_TWO);
}

/** Some move splits a heap, and none into three: the games that the sparse-space method is for. */
export function splitsOnlyInTwo(shape: SplittingShape): boolean {
  return splitsHeaps(shape) && shape.digits.every((digit) => digit < LEAVES_THREE);
}

function readSplitting({ digits: given, unequal = false }: Fields): SplittingShape {
  if (!Array.isArray(given) || given.length === 0)
    throw wrongKind("shape.digits", "a list, as [0, 7, 7] is for 0.77", given);
  const digits = Array.from(given, (digit) => readWhole(digit, "each of shape.digits", 0, 15));
  while (digits.length > 1 && digits.at(-1) === 0) digits.pop();
  if (digits[0] !== 0 && digits[0] !== LEAVES_TWO)
    throw wrongKind("shape.digits[0], which stands before the point,", "0 or 4", digits[0]);
  if (digits.length > MAX_CODE_DIGITS + 1) throw badDefinition(`a code has at most ${MAX_CODE_DIGITS} digits`);
  if (typeof unequal !== "boolean") throw wrongKind("shape.unequal", "true or false", unequal);
  if (unequal && digits.join() !== "4") throw badDefinition("shape.unequal goes only with digits [4]");
  return unequal ? { kind: "splitting", digits, unequal } : { kind: "splitting", digits };
}

/** A split of a heap past the bound has a part that can lose a period and keep its value. */
function guySmith({ digits, unequal }: SplittingShape): Theorem {
  const parts = digits.some((digit) => digit & LEAVES_THREE) ? 3 : 2;
  // Where the parts must differ, the smaller part has to be able to lose the period too.
  const bound = { leastStart: 1, starts: parts, periods: unequal ? 3 : parts, extra: digits.length - 2 };
  return { name: "Guy-Smith", ...bound, likeness: "value", readsOutcomes: false };
}

/**
 * Tries each smallest part from `least` to `most`. A solution whose smallest part is a period past the preperiod gives
 * another with that part a period smaller and the largest a period larger; so a whole period with none ends the search.
 */
function* eachSmallestPart<Found>(
  values: HeapValues,
  least: bigint,
  most: bigint,
  solutionsWith: (part: bigint) => Iterable<Found | null>,
): Generator<Found | null> {
  // With a saltus, parts that are a period apart differ in value.
  const periodic = values.periodic?.saltus ? undefined : values.periodic;
  let noneFrom = periodic && periodic.preperiod > least ? BigInt(periodic.preperiod) : least;
  for (let part = least; part <= most && !(periodic && part - noneFrom >= periodic.period); part++) {
    if (part % TRIES_PER_YIELD === 0n) yield null;
    for (const solution of solutionsWith(part)) {
      if (solution && part >= noneFrom) noneFrom = part + 1n;
      yield solution;
    }
  }
}

const NONE: readonly never[] = [];

function pairs(
  values: HeapValues,
  total: bigint,
  least: bigint,
  most: bigint,
  target: bigint,
): Generator<bigint[] | null> {
  return eachSmallestPart(values, least, most, (part) =>
    (values.at(part) ^ values.at(total - part)) === target ? [[part, total - part]] : NONE,
  );
}

function triples(values: HeapValues, total: bigint, target: bigint): Generator<bigint[] | null> {
  return eachSmallestPart(values, 1n, total / 3n, function* (part) {
    const rest = total - part;
    for (const pair of pairs(values, rest, part, rest / 2n, target ^ values.at(part))) yield pair && [part, ...pair];
    yield null;
  });
}

function* splittingMoves(shape: SplittingShape, values: HeapValues, heap: bigint, target: bigint): FoundOptions {
  const rests = shape.digits
    .map((digit, take) => ({ digit, rest: heap - BigInt(take) }))
    .filter(({ rest }) => rest >= 0n);
  const asSum = (parts: bigint[] | null): Option<BigPosition> | null => parts && { sum: parts.map((part) => [part]) };
  for (const { digit, rest } of rests) {
    if (digit & (rest === 0n ? LEAVES_NOTHING : LEAVES_ONE) && values.at(rest) === target) yield [rest];
  }
  for (const { digit, rest } of rests) {
    const most = (shape.unequal ? rest - 1n : rest) / 2n;
    if (digit & LEAVES_TWO) for (const parts of pairs(values, rest, 1n, most, target)) yield asSum(parts);
    if (digit & LEAVES_THREE) for (const parts of triples(values, rest, target)) yield asSum(parts);
  }
}

export const splitting: ShapeKind<SplittingShape> = {
  read: (given, _, heaps) => readSplitting(readOneHeapFields(given, heaps, "digits", "unequal")),
  facts: (shape) => ({
    splits: splitsHeaps(shape),
    outcomesNeedValues: true,
    code: shape,
    identity: () => [shape.kind, shape.digits, Boolean(shape.unequal)],
    // Taking a whole heap has its own rule, so heap 0 is no part of a repeated state.
    theorem: (ofOutcomes) =>
      ofOutcomes && !splitsHeaps(shape)
        ? repeatedState(Math.max(1, shape.digits.length - 1), true, 1)
        : guySmith(shape),
    movesTo: (values, heap, target) => splittingMoves(shape, values, heap, target),
  }),
};
