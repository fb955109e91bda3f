// The engine's tuning constants; those that only the kernels read are in assembly/splitting/tuning.ts. They trade
// speed against memory or latency, and none can change a value. Where no evidence is given, the figure was not measured
// against others.

// Blocks. A longer one saves calls, and makes progress and cancellation wait.

export const LARGEST_TABLE_BLOCK: number = 2 ** 16;
export const LARGEST_UNSPLIT_BLOCK: number = 2 ** 14;
export const LARGEST_PAIR_SET_BLOCK: number = 256;
/** The first blocks of the direct method and of pair sets. A consumer that stops early has paid for this many heaps. */
export const FIRST_BLOCK: number = 64;
export const DIRECT_BLOCK_MS: number = 8;
/** The time for a heap, for each counter in it and each take that splits, until a block has been timed. */
export const FIRST_PART_MS: number = 1e-6;
/** Values read from the archive at once. More save reads, and more may be read after the answer is known. */
export const ARCHIVE_READ: number = 2 ** 16;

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
/** Each late rare heap has room for its partners in a run this long. Less admits more heaps, in shorter runs. */
export const LEAST_COPIED_RUN: number = 256;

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
/** The direct method does not hand a cheaper heap to another thread. */
export const LEAST_SHARED_HEAP_MS: number = 0.002;
/** Heaps differ widely in cost, so threads must run ahead of a slow one; but each draft adds to the serial part. */
export const DRAFTS_PER_THREAD: number = 8;
/**
 * A far tier with less work than this, in rare heaps times chunks, stays with the guessing thread. Sharing it pushes
 * most of its rare heaps into the slower middle tier.
 */
export const LEAST_SHARED_FAR_WORK: number = 1000;
/**
 * The further back a shared far tier begins, the more threads can be at it, and the more is left to the serial part.
 */
export const FAR_STEPS_PER_THREAD: number = 2;

// The choice of method.

/** Pair sets serve a code with this many takes that split: marking a total costs about as much as so many searches. */
export const LEAST_TAKES_FOR_PAIR_SETS: number = 12;
/** Guessing starts once this many of the newest rare heaps lie, on average, a failed guess's cost apart. */
export const RECENT_RARE_HEAPS: number = 4;
/** A failed guess costs about as much as this many heaps done directly. */
export const FAILED_GUESS_HEAPS: number = 128;
/** Or this many for each rare heap, since the next run lists them all again. That cost 0.007 a third of its time. */
export const FAILED_GUESS_HEAPS_PER_RARE: number = 1 / 16;
/**
 * Guessing also needs this share of heaps to have a value with a plane. With less, hints take longer to learn than a
 * short job repays; with less still, even full lists leave most of the work to searches. The planes of 0.564 hold an
 * eighth of its heaps, and its proofs took twice the direct method's time.
 */
export const LEAST_SHARE_IN_PLANES = { shortJob: 0.38, longJob: 0.2 } as const;
export const SHORT_JOB_HEAPS: number = 2 ** 17;

// The guess.

/** The recent values from which chunks and planes are chosen. More give steadier shares, but older ones. */
export const SAMPLE_HEAPS: number = 8192;
/** They are chosen again when the table has grown by this factor, which discards the hints. */
export const GROWTH_FOR_NEW_SAMPLE: number = 8;
/** Rough cycles for one heap. They decide how many chunks the sets hold. */
export const GUESS_CYCLES = { chunkOfRareHeap: 0.05, chunk: 2, word: 30, markOfRareHeap: 2.5, marks: 100 } as const;
/** More chunks leave fewer heaps to the guess by marks, and take more of the cache. */
export const MOST_CHUNKS: number = 64;
/** Fewer far heaps do not repay the filling of the rings. */
export const LEAST_HEAPS_FOR_RINGS: number = 48;
/** Some rare heaps are not far, so a far tier is set up only for half as many again. */
export const LEAST_HEAPS_FOR_FAR_TIER: number = 1.5 * LEAST_HEAPS_FOR_RINGS;
/** Longer rings serve larger rare heaps, but fall out of the cache. */
export const LONGEST_RING: number = 2 ** 18;
/** The most of the job's memory that the rings may take. */
export const RING_MEMORY_SHARE: number = 1 / 16;

// The proof.

/** A longer piece spreads the cost of filling its planes, and more of it is lost when a guess fails. */
export const LEAST_PIECE: number = 128;
export const LARGEST_PIECE: number = 2 ** 14;
/** A run with late rare heaps copies this many partners of each at most. More are wasted if a guess fails. */
export const LONGEST_COPIED_RUN: number = 4 * LARGEST_PIECE;
/** More planes turn more witnesses into hints, but each must be filled for every block. */
export const MOST_PLANES: number = 32;
/** So a value gets none unless it is this frequent, against the most frequent one. */
export const LEAST_PLANE_FREQUENCY: number = 1 / 16;
/** How far back a hint may look. Further offers more hints, and lengthens the planes that each piece fills first. */
export const LONGEST_HINT_RANGE: number = 2 ** 14;
export const HINT_RANGE_PER_VALUE: number = 64;
