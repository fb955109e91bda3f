// The search's thresholds and sizes. None of them changes a value. They are estimates: other settings were not
// measured.

/** Of a bucket's 12 slots, on average, before the table doubles. Fuller buckets save memory but overflow more often. */
export const ENTRIES_PER_BUCKET: number = 10;
/** The first size of each region, a power of two. Small suits the many tiny searches; large ones soon outgrow it. */
export const FIRST_REGION_BYTES: number = 2048;
/** Room for entries grows by a sixteenth of the memory in use, up to this. More saves allocations but wastes room. */
export const MOST_ENTRY_REGION_BYTES: number = 2 ** 24;

/**
 * A generator of moves is suspended after this many options, or parts of sums. More saves calls of the kernel; fewer
 * keeps a deep search of wide positions small, and reaches a cold option sooner.
 */
export const OPTIONS_PER_BATCH: number = 128;
export const PARTS_PER_BATCH: number = 64 * OPTIONS_PER_BATCH;
/** What a suspended generator is charged against the memory limit, since its true size cannot be known. */
export const GENERATOR_BYTES: number = 1024;

/** Between two looks at the clock. More saves the looks; less makes cancellation prompter. */
export const STEPS_PER_YIELD: number = 4096;
export const COPIED_BYTES_PER_YIELD: number = 2 ** 18;

/** A table's blocks start small, for a caller that stops early, and double while quick, to spread their cost. */
export const FIRST_BLOCK_LENGTH: number = 16;
export const MOST_BLOCK_LENGTH: number = 1024;
/** Blocks halve when they take longer than this, so that progress shows. */
export const BLOCK_MS: number = 50;
