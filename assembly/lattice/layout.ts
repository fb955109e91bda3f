// The words and the memory of strips.ts and the files that serve it. x is the row, y the column, and x + y the sum.
//
//   strip  LANES consecutive rows, one to each byte lane of a vector
//   tile   LANES consecutive antidiagonals of one strip
//   band   `bandRows` consecutive rows: the strips that are given to one thread at a time
//   piece  PIECE_SUMS consecutive antidiagonals of one band
//   line   the cells that differ by multiples of a ray's step
//   group  LANES lines of one ray, with consecutive places (see below)
//   slab   eight consecutive Grundy values: 0 to 7, 8 to 15, ...
//   kind   which of the rays' conditions a heap passes, a bit for each
//   class  the cells whose row has one given kind and whose column has another; with no condition, all cells
//
// For each slab, each line of each ray has one byte: which of the eight values it holds. The bytes of one slab lie
// together, ray after ray. For a step (a, b), a line's phase is its sum mod (a + b), and among those of its phase the
// line through (x, y) has the place x - a * floor((x + y) / (a + b)) + origin. So the lines through sixteen neighbours
// on an antidiagonal are sixteen neighbouring bytes.
//
// The kernel holds a value as three bytes: the low and the high byte of its slab's number, and its bit in that slab.
// A bit of 0 stands for no value. Sixteen values are three vectors.

export const LANES: i32 = 16;
export const SLAB_VALUES: i32 = 8;
/** The widest loop of antidiagonal.ts keeps this many rays' lines in registers. */
export const MOST_PLAIN_RAYS: i32 = 5;

@unmanaged
export class StripTable {
  rays: StripRay;
  raysEnd: StripRay;
  /** Earlier rays are plain: they have no condition, and their first move is their step. The rest are general. */
  plainEnd: StripRay;
  /** Which loop to run: the one with room for 0, 2, 3 or 5 plain rays. */
  loopPlainRays: i32;
  /** Whether queen.ts solves the tiles that have no terminal cell. */
  isQueen: bool;
  classes: CellClass;
  classesEnd: CellClass;
  /**
   * A cell's class is the sum of its row's byte at `rowKinds + x` and its column's at `columnKinds - y`. Both arrays have
   * a margin of two vectors on either side. 0 if no ray has a condition.
   */
  rowKinds: usize;
  columnKinds: usize;
  slabs: i32;
  slabBytes: usize;
  summaryBytes: usize;
  /** The address of slab 0. */
  firstSlab: usize;
  /** These two are explained in pages.ts. */
  usedSlabs: i32;
  touchedSlabs: i32;
  /** Both are multiples of LANES. */
  columns: i32;
  rows: i32;
  /** A multiple of LANES, and BAND_ROWS if rows are kept. */
  bandRows: i32;
  /** The corner of the box, without that padding. */
  lastColumn: i32;
  lastRow: i32;
  /** Whether a strip is solved only from the diagonal on: see mirror.ts. */
  mirrors: bool;
  /** Where in a thread's scratch its Counts lie; then no rows are kept. 0 for a table that is read by rows. */
  countsOffset: usize;
  /** Cells with at most this sum have no move. */
  terminalSum: i32;
  /** A ring buffer of rows, each with a margin of LANES cells on either side. */
  values: usize;
  rowBytes: usize;
  rowMask: i32;
  /** 1 for 16-bit values, 2 for 32-bit ones. */
  valueShift: usize;
  /** `scratchBytes` for each thread. */
  scratch: usize;
  scratchBytes: usize;
  /** For each sum, `sumBytes` of addresses: each ray's line through x = 0, in slab 0. The first five are plain. */
  linesBySum: usize;
  sumBytes: usize;
  /** 0 if there is no StripMove. These six are explained in recent.ts. */
  recent: usize;
  recentSumBytes: usize;
  bytePlanes: usize;
  planeBytes: usize;
  recentMask: i32;
  columnsBack: i32;
  /** The recorded moves, in one array: those to values that leave a line on reaching a cell, then those that enter. */
  leaving: StripMove;
  entering: StripMove;
  recordedEnd: StripMove;
  /** 0, or a second ring buffer of rows, for the reflected cells. These three are explained in mirror.ts. */
  mirror: usize;
  squares: usize;
  squaresAcross: i32;
  /** These three are explained in bands.ts. */
  progress: usize;
  firstBand: i32;
  bandLimit: i32;
}

/** A move whose option's value is read back from `recent`. */
@unmanaged
export class StripMove {
  rowsBack: i32;
  /** How far before a position's antidiagonal its option's lies in `recent`. */
  bytesBack: usize;
  /** For a recorded move, that of its ray. */
  indexInSum: usize;
}

@unmanaged
export class StripRay {
  stepX: i32;
  stepY: i32;
  phaseBytes: usize;
  origin: i32;
  /** The address of place 0 of phase 0 in slab 0. */
  lines: usize;
  /** Which of a sum's addresses in `linesBySum` is this ray's. */
  indexInSum: usize;
  groupCount: i32;
  /** In a mirrored table: this ray with its heaps exchanged. */
  image: StripRay;
}

/** Which slabs a ray rules out for the cells of a class. */
@unmanaged
export class Summaries {
  ray: StripRay;
  /** For each group, `summaryBytes` with a bit for each slab that all its lines hold in full. */
  bits: usize;
  /** Laid out like the ray's `lines` in one slab: 255 for a line that does not count, having no cell of the class. */
  ignored: usize;
}

export const NO_OTHERS: i32 = 0;
export const ONE_GENERAL_RAY: i32 = 1;
export const ANY_OTHERS: i32 = 2;

@unmanaged
export class CellClass {
  /** What they have besides plain rays: one of the three constants above. */
  others: i32;
  /** The `indexInSum` of each general ray that is open to these cells, in 32 bits. */
  generalRays: usize;
  generalRaysEnd: usize;
  /** Their moves that lie on no ray. */
  vectors: StripMove;
  vectorsEnd: StripMove;
  summaries: Summaries;
  summariesEnd: Summaries;
  /** Where in a thread's scratch the class has its SlabList. */
  listOffset: usize;
}

/** The addresses in `linesBySum` of one sum. */
// @inline
export function linesOfSum(table: StripTable, sum: i32): usize {
  return table.linesBySum + <usize>sum * table.sumBytes;
}

// @inline
export function nthLines(linesOfSum: usize, index: usize): usize {
  return load<usize>(linesOfSum + (index << 2));
}

/** The address, in slab 0, of a ray's line through the cell with this row and sum. Those of the next rows follow it. */
// @inline
export function linesAt(table: StripTable, ray: StripRay, x: i32, sum: i32): usize {
  return nthLines(linesOfSum(table, sum), ray.indexInSum) + x;
}

// A thread's scratch begins with the three vectors of each antidiagonal of the tile.
export const LOW: usize = 0;
export const HIGH: usize = 16;
export const BIT: usize = 32;
/** The lowest 16 bits of the same values, as numbers. */
export const TILE_VALUES: usize = 3 * LANES * LANES;
/** The host adds a SlabList for each class, and the Counts. */
export const SCRATCH_BYTES: usize = TILE_VALUES + 2 * LANES * LANES;

// @inline
export function antidiagonalIn(scratch: usize, sum: i32): usize {
  return scratch + 3 * LANES * (sum & (LANES - 1));
}
