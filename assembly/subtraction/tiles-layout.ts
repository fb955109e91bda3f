// What the tile methods share: their parameters, and the layout of a tile under way.
//
// Each tile under way has a slot. It starts with a header, whose first u32 counts the near moves: those left for
// `completeTile`. A row of bits follows for each heap of the tile, with bit v set when the heap has an option of value
// v.

/** Heaps in a tile. move-bitset.ts needs exactly one for each bit of a vector. */
export const TILE_HEAPS: u32 = 128;
export const TILE_HEADER_BYTES: usize = 64;
/** Up to this ceiling a row can be one u64. */
export const WORD_CEILING: u32 = 64;
/** Up to this ceiling the table has bytes. Scattered rows have at least this many bits. */
export const BYTE_CEILING: u32 = 256;

// The ways to fill the rows. The first two are in gather.ts and need rows of one u64; the others are in scatter.ts.
export const GATHER: u8 = 0;
export const GATHER_OUTCOMES: u8 = 1;
export const SCATTER: u8 = 2;
export const SCATTER_LISTED: u8 = 3;

@unmanaged
export class Tiles {
  table: usize;
  /** Bytes in a value. */
  width: u32;
  /** Ascending u32. */
  moves: usize;
  moveCount: u32;
  /** Every value in the table is below this. */
  ceiling: u32;
  isOutcome: bool;
  /** GATHER, GATHER_OUTCOMES, SCATTER or SCATTER_LISTED. */
  rowMethod: u8;
  /** A multiple of 8, with a bit for each value below the ceiling. */
  rowBytes: u32;
  slots: usize;
  /** For each thread, what scatter.ts needs. It starts as zeroes. */
  scratch: usize;
  /** A MoveBitset to try before `rowMethod`, or 0. */
  moveBitset: usize;
  /** The batch is the indices [from, to). A value that reaches the ceiling ends it, and `to` becomes that index. */
  from: u32;
  to: u32;
  /**
   * The moves from this number on are *distant*: they land below `from`, and passes over the whole batch mark them
   * before its first tile is prepared. `moveCount` if there are no passes.
   */
  firstDistant: u32;
  /** 0, or the passes' rows: one for each heap of the batch's tiles, all zeroes before its first pass. */
  distantRows: usize;
  /** The pass in hand marks the moves numbered [passFirst, passEnd). */
  passFirst: u32;
  passEnd: u32;
}

// @inline
export function setBit(bits: usize, bit: u32): void {
  const word = bits + (bit >> 6) * 8;
  store<u64>(word, load<u64>(word) | ((<u64>1) << (<u64>bit)));
}
