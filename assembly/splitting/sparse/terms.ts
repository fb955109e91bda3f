// `farTerms` has a term for each rare heap that the rings serve, in the order of the rare list: the distance back to
// its partner, its rank, and a bit for each chunk of the sets to which a screened part adds it (see screen.ts); all
// u32.

export const TERM_BYTES: u32 = 12;

// @inline
export function termOf(terms: usize, index: u32): usize {
  return terms + index * TERM_BYTES;
}

// @inline
export function distanceOf(term: usize): u32 {
  return load<u32>(term);
}

// @inline
export function rankOfTerm(term: usize): u32 {
  return load<u32>(term, 4);
}

// @inline
export function isAddedTo(term: usize, chunk: u32): bool {
  return ((load<u32>(term, 8) >> chunk) & 1) !== 0;
}

// @inline
export function addToChunks(term: usize, chunks: u32): void {
  store<u32>(term, load<u32>(term, 8) | chunks, 8);
}
