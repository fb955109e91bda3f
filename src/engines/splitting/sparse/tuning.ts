// The tuning constants of guess and prove; those that only the kernels read are in assembly/splitting/sparse/tuning.ts.
// None can change a value. Where no evidence is given, the figure was not measured against others.

/** Each late rare heap has room for its partners in a run this long. Less admits more heaps, in shorter runs. */
export const LEAST_COPIED_RUN: number = 256;

// Threads.

/**
 * A far tier with less work than this, in rare heaps times chunks, stays with the guessing thread. Sharing it pushes
 * most of its rare heaps into the slower middle tier.
 */
export const LEAST_SHARED_FAR_WORK: number = 1000;
/**
 * The further back a shared far tier begins, the more threads can be at it, and the more is left to the serial part.
 */
export const FAR_STEPS_PER_THREAD: number = 2;

// When to guess.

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
