// Fills a tile's rows where values are few. A vector holds the options of 16 heaps by one move, and the options by all
// moves are joined in registers, so memory is written only once a tile.
//
// Assumes a table of bytes and rows of one u64. `here` is the address of the tile's first heap, and [first, end) is a
// list of u32 moves that land on completed heaps from every heap of the tile.
import { TILE_HEAPS } from "./tiles-layout";

/** Writes 16 bits, given as a vector of low bytes and one of high bytes, into each of 16 rows of 8 bytes. */
// @inline
function storeBits(row: usize, low: v128, high: v128, scratch: usize): void {
  v128.store(scratch, i8x16.shuffle(low, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
  v128.store(scratch, i8x16.shuffle(low, high, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31), 16);
  for (let lane: usize = 0; lane < 16; lane++) store<u16>(row + lane * 8, load<u16>(scratch + lane * 2));
}

/** Read from byte 8, it gives the values 0 to 7 their bits; read from byte 0, the values 8 to 15. */
const BIT_OF_VALUE = memory.data<u8>([0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);

/** A table lookup turns 16 options into their bits, for 16 values in each pass. `scratch` has 32 bytes. */
export function gatherBits(here: usize, first: usize, end: usize, ceiling: u32, rows: usize, scratch: usize): void {
  const lowBit = v128.load(BIT_OF_VALUE, 8);
  const highBit = v128.load(BIT_OF_VALUE);
  for (let base: u32 = 0; base < ceiling; base += 16) {
    const bases = i8x16.splat(<i8>base);
    for (let lane: u32 = 0; lane < TILE_HEAPS; lane += 32) {
      let lowA = i8x16.splat(0);
      let highA = lowA;
      let lowB = lowA;
      let highB = lowA;
      for (let move = first; move < end; move += 4) {
        const source = here + lane - load<u32>(move);
        const a = i8x16.sub(v128.load(source), bases);
        const b = i8x16.sub(v128.load(source, 16), bases);
        lowA = v128.or(lowA, i8x16.swizzle(lowBit, a));
        highA = v128.or(highA, i8x16.swizzle(highBit, a));
        lowB = v128.or(lowB, i8x16.swizzle(lowBit, b));
        highB = v128.or(highB, i8x16.swizzle(highBit, b));
      }
      storeBits(rows + lane * 8 + base / 8, lowA, highA, scratch);
      storeBits(rows + (lane + 16) * 8 + base / 8, lowB, highB, scratch);
    }
  }
}

/** For outcomes: marks the value 0 where some option is cold. */
export function gatherOutcomes(here: usize, first: usize, end: usize, rows: usize): void {
  for (let lane: u32 = 0; lane < TILE_HEAPS; lane += 64) {
    let a = i8x16.splat(1);
    let b = a;
    let c = a;
    let d = a;
    for (let move = first; move < end; move += 4) {
      const source = here + lane - load<u32>(move);
      a = v128.and(a, v128.load(source));
      b = v128.and(b, v128.load(source, 16));
      c = v128.and(c, v128.load(source, 32));
      d = v128.and(d, v128.load(source, 48));
    }
    const allHot = laneBits(a) | (laneBits(b) << 16) | (laneBits(c) << 32) | (laneBits(d) << 48);
    for (let at: u32 = 0; at < 64; at++) store<u64>(rows + (lane + at) * 8, (~allHot >> <u64>at) & 1);
  }
}

/** Packs 16 bytes, each 0 or 1, into bits. */
// @inline
function laneBits(flags: v128): u64 {
  return <u64>i8x16.bitmask(i8x16.neg(flags));
}
