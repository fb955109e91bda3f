// The kernels' tuning constants; those of the host are in src/engines/splitting/tuning.ts. None can change a value.
// Where no evidence is given, the figure was not measured against others.

/** The direct method marks at least this many parts after each search. More saves searches, but may be wasted. */
export const LEAST_MARKED_PARTS: u32 = 32;
/** A search tries this many parts for each take in its first round. Fewer change take sooner, with more overhead. */
export const FIRST_SEARCH_PARTS: u32 = 128;
/** Idle calls before a helper sleeps. On a busy machine, spinning without end made two threads slower than one. */
export const HELPER_SPINS: u32 = 500;
/** A longer sleep frees the core for longer, and finds new work later. */
export const HELPER_SLEEP_NANOSECONDS: i64 = 20_000;
