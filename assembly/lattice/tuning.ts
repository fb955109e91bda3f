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
