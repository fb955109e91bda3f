// Vector operations on bitsets of values or ranks. A chunk is one byte of such a set.

/**
 * XORs every member of a set by `width`, which is 1, 2 or 4. `lower` marks the members of a chunk that lack that bit.
 */
// @inline
export function swapBits(set: v128, width: i32, lower: v128): v128 {
  return v128.or(i16x8.shl(v128.and(set, lower), width), v128.and(i16x8.shr_u(set, width), lower));
}

/** The least member that each of 16 chunks lacks, or 8 if it is full. */
// @inline
export function leastAbsent(chunks: v128): v128 {
  return i8x16.popcnt(v128.andnot(chunks, i8x16.sub(chunks, i8x16.splat(-1))));
}

/** Adds the members of one set to another. `bytes` is a multiple of 16. */
// @inline
export function addSet(target: usize, source: usize, bytes: u32): void {
  for (let at: u32 = 0; at < bytes; at += 16) {
    v128.store(target + at, v128.or(v128.load(target + at), v128.load(source + at)));
  }
}
