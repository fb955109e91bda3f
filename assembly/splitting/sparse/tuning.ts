// The tuning constants of guess and prove. None can change a value.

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
