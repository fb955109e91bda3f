// Karp-Rabin fingerprints. That of x[0..n) is the sum of x[i] * 256^(i-n) modulo a prime.
//
// The prime is MULTIPLIER * 2^32 - 1, as in Marsaglia's multiply-with-carry generator: dividing by 2^32 is then one
// multiplication and no reduction, so four one-byte values cost one multiplication. Residues stay below 2 * PRIME,
// and are reduced only where they are stored or compared. Checkpoints hold fingerprints, so the function cannot change.
import { LEAST_QUARTERED_BYTES } from "./tuning";

export const FINGERPRINT_BYTES: u32 = 8;
const MULTIPLIER: u64 = 1073740155;
const PRIME: u64 = (MULTIPLIER << 32) - 1;

/** residue / 2^32, modulo the prime. */
// @inline
function dividedByWord(residue: u64): u64 {
  return MULTIPLIER * (residue & 0xffffffff) + (residue >> 32);
}

// @inline
export function reduced(residue: u64): u64 {
  return residue >= PRIME ? residue - PRIME : residue;
}

/** One more value. Wide ones are scrambled, or 256 followed by 0 would count the same as 0 followed by 1. */
// @inline
export function appended(fingerprint: u64, value: u32): u64 {
  const scrambled = value * 0x9e3779b1;
  const sum = fingerprint + <u64>(value < 256 ? value : scrambled ^ (scrambled >> 15));
  return (MULTIPLIER << 24) * (sum & 255) + (sum >> 8);
}

/** Montgomery's product, a * b / 2^64, of reduced residues. */
// @inline
export function times(a: u64, b: u64): u64 {
  const crossed = (a >> 32) * (b & 0xffffffff) + (a & 0xffffffff) * (b >> 32);
  return reduced((a >> 32) * (b >> 32) + dividedByWord(crossed + dividedByWord((a & 0xffffffff) * (b & 0xffffffff))));
}

/** The factor, for `times`, by which `length` more values scale a fingerprint. */
export function weightOf(length: u64): u64 {
  let weight = (0 - PRIME) % PRIME;
  let square: u64 = 1 << 56;
  for (let rest = length; rest > 0; rest >>= 1) {
    if (rest & 1) weight = times(weight, square);
    square = times(square, square);
  }
  return weight;
}

/** The fingerprint of the values that lie between two prefixes. `weight` is `weightOf` their number. */
// @inline
export function between(shorter: u64, longer: u64, weight: u64): u64 {
  return reduced(longer + PRIME - times(shorter, weight));
}

/** The fingerprint of one run of values followed by another, which has `length` of them. */
export function joined(first: u64, second: u64, length: f64): u64 {
  return reduced(times(first, weightOf(<u64>length)) + second);
}

/** Four runs of `quarter` bytes side by side, since within one run each multiplication waits for the one before. */
// @inline
function extendedInQuarters(start: u64, from: usize, quarter: usize): u64 {
  let first = start;
  let second: u64 = 0;
  let third: u64 = 0;
  let fourth: u64 = 0;
  for (let at = from; at < from + quarter; at += 4) {
    first = dividedByWord(first + <u64>load<u32>(at));
    second = dividedByWord(second + <u64>load<u32>(at + quarter));
    third = dividedByWord(third + <u64>load<u32>(at + 2 * quarter));
    fourth = dividedByWord(fourth + <u64>load<u32>(at + 3 * quarter));
  }
  const weight = weightOf(quarter);
  second = reduced(reduced(second) + times(reduced(first), weight));
  third = reduced(reduced(third) + times(second, weight));
  return reduced(fourth) + times(third, weight);
}

function extended(start: u64, from: usize, to: usize, width: u32): u64 {
  let fingerprint = start;
  let at = from;
  if (width === 1) {
    if (to - from >= LEAST_QUARTERED_BYTES) {
      const quarter = ((to - from) >> 4) << 2;
      fingerprint = extendedInQuarters(fingerprint, from, quarter);
      at += 4 * quarter;
    }
    for (; at + 4 <= to; at += 4) fingerprint = dividedByWord(fingerprint + <u64>load<u32>(at));
    for (; at < to; at++) fingerprint = appended(fingerprint, load<u8>(at));
  } else {
    for (; at < to; at += width) fingerprint = appended(fingerprint, width === 2 ? <u32>load<u16>(at) : load<u32>(at));
  }
  return reduced(fingerprint);
}

/**
 * Extends a fingerprint by `count` values of `width` bytes. It also writes to `prefixes` the fingerprint after the
 * first `lead` of them, and after every `stride` more.
 */
export function extend(
  start: u64,
  values: usize,
  width: u32,
  count: u32,
  lead: u32,
  stride: u32,
  prefixes: usize,
): u64 {
  let fingerprint = start;
  let done: u32 = 0;
  for (let next = lead, out = prefixes; next <= count; next += stride, out += FINGERPRINT_BYTES) {
    fingerprint = extended(fingerprint, values + done * width, values + next * width, width);
    store<u64>(out, fingerprint);
    done = next;
  }
  return extended(fingerprint, values + done * width, values + count * width, width);
}
