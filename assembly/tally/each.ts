// Counting with one increment for each heap, for values of any size.
//
// `counters` is an array of u64 that has room for the largest value. Each function adds to it, returns the sum of the
// values, and overwrites the u64 at `weightedSum` with the sum of index * value, modulo 2^64. That takes no
// multiplication for each value, since it comes from the sum of the running totals.

const COUNTER_BYTES: u32 = 8;

// By parity, a value has its count and its last heap among the even heaps, then the same among the odd ones.
// Checkpoints store the counters in this order.
export const COUNTERS_PER_PARITY: u32 = 2;
export const COUNTERS_BY_PARITY: u32 = 2 * COUNTERS_PER_PARITY;
export const LAST_HEAP_COUNTER: u32 = 1;

// @inline
function increment(counter: usize): void {
  store<u64>(counter, load<u64>(counter) + 1);
}

function countEachOf<T>(values: usize, count: u32, counters: usize, weightedSum: usize): u64 {
  let total: u64 = 0;
  let weighted: u64 = 0;
  // Walking down, the running total is added once for each lower index.
  for (let at = values + count * sizeof<T>(); at !== values; ) {
    at -= sizeof<T>();
    const value = <u32>load<T>(at);
    increment(counters + value * COUNTER_BYTES);
    weighted += total;
    total += value;
  }
  store<u64>(weightedSum, weighted);
  return total;
}

/** Each value has one counter. */
export function countEach(values: usize, count: u32, width: u32, counters: usize, weightedSum: usize): u64 {
  if (width === 1) return countEachOf<u8>(values, count, counters, weightedSum);
  if (width === 2) return countEachOf<u16>(values, count, counters, weightedSum);
  return countEachOf<u32>(values, count, counters, weightedSum);
}

function countByParityOf<T>(values: usize, count: u32, firstHeap: u64, counters: usize, weightedSum: usize): u64 {
  let total: u64 = 0;
  let totals: u64 = 0;
  let heap = firstHeap;
  // It walks up, so that the last heap stored is the largest.
  for (let at = values; at < values + count * sizeof<T>(); at += sizeof<T>(), heap++) {
    const value = <u32>load<T>(at);
    const ofValue = counters + value * (COUNTERS_BY_PARITY * COUNTER_BYTES);
    const counter = ofValue + (<u32>heap & 1) * (COUNTERS_PER_PARITY * COUNTER_BYTES);
    increment(counter);
    store<u64>(counter, heap, LAST_HEAP_COUNTER * COUNTER_BYTES);
    total += value;
    totals += total;
  }
  store<u64>(weightedSum, total * count - totals);
  return total;
}

/** Each value has COUNTERS_BY_PARITY counters. */
export function countByParity(
  values: usize,
  count: u32,
  width: u32,
  firstHeap: f64,
  counters: usize,
  weightedSum: usize,
): u64 {
  if (width === 1) return countByParityOf<u8>(values, count, <u64>firstHeap, counters, weightedSum);
  if (width === 2) return countByParityOf<u16>(values, count, <u64>firstHeap, counters, weightedSum);
  return countByParityOf<u32>(values, count, <u64>firstHeap, counters, weightedSum);
}
