// Vector operations on bitsets of values or ranks. A chunk is one byte of such a set, and a word is 8 chunks. The guess
// builds sets with one vector for each chunk of 16 heaps, and these functions transpose that to one word for each heap.

/**
 * XORs every member of a set by `width`, which is 1, 2 or 4. `lower` marks the members of a chunk that lack that bit.
 */
// @inline
export function swapBits(set: v128, width: i32, lower: v128): v128 {
  return v128.or(i16x8.shl(v128.and(set, lower), width), v128.and(i16x8.shr_u(set, width), lower));
}

// @inline
function put(at: usize, pair: v128, adds: bool): void {
  v128.store(at, adds ? v128.or(pair, v128.load(at)) : pair);
}

/** Turns four vectors of 8 u16, one for each quarter of a word, into a u64 for each of 8 heaps. `adds` ORs them in. */
// @inline
export function storeEightSets(at: usize, first: v128, second: v128, third: v128, fourth: v128, adds: bool): void {
  const lowerFront = v128.shuffle<u16>(first, second, 0, 8, 1, 9, 2, 10, 3, 11);
  const lowerBack = v128.shuffle<u16>(first, second, 4, 12, 5, 13, 6, 14, 7, 15);
  const upperFront = v128.shuffle<u16>(third, fourth, 0, 8, 1, 9, 2, 10, 3, 11);
  const upperBack = v128.shuffle<u16>(third, fourth, 4, 12, 5, 13, 6, 14, 7, 15);
  put(at, v128.shuffle<u32>(lowerFront, upperFront, 0, 4, 1, 5), adds);
  put(at + 16, v128.shuffle<u32>(lowerFront, upperFront, 2, 6, 3, 7), adds);
  put(at + 32, v128.shuffle<u32>(lowerBack, upperBack, 0, 4, 1, 5), adds);
  put(at + 48, v128.shuffle<u32>(lowerBack, upperBack, 2, 6, 3, 7), adds);
}

/** Two chunks as a u16, for the first 8 of 16 heaps. */
// @inline
export function zipFront(lower: v128, upper: v128): v128 {
  return v128.shuffle<u8>(lower, upper, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

/** The same for the last 8. */
// @inline
export function zipBack(lower: v128, upper: v128): v128 {
  return v128.shuffle<u8>(lower, upper, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}
