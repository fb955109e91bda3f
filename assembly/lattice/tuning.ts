// The constants that the kernel needs; src/engines/lattice/tuning.ts has the rest. No other values were measured.

/**
 * Where rows are kept; a multiple of 16. Taller bands hand over between threads less often, but hold more rows in
 * memory at once.
 */
export const BAND_ROWS: i32 = 64;

/** A multiple of 16. Longer pieces need fewer atomics, but at most N / PIECE_SUMS threads can work on a table to N. */
export const PIECE_SUMS: i32 = 512;

/** The rays that a thread's scratch has room for. Each costs a load for every slab. */
export const MOST_RAYS: i32 = 16;

/**
 * Slabs that queen.ts lists beyond the previous tile's last. With more a list is seldom extended, but more is listed in
 * vain.
 */
export const LISTED_AHEAD: u32 = 8;

/** Unused slabs that pages.ts keeps written to. More cover a longer leap of the values, and may never be needed. */
export const TOUCHED_AHEAD: i32 = 16;
/** The same, for a thread that finds no piece ready, and so can spare the others that work. */
export const TOUCHED_WHEN_IDLE: i32 = 128;
