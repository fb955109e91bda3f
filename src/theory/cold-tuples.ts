// Counts the lists of values whose XOR is 0, from a histogram. The Walsh-Hadamard transform turns XOR of values into a
// product of counts, so the answer is the mean of the K-th powers of the transformed histogram.
import { modulo, powerOfTwoAbove } from "../numbers/integers.js";
import type { Job } from "../runtime/job.js";

const STEPS_PER_YIELD = 2 ** 16;

/** Exact, since no entry on the way passes the histogram's total, which is below 2^53. */
async function transformed(histogram: readonly number[], job: Job): Promise<Float64Array> {
  const entries = new Float64Array(powerOfTwoAbove(histogram.length - 1));
  entries.set(histogram);
  for (let half = 1; half < entries.length; half *= 2) {
    for (let low = 0, steps = 0; low < entries.length; low = (low + half + 1) & ~half) {
      const high = entries[low + half];
      entries[low + half] = entries[low] - high;
      entries[low] += high;
      if (++steps % STEPS_PER_YIELD === 0 && job.shouldYield) await job.yield();
    }
  }
  return entries;
}

function power(base: bigint, exponent: bigint, modulus: bigint | undefined): bigint {
  if (modulus === undefined && base * base > 1n) return base ** exponent;
  let result = 1n;
  for (const bit of exponent.toString(2)) {
    result *= bit === "1" ? result * base : result;
    if (modulus !== undefined) result %= modulus;
  }
  return result;
}

/** Of the lists of `length` heaps, in order and with repeats, where `histogram[v]` heaps have the value v. */
export async function countColdTuples(
  histogram: readonly number[],
  length: bigint,
  modulus: bigint | undefined,
  job: Job,
): Promise<bigint> {
  // Sorted, so that equal entries share one power.
  const entries = (await transformed(histogram, job)).sort();
  const size = BigInt(entries.length);
  // The mean's division cannot be done modulo an even number, so the sum keeps the bits that it will remove.
  const wider = modulus && modulus * size;
  let total = 0n;
  for (let first = 0, end = 0; first < entries.length; first = end) {
    while (end < entries.length && entries[end] === entries[first]) end++;
    total += BigInt(end - first) * power(BigInt(entries[first]), length, wider);
    if (job.shouldYield) await job.yield();
  }
  return (wider ? modulo(total, wider) : total) / size;
}
