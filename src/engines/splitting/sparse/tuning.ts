// The tuning constants of guess and prove; those that only the kernels read are in assembly/splitting/sparse/tuning.ts.
// None can change a value. Where no evidence is given, the figure was not measured against others.

/** Each late rare heap has room for its partners in a run this long. Less admits more heaps, in shorter runs. */
export const LEAST_COPIED_RUN: number = 256;

// Threads.

/**
 * The shared parts of the far tier begin this far back, at most half of SET_RING. Further lets more steps be summed at
 * once, but leaves more rare heaps to the serial part.
 */
export const SHARED_DISTANCE: number = 512;
/** The far tier has a shared part for this many threads: while a step is guessed, a part can be at the next three. */
export const THREADS_PER_PART: number = 2;
/** But a part has at least this much work, in rare heaps times chunks. Less would not repay passing its sets on. */
export const LEAST_PART_WORK: number = 1000;

// When to guess.

/** Guessing starts once this many of the newest rare heaps lie, on average, a failed guess's cost apart. */
export const RECENT_RARE_HEAPS: number = 4;
/** A failed guess costs about as much as this many heaps done directly. */
export const FAILED_GUESS_HEAPS: number = 128;
/** Or this many for each rare heap, since the next run lists them all again. That cost 0.007 a third of its time. */
export const FAILED_GUESS_HEAPS_PER_RARE: number = 1 / 16;
/**
 * Hints take longer to learn the more a guess costs, and are learnt again as a short table grows. So guessing waits for
 * this many heaps for each cycle of a guess.
 */
export const HEAPS_PER_GUESS_CYCLE: number = 64;
/**
 * Guessing also needs this share of heaps to have one of the TOP_RANKS most frequent ranks. With less, drafts were
 * faster to 2^20 on seven of nine games. A long job tries guessing anyway, since only that lets the table slide.
 */
export const LEAST_TOP_SHARE = { shortJob: 0.44, longJob: 0.2 } as const;
export const TOP_RANKS: number = 32;
export const SHORT_JOB_HEAPS: number = 2 ** 23;

// The guess.

/** The recent values from which chunks, rings and planes are chosen. More give steadier shares, but older ones. */
export const SAMPLE_HEAPS: number = 8192;
/** They are chosen again when the table has grown by a factor: while no run has used them, early on, and later. */
export const GROWTH_FOR_NEW_SAMPLE = { unused: 2, early: 8, late: 64 } as const;
/** By this heap the shares have mostly settled. */
export const LATE_SAMPLE_HEAPS: number = 2 ** 17;
/** Rough cycles for one heap, from counts of instructions. They decide the method, the chunks and the rings. */
export const GUESS_CYCLES = {
  /** A guess by marks, and each of its splits. */
  marks: 100,
  markOfRareHeap: 2,
  /** The near tier, and the mex and the join for each chunk. */
  lanes: 12,
  chunkOfTake: 0.2,
  /** Decoding one rare heap: for each band, and for each four. */
  decodedBand: 0.12,
  decodedPass: 0.35,
  /** Filling a ring; summing a chunk, and each rare heap in it. */
  ring: 0.3,
  summedChunk: 1.2,
  ringOfRareHeap: 0.08,
  /** What a stray costs for each rare heap, and for each step that it stays within reach. */
  strayOfRareHeap: 6,
  strayOfStep: 10,
  /** A screened part: the check of each rare heap, and each chunk's candidates. */
  checkOfRareHeap: 0.33,
  screenedChunk: 1.5,
  /**
   * A chunk of the compiled guess, and each rare heap in it; and the guesses by marks after a heap beyond its chunks.
   */
  compiledChunk: 4,
  compiledRareHeap: 0.06,
  heapsByMarks: 48,
} as const;
/** More chunks leave fewer heaps to the guess by marks, and take more of the cache. */
export const MOST_CHUNKS: number = 64;
/** Longer rings serve larger rare heaps, but fall out of the cache. */
export const LONGEST_RING: number = 2 ** 18;
/** The most of the job's memory that the rings may take, and also their lists. */
export const RING_MEMORY_SHARE: number = 1 / 16;

// The screened far tier.

/**
 * A batch of terms is chosen by every `stride`th of the last `span` heaps. After the `most` batches, the guesses by
 * marks are taken to have another cause.
 */
export const SCREEN_BATCH = { span: 2 ** 14, firstStride: 7, stride: 17, most: 32 } as const;
/** A rank needs about this many terms, and more for each other rank: a fit to seven games with 33 to 138 ranks. */
export const TERMS_FOR_RANK = { least: 20, ofRank: 1 / 3 } as const;
/** The share of heaps that may be left to the guess by marks. A smaller one needs more terms. */
export const SHARE_BEYOND_CANDIDATES: number = 0.015;
/** Choosing the terms is repaid only if this many heaps remain, and lasts only once as many are done. */
export const LEAST_SCREENED_JOB: number = 2 ** 17;
/** A screened tier is one part, and leaves more to the serial guess by marks, so it serves only so many threads. */
export const MOST_SCREENING_THREADS: number = 6;

// The compiled guess.

/** A program grows with the rare heaps, and its rings with the last of them. */
export const MOST_COMPILED_HEAPS: number = 256;
export const LAST_COMPILED_HEAP: number = 2 ** 16;
/**
 * A job is compiled once it has done this many heaps, if this many remain. Fewer would not repay the compiler's time.
 */
export const LEAST_COMPILED_LENGTH: number = 2 ** 16;
export const LEAST_COMPILED_JOB: number = 2 ** 21;
/** More slots in a call save calls; fewer show the guesses to the provers sooner. */
export const COMPILED_SLOTS_PER_CALL: number = 2 ** 13;
/** Where this many rounds must settle all 16 heaps, they are all made, which saves a branch that is hard to predict. */
export const MOST_FIXED_ROUNDS: number = 4;
/** A sum is stored after this many vectors, so that V8 has registers for them. */
export const VECTORS_AT_ONCE: number = 8;

// The proof.

/** A longer piece spreads the cost of a call and of filling its planes, and more of it is lost when a guess fails. */
export const LEAST_PIECE: number = 128;
/** At the end of a run, threads also wait for the last piece. */
export const LARGEST_PIECE = { fewThreads: 2 ** 16, manyThreads: 2 ** 14 } as const;
/** A run with late rare heaps copies this many partners of each at most. More are wasted if a guess fails. */
export const LONGEST_COPIED_RUN: number = 2 ** 16;
/** More planes turn more witnesses into hints, but each must be filled for every block. */
export const MOST_PLANES: number = 24;
/**
 * The share of heaps whose ranks get a plane. Where rare heaps are many, values follow a pattern with little variety at
 * each place, so some heaps have no witness with one of the most frequent ranks.
 */
export const SHARE_IN_PLANES = { least: 0.4, ofRareHeap: 0.002, most: 0.95 } as const;
/**
 * How far back a hint may look: `factor` times as far as the stretch that holds this share of the rare heaps. Small
 * parts in that stretch make poor hints: with a range of 9,000 for 18,000, the proof of Officers took almost three
 * times as long. But a long range spreads the hints over more of the cache, which cost other games up to a sixth.
 */
export const HINT_RANGE = { least: 8192, most: 2 ** 16, shareOfRareHeaps: 0.8, factor: 2.5 } as const;
/** And the planes should fit the second cache. */
export const PLANES_BYTES: number = 2 ** 19;
