// The constants that change this engine's speed and never its values. The kernel's are in
// assembly/subtraction/tuning.ts. Each follows from the trade-off beside it: a measurement against other values is on
// record only where it says so.
import { SEGMENT_HEAPS } from "../../generated/subtraction.js";

// Blocks and tables

/** The first block. Blocks then double, so a consumer that stops early has paid little. */
export const FIRST_BLOCK_HEAPS: number = 256;
/**
 * The largest block. Larger ones take fewer calls, but should still be in the cache when the consumer reads them. On a
 * Zen 4, `stats` of five moves to 10^9 took 10% longer with 2^18, and 8% longer with 2^19.
 */
export const BLOCK_BYTES: number = 2 ** 20;
/** Processor cycles between chances to yield: some milliseconds. More take fewer calls, and delay a cancel. */
export const BLOCK_CYCLES: number = 2 ** 25;
/**
 * A table's first size, and an infinite set's least growth. More cost a short run more; growing restarts the method.
 */
export const FIRST_TABLE_HEAPS: number = 4096;
/** A short window gets room for a whole block, so that it seldom slides, if that is within this share of the memory. */
export const WINDOW_MEMORY_SHARE: number = 1 / 64;
/** What a whole table leaves free for the methods. Without room for tiles, the engine falls back on counting runs. */
export const RESERVED_SCRATCH_BYTES: number = 2 ** 23;
/** Numbers searched for moves, or heaps put on the move bitset's lists, between chances to yield. */
export const LISTED_PER_YIELD: number = 2 ** 22;
/** An infinite set's growth is estimated from its moves up to here. More estimate better, and slow every start. */
export const GROWTH_SAMPLE_LIMIT: number = 2 ** 16;

// The cost model: estimated processor cycles for one heap. The cheapest method is chosen.

export const CYCLES = {
  simdLoop: (moves: number, ceiling: number): number => 2 + (moves * ceiling) / 128,
  simdLoopOutcomes: (moves: number): number => 2 + moves / 32,
  gather: (moves: number, ceiling: number): number => 20 + (moves * Math.ceil(ceiling / 16)) / 8,
  gatherOutcomes: (moves: number): number => 40 + moves / 24,
  scatter: (moves: number): number => 20 + 1.5 * moves,
  runs: (runs: number): number => 16 * runs,
  /** To size a batch, once the cold heaps so far are known. */
  sieve: (moves: number, coldShare: number): number => 1 + moves * (30 / SEGMENT_HEAPS + 2 * coldShare),
  /** To decide on threads, before any cold heap is known. */
  sieveBeforeStart: 20,
};

// The generated SIMD loop

/** Its code grows with the moves, and so does the time to write and compile it. Larger sets go to tiles. */
export const SIMD_LOOP_MAX_MOVES = { values: 256, outcomes: 1024 };
/** Fewer heaps than this do not repay writing and compiling a loop. */
export const SIMD_LOOP_MIN_HEAPS: number = 2 ** 17;
/**
 * While a loop does not pay, the choice is made again after this share of the heaps so far. Each restarts the method.
 */
export const SIMD_LOOP_RETRY_SHARE: number = 1 / 8;
/** Shorter moves read registers, since a load would stall on stores in flight. More take more registers. */
export const REGISTER_HEAPS: number = 160;
/** Up to this many moves a step is so short that the loop is unrolled four times. With more it would only be longer. */
export const UNROLLED_MAX_MOVES: number = 16;

// Passes. The figures are for the squares, between heaps 4 and 16 million, on a Zen 4.

/** Each move reads the same values again a few thousand heaps later. Half as many gained less, and twice no more. */
export const PASS_HEAPS: number = 2 ** 15;
/** More drive each other's options out of the cache; fewer pack the rows more often. 256 lost 8%, and 128 lost 15%. */
export const PASS_MOVES: number = 512;
/** With fewer legal moves, a tile's options stay in the L2 cache anyway. */
export const PASSES_MIN_MOVES: number = 2048;
/** So they do if the longest move is shorter than this. */
export const PASSES_MIN_REACH: number = 2 ** 21;
/** No other work overlaps the serial part of a batch's tiles once its passes are done, so many threads would idle. */
export const PASSES_MAX_THREADS: number = 4;

// The move bitset

/** A set is dense when one number in this many is a move. In a sparser one, covering a tile takes too many heaps. */
export const DENSE_SPACING: number = 32;
/** With fewer moves, trying them all is cheap. */
export const BITSET_MIN_MOVES: number = 512;
/** The largest modulus tried; the primes want 30. Each residue costs a list for each value, and a pass on each tile. */
export const MAX_MODULUS: number = 32;
/** The residues are read from this many of the longest moves. Fewer could miss one, whose moves become exceptions. */
export const RESIDUE_SAMPLE_MOVES: number = 512;
/** Each exception is tried on every heap, without vectors. With more than this, residues are not used. */
export const MAX_EXCEPTIONS: number = 32;

// The sieve

/** With fewer moves many heaps are cold, and vectors over a table beat the sieve. */
export const SIEVE_MIN_MOVES: number = 100;
/** A longer run judges the number and density of its moves at this heap. */
export const SIEVE_JUDGED_AT_HEAP: number = 2 ** 24;
/** Threads idle at the end of a batch, so it lasts this many times BLOCK_CYCLES. More delay progress reports. */
export const SIEVE_BLOCKS_PER_BATCH: number = 4;
/** A batch's segments for each thread. More idle less, but room is kept for every heap of a batch to be cold. */
export const SIEVE_MAX_SEGMENTS_PER_THREAD: number = 64;
/** The share of the memory that this room may take, and that the threads' slots may take. */
export const SIEVE_MEMORY_SHARE: number = 1 / 8;
/** The lists grow by this factor, and by at least this many segments. More copy less often, and leave more unused. */
export const SIEVE_GROWTH = { factor: 1.25, segments: 8 };
/** The most heaps behind one batch of `cold`. More take fewer calls and a larger array. */
export const COLD_BATCH_HEAPS: number = 2 ** 22;

// Threads

/** With fewer moves, the serial part of a piece outweighs the part that can be shared. */
export const THREADED_MIN_MOVES: number = 128;
/** A shorter job would be over before the pool had started. */
export const THREADED_MIN_CYCLES: number = 3e8;
/** A run with no end may be closed at any time, so it starts helpers only after it has worked this long. */
export const ENDLESS_RUN_SOLO_MS: number = 50;
/** Each thread adds pieces under way, which makes more moves near and the serial part longer. */
export const MAX_THREADS: number = 64;
/** More let the other threads go on for longer while one is held up, and take more memory. */
export const SLOTS_PER_THREAD: number = 8;
