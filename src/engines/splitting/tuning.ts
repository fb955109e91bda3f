// The engine's tuning constants; those that only the kernels read are in assembly/splitting/tuning.ts. They trade
// speed against memory or latency, and none can change a value. Where no evidence is given, the figure was not measured
// against others.

// Blocks. A longer one saves calls, and makes progress and cancellation wait.

export const LARGEST_TABLE_BLOCK: number = 2 ** 16;
export const LARGEST_UNSPLIT_BLOCK: number = 2 ** 14;
export const LARGEST_PAIR_SET_BLOCK: number = 256;
/** The first blocks of the direct method and of pair sets. A consumer that stops early has paid for this many heaps. */
export const FIRST_BLOCK: number = 64;
export const BLOCK_MS: number = 8;
/** The time for a heap, for each counter in it and each take that splits, until a block has been timed. */
export const FIRST_PART_MS: number = 1e-6;
/** Values read from the archive at once. More save reads, and more may be read after the answer is known. */
export const ARCHIVE_READ: number = 2 ** 16;
/** An archive that can be recalled is dropped after so many heaps without a use. More take more disk, and fewer replays. */
export const IDLE_ARCHIVE_HEAPS: number = 2 ** 28;

// The table. Growing it costs a pass over all its values, and room that is not used costs the time to clear it.

export const FIRST_CAPACITY: number = 2 ** 12;
/** The table grows by this factor up to SLIDING_CAPACITY, and doubles after it. */
export const EARLY_GROWTH: number = 32;
/** The table may grow to this, however little memory the job has. */
export const LEAST_FULL_CAPACITY: number = 2 ** 13;
/**
 * A sparse game slides at this capacity, if its head then holds every rare heap. A witness beyond the head costs a
 * replay and a spill file. Officers has one near 650,000, for heap 14,309,759, which a head of 2^20 holds.
 */
export const SLIDING_CAPACITY: number = 2 ** 22;
/** Memory kept back from the table for the kernels' scratch; a quarter of the job's at most. */
export const SCRATCH_BYTES: number = 2 ** 23;
/** The largest share of heaps that may be rare and still be listed. Past it, visiting them saves little. */
export const RARE_SHARE: number = 1 / 8;
/** The least room for copies of late rare heaps' partners. More lets a sliding table follow more such heaps. */
export const LEAST_COPY_SLOTS: number = 2 ** 17;

// The mask. Choosing it again costs a transform, and a pass over the table if it changes.

export const HEAPS_BEFORE_MASK: number = 128;
/** It is chosen again when the rare heaps have grown by this factor. */
export const RARE_GROWTH_FOR_NEW_MASK: number = 33 / 32;

// Threads.

/** A shorter table is done before a worker could start. */
export const LEAST_HEAPS_FOR_THREADS: number = 2 ** 12;
/** Helpers start after this long, if twice as long remains. A shorter job would not repay their start. */
export const SOLO_MS: number = 25;
/** Past this, the serial share leaves nothing to gain. */
export const MOST_THREADS: number = 32;
/**
 * Idle calls before the calling thread sleeps. On a busy machine, endless spinning made two threads slower than one.
 */
export const SPINS: number = 200;
/** A longer sleep frees the core for longer, and finds new work later. */
export const SLEEP_MS: number = 0.02;
/** Groups of drafts differ in cost, so threads must run ahead of a slow one; but each adds to the serial part. */
export const GROUPS_PER_THREAD: number = 2;
/** A larger batch of pair sets spreads the wait for its last total, and adds to the serial part. */
export const BATCH_TOTALS_PER_THREAD: number = 16;
/** So a batch is also at most this share of the totals before it. */
export const LARGEST_BATCH_SHARE: number = 1 / 64;

// Drafts.

/** More threads than this list the parts less often, which adds work but shortens the serial part. */
export const FEW_THREADS: number = 4;
/** The parts are listed again each time that the table has grown by this share, or by LEAST_HEAPS_PER_LIST. */
export const GROWTH_PER_LIST = { fewThreads: 1 / 128, manyThreads: 1 / 64 } as const;
export const LEAST_HEAPS_PER_LIST: number = 256;
/** A heap is listed once it has saved this many marks for each heap between two listings. */
export const SAVING_TO_LIST: number = 3;
/** At most this share of heaps is listed. Marking a half of them would cost as much as marking every split. */
export const LISTED_SHARE: number = 1 / 4;
/** All rare heaps are marked if they are at most this share for each take that splits. That saves most rounds. */
export const MARKED_RARE_SHARE: number = 1 / 12;

// The choice of method.

/** Pair sets serve a code with this many takes that split: marking a total costs about as much as so many searches. */
export const LEAST_TAKES_FOR_PAIR_SETS: number = 12;
/** Drafts take over from the direct method at this heap. */
export const LEAST_HEAPS_FOR_DRAFTS: number = 4096;
/**
 * Guessing or drafts may lose this much to the other before they give way: the other's time for this share of the
 * table, and at least so long. Less would leave no time to compile, or to learn hints and parts: those of
 * Officers take about 100 ms.
 */
export const LOSS_TO_GIVE_WAY = { shareOfTable: 1 / 16, ms: 120 } as const;
/** A draft costs about as much as this many marks, besides those of the listed parts. */
export const DRAFT_MARKS: number = 1500;
/** The time for a mark, until drafts have been timed in a block of LEAST_TIMED_MS. A shorter one may defeat the clock. */
export const FIRST_MARK_MS: number = 5e-7;
export const LEAST_TIMED_MS: number = 2;
