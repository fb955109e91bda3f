// The moves of a one-heap shape that lead to a given value. With a period, the work does not grow with the heap.
import type { PeriodicValues } from "../engines/periodic.js";
import type { BigPosition, Option } from "../games/game.js";
import { LEAVES_NOTHING, LEAVES_ONE, LEAVES_THREE, LEAVES_TWO, type SplittingShape } from "../games/shapes/one-heap.js";
import type { OneHeapShape } from "../reference/one-heap.js";

export interface HeapValues {
  at(heap: bigint): bigint;
  readonly periodic?: PeriodicValues;
}

/** An option, or null now and then during a long search, so that the caller can stop for breath. */
export type Finding = Option<BigPosition> | null;

const BREATH_EVERY = 4096n;

/**
 * Tries each smallest part from `least` to `most`. A solution whose smallest part is a period past the preperiod gives
 * another with that part a period smaller and the largest a period larger; so a whole period with none ends the search.
 */
function* eachSmallestPart<Found>(
  { periodic }: HeapValues,
  least: bigint,
  most: bigint,
  solutionsWith: (part: bigint) => Iterable<Found | null>,
): Generator<Found | null> {
  let barrenFrom = periodic && periodic.preperiod > least ? BigInt(periodic.preperiod) : least;
  for (let part = least; part <= most && !(periodic && part - barrenFrom >= periodic.period); part++) {
    if (part % BREATH_EVERY === 0n) yield null;
    for (const solution of solutionsWith(part)) {
      if (solution && part >= barrenFrom) barrenFrom = part + 1n;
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

function* splittingMoves(shape: SplittingShape, values: HeapValues, heap: bigint, target: bigint): Generator<Finding> {
  const rests = shape.digits
    .map((digit, take) => ({ digit, rest: heap - BigInt(take) }))
    .filter(({ rest }) => rest >= 0n);
  const asSum = (parts: bigint[] | null): Finding => parts && { sum: parts.map((part) => [part]) };
  for (const { digit, rest } of rests) {
    if (digit & (rest === 0n ? LEAVES_NOTHING : LEAVES_ONE) && values.at(rest) === target) yield [rest];
  }
  for (const { digit, rest } of rests) {
    const most = (shape.unequal ? rest - 1n : rest) / 2n;
    if (digit & LEAVES_TWO) for (const parts of pairs(values, rest, 1n, most, target)) yield asSum(parts);
    if (digit & LEAVES_THREE) for (const parts of triples(values, rest, target)) yield asSum(parts);
  }
}

/** Every heap below `heap` with the target value. With a saltus, each phase of the period takes a value once. */
function* lowerHeapsOfValue(values: HeapValues, heap: bigint, target: bigint): Generator<bigint | null> {
  const { periodic } = values;
  const rising = periodic?.saltus ? periodic : undefined;
  const end = rising && heap > rising.head.length ? BigInt(rising.head.length) : heap;
  for (let lower = 0n; lower < end; lower++) {
    if (lower % BREATH_EVERY === 0n) yield null;
    const shortfall = target - values.at(lower);
    if (shortfall === 0n) yield lower;
    else if (rising && lower >= rising.preperiod && shortfall > 0n && shortfall % BigInt(rising.saltus) === 0n) {
      const later = lower + (shortfall / BigInt(rising.saltus)) * BigInt(rising.period);
      if (later < heap && later >= end) yield later;
    }
  }
}

export function* heapMovesTo(
  shape: OneHeapShape,
  values: HeapValues,
  heap: bigint,
  target: bigint,
): Generator<Finding> {
  if (shape.kind === "splitting") yield* splittingMoves(shape, values, heap, target);
  else if (shape.kind === "all-but") {
    const barred = new Set(shape.excluded.map(BigInt));
    for (const lower of lowerHeapsOfValue(values, heap, target)) {
      if (lower === null) yield null;
      else if (!barred.has(heap - lower)) yield [lower];
    }
  } else {
    const moves = shape.kind === "subtraction" ? shape.moves : shape.movesUpTo(Number(heap));
    for (let index = 0; index < moves.length && moves[index] <= heap; index++) {
      const lower = heap - BigInt(moves[index]);
      if (values.at(lower) === target) yield [lower];
      else if (BigInt(index) % BREATH_EVERY === 0n) yield null;
    }
  }
}
