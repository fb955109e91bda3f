// The words and the memory of strips.ts and the files that serve it. x is the row, y the column, and x + y the sum.
//
//   strip  LANES consecutive rows, one to each byte lane of a vector
//   tile   LANES consecutive antidiagonals of one strip
//   band   BAND_ROWS consecutive rows: the strips that are given to one thread at a time
//   piece  PIECE_SUMS consecutive antidiagonals of one band
//   line   the cells that differ by multiples of a ray's step
//   group  LANES lines of one ray, with consecutive places (see below)
//   slab   eight consecutive Grundy values: 0 to 7, 8 to 15, ...
//
// For each slab, each line of each ray has one byte: which of the eight values it holds. The bytes of one slab lie
// together, ray after ray. For a step (a, b), lines fall into classes by their sum mod (a + b), and within its class
// the line through (x, y) has the place x - a * floor((x + y) / (a + b)) + origin. So the lines through sixteen
// neighbours on an antidiagonal are sixteen neighbouring bytes.
import { Move } from "./records";
import { MOST_RAYS } from "./tuning";

export const LANES: i32 = 16;
export const SLAB_VALUES: i32 = 8;
/** The widest loop of strips.ts keeps this many rays' lines in registers. */
export const MOST_PLAIN_RAYS: i32 = 5;

@unmanaged
export class StripTable {
  rays: StripRay;
  raysEnd: StripRay;
  /** Earlier rays are plain: they have no condition, and their first move is their step. The rest are general. */
  plainEnd: StripRay;
  slabBytes: usize;
  /** Both are multiples of LANES. */
  columns: i32;
  rows: i32;
  /** Cells with at most this sum have no move. */
  terminalSum: i32;
  /** A ring buffer of rows, each with a margin of LANES cells on either side. */
  values: usize;
  rowBytes: usize;
  rowMask: i32;
  /** 1 for 16-bit values, 2 for 32-bit ones. */
  valueShift: usize;
  summaryBytes: usize;
  /** `scratchBytes` for each thread. */
  scratch: usize;
  scratchBytes: usize;
  /** These three are explained in bands.ts. */
  progress: usize;
  firstBand: i32;
  bandLimit: i32;
  /** For each sum, `sumBytes` of addresses: each ray's line through x = 0, in slab 0. The first five are plain. */
  linesBySum: usize;
  sumBytes: usize;
  /** 0, or a second ring buffer of rows, for the reflected cells. These three are explained in mirror.ts. */
  mirror: usize;
  squares: usize;
  squaresAcross: i32;
  /** Which loop to run: one for 0, 3 or 5 plain rays, with or without general rays. */
  loopPlainRays: i32;
  loopHasGeneralRays: bool;
  /** Whether some ray has entering or leaving moves. */
  recordsMoves: bool;
}

@unmanaged
export class StripRay {
  stepX: i32;
  classes: i32;
  classBytes: usize;
  origin: i32;
  /** The address of place 0 of class 0 in slab 0. */
  lines: usize;
  /** Which of a sum's addresses in `linesBySum` is this ray's. */
  indexInSum: usize;
  /** For each group of LANES places, a bit for each slab that all its lines hold in full. 0 if the ray keeps none. */
  summaries: usize;
  groupCount: i32;
  condition: usize;
  /** One array: moves to the values that leave a line on reaching a cell, then moves to those that enter it. */
  leaving: Move;
  entering: Move;
  movesEnd: Move;
}

// A thread's scratch.
/** For each antidiagonal of the tile, the lowest 16 bits of its values. */
export const TILE_VALUES: usize = 0;
/** For each antidiagonal of the tile, the high bytes of its slabs' numbers, which give the bits above those. */
export const TILE_HIGH_BYTES: usize = TILE_VALUES + 2 * LANES * LANES;
/** For each general ray, a mask of the lanes that pass its condition, and then the address of its lines. */
export const GENERAL_RAYS: usize = TILE_HIGH_BYTES + LANES * LANES;
export const GENERAL_RAY_BYTES: usize = 32;
/** The tile's SlabList. */
export const SLAB_LIST: usize = GENERAL_RAYS + <usize>MOST_RAYS * GENERAL_RAY_BYTES;
/** With room for the list's head and its last chunk. The host adds LIST_BYTES_PER_SLAB for each slab. */
export const SCRATCH_BYTES: usize = SLAB_LIST + 768;
