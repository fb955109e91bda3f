// Counting bytes that have few distinct values. One vector compare counts a value among 16 heaps, which beats an
// increment for each heap while the values are few.
//
// These functions store nothing, so they may run on the memory of the kernel that made the values, and each packs its
// results into one number. They assume that `count` is a multiple of FEW_CHUNK, and at most FEW_MOST_VALUES.
import { largestLane } from "./largest";

const LANES: u32 = 16;
const STEP: u32 = 4 * LANES;
export const FEW_LARGEST_VALUE: u32 = 15;
/** Narrow lanes are widened after each chunk. With values up to 15, the 16-bit sum of the sums of 32 steps just fits. */
export const FEW_CHUNK: u32 = 32 * STEP;
export const FEW_MOST_VALUES: u32 = 1 << 17;
/** Above any count, and its cube is below 2^53. */
export const COUNT_BASE: u32 = FEW_MOST_VALUES + 1;
/** Where the fields of `sumFew` begin. A value has 4 bits, and a sum of values 17 more. */
export const SUM_SHIFT: u32 = 4;
export const WEIGHTED_SUM_SHIFT: u32 = 25;

// @inline
function laneSum(lanes: v128): u64 {
  const halves = i32x4.add(lanes, i64x2.shuffle(lanes, lanes, 1, 0));
  return <u64>i32x4.extract_lane(halves, 0) + <u64>i32x4.extract_lane(halves, 1);
}

// @inline
function widened(lanes: v128): v128 {
  return i32x4.extadd_pairwise_i16x8_u(lanes);
}

/**
 * From the lowest bits up: the largest value, the sum of the values, and the sum of index * value. Or -1 if a value is
 * above FEW_LARGEST_VALUE.
 *
 * An index is made of a chunk, a step in it, a vector in the step and a lane, and each part is weighted by itself.
 * Walking down, a running total is added once for each lower step or chunk; a step's four vectors count 0 to 3 times.
 */
export function sumFew(values: usize, count: u32): i64 {
  const zero = i8x16.splat(0);
  let largest = zero;
  let totals = zero;
  let byLaterChunks = zero;
  let inChunks = zero;
  for (let at = values + count; at !== values; ) {
    let byVector = zero;
    let oddLanes = zero;
    let byLane = zero;
    let byLaterSteps = zero;
    const chunk = at - FEW_CHUNK;
    do {
      at -= STEP;
      const a = v128.load(at);
      const b = v128.load(at, 16);
      const c = v128.load(at, 32);
      const d = v128.load(at, 48);
      largest = i8x16.max_u(largest, i8x16.max_u(i8x16.max_u(a, b), i8x16.max_u(c, d)));
      const lastTwo = i8x16.add(d, c);
      const lastThree = i8x16.add(lastTwo, b);
      const all = i8x16.add(lastThree, a);
      byVector = i16x8.add(byVector, i16x8.extadd_pairwise_i8x16_u(i8x16.add(i8x16.add(d, lastTwo), lastThree)));
      oddLanes = i16x8.add(oddLanes, i16x8.shr_u(all, 8));
      byLaterSteps = i16x8.add(byLaterSteps, byLane);
      byLane = i16x8.add(byLane, i16x8.extadd_pairwise_i8x16_u(all));
    } while (at !== chunk);
    const inSteps = i32x4.add(i32x4.dot_i16x8_s(byLane, i16x8(0, 2, 4, 6, 8, 10, 12, 14)), widened(oddLanes));
    const inChunk = i32x4.add(i32x4.shl(widened(byLaterSteps), 6), i32x4.shl(widened(byVector), 4));
    inChunks = i32x4.add(inChunks, i32x4.add(inChunk, inSteps));
    byLaterChunks = i32x4.add(byLaterChunks, totals);
    totals = i32x4.add(totals, widened(byLane));
  }
  const most = <u64>largestLane<u8>(largest);
  if (most > FEW_LARGEST_VALUE) return -1;
  const weighted = laneSum(byLaterChunks) * FEW_CHUNK + laneSum(inChunks);
  return most | (laneSum(totals) << SUM_SHIFT) | (weighted << WEIGHTED_SUM_SHIFT);
}

/** Minus how many of the four vectors at `at` hold the wanted value, in each lane. */
// @inline
function matches(at: usize, wanted: v128): v128 {
  const first = i8x16.add(i8x16.eq(v128.load(at), wanted), i8x16.eq(v128.load(at, 16), wanted));
  return i8x16.add(first, i8x16.add(i8x16.eq(v128.load(at, 32), wanted), i8x16.eq(v128.load(at, 48), wanted)));
}

/** How many values are `first`, and each of the next two: the digits of a number in COUNT_BASE, lowest first. */
export function countThree(values: usize, count: u32, first: u32): f64 {
  const a = i8x16.splat(<i8>first);
  const b = i8x16.splat(<i8>(first + 1));
  const c = i8x16.splat(<i8>(first + 2));
  const zero = i8x16.splat(0);
  let allA = zero;
  let allB = zero;
  let allC = zero;
  for (let at = values; at !== values + count; ) {
    let someA = zero;
    let someB = zero;
    let someC = zero;
    const end = at + FEW_CHUNK;
    do {
      someA = i8x16.sub(someA, matches(at, a));
      someB = i8x16.sub(someB, matches(at, b));
      someC = i8x16.sub(someC, matches(at, c));
      at += STEP;
    } while (at !== end);
    allA = i16x8.add(allA, i16x8.extadd_pairwise_i8x16_u(someA));
    allB = i16x8.add(allB, i16x8.extadd_pairwise_i8x16_u(someB));
    allC = i16x8.add(allC, i16x8.extadd_pairwise_i8x16_u(someC));
  }
  const upper = <f64>laneSum(widened(allB)) + <f64>COUNT_BASE * <f64>laneSum(widened(allC));
  return <f64>laneSum(widened(allA)) + <f64>COUNT_BASE * upper;
}
