// The kernel's constants that change speed and never a value. The host's are in src/engines/subtraction/tuning.ts.
// Each follows from the trade-off beside it: none was measured against other values.

/** Heaps that the sieve marks at a time, a byte each. More share a move's lookups; 32 kB is a common L1 data cache. */
export const SEGMENT_HEAPS: u32 = 32768;
/** The sieve indexes its cold heaps by buckets of this many heaps. Fewer waste fewer marks, and enlarge the index. */
export const BUCKET_HEAPS: u32 = 512;
/**
 * Moves whose cold heaps the sieve looks up together. More overlap more cache misses, and take more of the L1 cache.
 */
export const SIEVE_CHUNK_MOVES: u32 = 32;

/**
 * Moves scattered over a whole tile before the next ones: as many as keep their options in the L2 cache and the TLB.
 */
export const SCATTER_CHUNK_MOVES: usize = 256;
/**
 * The listed scatter's buffer, 64 bytes a move. A longer one is refilled less often, and competes with the rows for L1.
 */
export const OFFSET_LIST_BYTES: usize = 2048;

/**
 * Heaps that the move bitset lists for each value and residue. More fall back to gathering less often, and try longer.
 */
export const HEAP_LIST_LENGTH: u32 = 1039;

/** Polls before the calling thread stops waiting for helpers and returns. More make fewer calls, and delay a cancel. */
export const IDLE_SPINS: i32 = 20000;
