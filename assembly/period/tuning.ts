// The kernel's thresholds. No figures were recorded for them.

/** Bytes are fingerprinted in four runs at once from this length on. Fewer do not pay for joining the quarters. */
export const LEAST_QUARTERED_BYTES: usize = 1024;

/** A small subtraction game is filled by vectors from this least move on. Below it, too few lanes are right to pay. */
export const LEAST_VECTOR_MOVE: u32 = 3;

/**
 * Bytes that its search may compare for each heap before it counts as quadratic, and leaves the game to the general
 * search. More would keep more games here, and waste more on those that leave.
 */
export const COMPARED_BYTES_PER_HEAP: u32 = 64;
