// A vector operation on bitsets of values or ranks. A chunk is one byte of such a set.

/**
 * XORs every member of a set by `width`, which is 1, 2 or 4. `lower` marks the members of a chunk that lack that bit.
 */
// @inline
export function swapBits(set: v128, width: i32, lower: v128): v128 {
  return v128.or(i16x8.shl(v128.and(set, lower), width), v128.and(i16x8.shr_u(set, width), lower));
}
