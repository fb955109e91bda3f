// The kernels' tuning constants; those of the host are in src/engines/splitting/tuning.ts. None can change a value.
// Where no evidence is given, the figure was not measured against others.

/** The direct method marks at least this many parts after each search. More saves searches, but may be wasted. */
export const LEAST_MARKED_PARTS: u32 = 32;
/** A search tries this many parts for each take in its first round. Fewer change take sooner, with more overhead. */
export const FIRST_SEARCH_PARTS: u32 = 128;
/** Steps guessed in one call. More save calls and locking; fewer show the guesses to other threads sooner. */
export const STEPS_PER_CALL: u32 = 16;
/** With this many rare heaps a step is slow, so a call guesses only one. */
export const MANY_RARE_HEAPS: u32 = 4096;
/** A proof returns to the host after this many values have needed searches, so that a cancel does not wait long. */
export const SEARCHES_PER_CALL: u32 = 4;
/**
 * Room for the hints of one value, at 4 bytes each. More leave fewer heaps to search, but cost memory on each thread.
 */
export const HINT_LIST_BYTES: u32 = 2048;
/** Hints tried between two checks for whether any heap is left. More save checks, and waste more of the last round. */
export const HINTS_PER_ROUND: u32 = 8;
/** Witnesses that a search passes over in the hope of one that makes a hint. Each costs a further search. */
export const HINT_RETRIES: u32 = 3;
/** Idle calls before a helper sleeps. On a busy machine, spinning without end made two threads slower than one. */
export const HELPER_SPINS: u32 = 500;
/** A longer sleep frees the core for longer, and finds new work later. */
export const HELPER_SLEEP_NANOSECONDS: i64 = 20_000;
