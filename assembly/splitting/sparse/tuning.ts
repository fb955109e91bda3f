// The tuning constants of guess and prove. None can change a value.

/** Steps guessed in one call. More save calls and locking; fewer show the guesses to other threads sooner. */
export const STEPS_PER_CALL: u32 = 16;
/** With this many rare heaps a step is slow, so a call guesses only one. */
export const MANY_RARE_HEAPS: u32 = 4096;
/** A proof returns to the host after this many values have needed searches, so that a cancel does not wait long. */
export const SEARCHES_PER_CALL: u32 = 4;
/**
 * Room for the hints of one rank, at 4 bytes each. More leave fewer heaps to search, but cost memory on each thread.
 */
export const HINT_LIST_BYTES: u32 = 4096;
/**
 * Between two checks for whether any heap is left come this many hints, and a share of the list. Longer rounds save
 * checks, and waste more of the last one.
 */
export const LEAST_ROUND: u32 = 6;
export const ROUNDS_PER_LIST: u32 = 32;
/** A list of hints is long enough when it leaves one heap of a block for every this many hints. */
export const HINTS_PER_SEARCH: u32 = 128;
/** A new hint is the best of this many witnesses. Each costs a search. */
export const WITNESSES_PER_HINT: u32 = 4;
/** A batch of the far tier reads about this much of the rings, which should fit the first cache. */
export const BATCH_BYTES: u32 = 24576;
/** But it has this many rare heaps, since each batch exchanges bits and adds to the sets. At least 32: see far.ts. */
export const LEAST_BATCH: u32 = 128;
/** A screened part reads less for each rare heap. */
export const LEAST_SCREENED_BATCH: u32 = 384;
