// Counting bytes that have few distinct values. One vector compare counts a value among 16 heaps, which beats an
// increment for each heap while the values are few.
//
// These functions store nothing in memory, so they may run on that of the kernel that made the values. Each leaves its
// results in the instance's variables, which `fewResult` reads. They assume that `count` is a multiple of FEW_CHUNK,
// and at most FEW_MOST_VALUES.
import { largestLane } from "./largest";

const LANES: u32 = 16;
const STEP: u32 = 4 * LANES;
export const FEW_LARGEST_VALUE: u32 = 15;
/** Narrow lanes are widened after each chunk. With values up to 15, the 16-bit sum of the sums of 32 steps just fits. */
export const FEW_CHUNK: u32 = 32 * STEP;
/** With values up to 15, the 32-bit sums of this many just fit. */
export const FEW_MOST_VALUES: u32 = 1 << 20;

let firstResult: u64 = 0;
let secondResult: u64 = 0;
let thirdResult: u64 = 0;

/** A result of the latest call, from 0 to 2. All are below 2^53. */
export function fewResult(index: u32): f64 {
  return <f64>(index === 0 ? firstResult : index === 1 ? secondResult : thirdResult);
}

// @inline
function laneSum(lanes: v128): u64 {
  const halves = i64x2.add(i64x2.extend_low_i32x4_u(lanes), i64x2.extend_high_i32x4_u(lanes));
  return i64x2.extract_lane(halves, 0) + i64x2.extract_lane(halves, 1);
}

// @inline
function widened(lanes: v128): v128 {
  return i32x4.extadd_pairwise_i16x8_u(lanes);
}

/**
 * Returns the largest value. Unless that is above FEW_LARGEST_VALUE, the results are the sum of the values, and the sum
 * of index * value.
 *
 * An index is made of a chunk, a step in it, a vector in the step and a lane, and each part is weighted by itself.
 * Walking down, a running total is added once for each lower step or chunk; a step's four vectors count 0 to 3 times.
 */
export function sumFew(values: usize, count: u32): u32 {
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
  firstResult = laneSum(totals);
  secondResult = laneSum(byLaterChunks) * FEW_CHUNK + laneSum(inChunks);
  return largestLane<u8>(largest);
}

/** Minus how many of the four vectors at `at` hold the wanted value, in each lane. */
// @inline
function matches(at: usize, wanted: v128): v128 {
  const first = i8x16.add(i8x16.eq(v128.load(at), wanted), i8x16.eq(v128.load(at, 16), wanted));
  return i8x16.add(first, i8x16.add(i8x16.eq(v128.load(at, 32), wanted), i8x16.eq(v128.load(at, 48), wanted)));
}

/** The results say how many values are `first`, and each of the next two. */
export function countThree(values: usize, count: u32, first: u32): void {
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
    allA = i32x4.add(allA, widened(i16x8.extadd_pairwise_i8x16_u(someA)));
    allB = i32x4.add(allB, widened(i16x8.extadd_pairwise_i8x16_u(someB)));
    allC = i32x4.add(allC, widened(i16x8.extadd_pairwise_i8x16_u(someC)));
  }
  firstResult = laneSum(allA);
  secondResult = laneSum(allB);
  thirdResult = laneSum(allC);
}
