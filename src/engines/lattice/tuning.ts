// The lattice engine's thresholds and sizes; those that the kernel needs are in assembly/lattice/tuning.ts. None of
// them changes a value. They are estimates, unless they give a measurement.

// Lines or vectors (strip-moves.ts).

/** A ray with fewer moves than this is cheaper as vectors. */
export const LEAST_MOVES_FOR_LINES: number = 4;
/** A long step has many short lines. Past this many bytes of sets for each cell, a ray saves memory as vectors. */
export const MOST_LINE_BYTES_PER_CELL: number = 16;
/** Added to that allowance, so that memory decides nothing in a small box. */
export const FREE_LINE_BYTES: number = 2 ** 20;

// Which shapes strips take (index.ts, strip-moves.ts).

/** Each condition multiplies the classes of cells by four, and each class is solved by itself. */
export const MOST_CONDITIONS: number = 2;
/** More would admit more shapes, but a piece would be too long to wait for. */
export const MOST_STRIP_VECTORS: number = 1024;
/** Strips keep a set for every line, which in a thin box is far more than its cells. Past this, they are not used. */
export const MOST_STRIP_BYTES_PER_CELL: number = 32;
/** Added to that allowance, so that memory decides nothing in a small box. */
export const FREE_STRIP_BYTES: number = 2 ** 24;
/** Moves that strips record cell by cell. More would admit more shapes, but a piece would be too long to wait for. */
export const MOST_RECORDED_MOVES: number = 256;
/** A table with less work than this many of Wythoff's cells would be done before helpers paid for their start. */
export const LEAST_SHARED_CELLS: number = 2 ** 23;
/** So many vectors or recorded moves cost about as much as the rest of a cell. */
export const MOVES_PER_CELL_COST: number = 5;
/** More open bands let a thread work ahead while another band is held up, and keep more rows in memory. */
export const OPEN_BANDS_PER_THREAD: number = 2;
/**
 * A band's rows where no values are kept. More fetch each line from memory less often, and leave fewer bands to share.
 * On a Zen 4, Wythoff's table to 16383 took 12% longer with 64, and 3% less with 512.
 */
export const COUNTED_BAND_ROWS: number = 256;
/** In a thinner box many tiles cross an edge, and counting those cell by cell is slower than reading the rows. */
export const LEAST_COUNTED_SIDE: number = 100;
/** Whole slabs are written to ahead of their use if one side of the box is at most this many times the other. */
export const MOST_TOUCHED_ASPECT: number = 1.5;

// Cold pairs (pairs.ts).

/** Spare differences in the ring buffer, at 8 bytes each. A pair that lies further ahead hands over to the rows. */
export const SPARE_DIFFERENCES: number = 1024;
/** For `nimber explain`, with a diagonal of thickness 1. */
export const NANOSECONDS_PER_PAIR_ROW: number = 6;

// The work between two returns to the caller. More spreads the cost of a return; less makes cancellation and progress
// prompter, and keeps a block in the cache until it is read.

export const BLOCK_CELLS: number = 2 ** 15;
export const PAIR_ROWS_PER_BATCH: number = 2 ** 13;
/** A step is about one move or one vector of a set. */
export const KERNEL_STEPS_PER_YIELD: number = 2 ** 21;
/** Calls of a game's `whenEachHeap`. */
export const CONDITIONS_PER_YIELD: number = 4096;
