// Which heaps of a block need a witness for each rare rank: those whose guess is above the rare value of that rank.
//
// Write a value as (h, d, l), where d is the dropped bit (see ranks.ts). The rare value of rank (h, l) is below a
// common value exactly when that is at least (h, 1, 0), whatever the heap's parity. So the answer is a row of a table
// that has, for each multiple of the dropped bit, the set of heaps whose value is at least that. The table is built by
// halving, from slices: the sets of heaps that have each bit. All sets are as in planes.ts.
//
// `needs` has SLICES sets, an empty one, and then the table.
import { SplitTable } from "../table";
import { BLOCK, STRIP } from "./planes";
import { droppedBit, LANES } from "./ranks";

const SLICES: u32 = 16;
/** What `needs` takes, besides a set for each value. */
export const NEEDS_EXTRA_BYTES: u32 = (SLICES + 1) * STRIP;

/** The heaps whose value is at least `multiple` times the dropped bit. */
// @inline
function atLeast(needs: usize, multiple: u32): usize {
  return needs + NEEDS_EXTRA_BYTES + multiple * STRIP;
}

// @inline
export function heapsNeeding(table: SplitTable, needs: usize, rank: u32): usize {
  return atLeast(needs, ((rank >> ctz(droppedBit(table))) << 1) | 1);
}

/** One of the three rounds that transpose the 8 by 8 bits at each offset in 8 sets. */
// @inline
function exchangeBits(sets: usize, width: i32, lower: v128): void {
  for (let set: u32 = 0; set < 8; set = (set + width + 1) & ~width) {
    for (let at = sets + set * STRIP, stop = at + STRIP; at < stop; at += LANES) {
      const first = v128.load(at);
      const second = v128.load(at + width * STRIP);
      const differing = v128.and(v128.xor(i16x8.shr_u(first, width), second), lower);
      v128.store(at, v128.xor(first, i16x8.shl(differing, width)));
      v128.store(at + width * STRIP, v128.xor(second, differing));
    }
  }
}

/** Writes 8 slices, of every other byte from `bytes` on. Returns the largest u16 that it has read. */
function writeSlices(slices: usize, bytes: usize): u32 {
  const byte = i16x8.splat(255);
  let largest = i16x8.splat(0);
  for (let set = slices + BLOCK - STRIP; set >= slices; set -= STRIP) {
    for (let at = set; at < set + STRIP; at += LANES, bytes += 2 * LANES) {
      const front = v128.load(bytes);
      const back = v128.load(bytes, 16);
      largest = i16x8.max_u(largest, i16x8.max_u(front, back));
      v128.store(at, i8x16.narrow_i16x8_u(v128.and(front, byte), v128.and(back, byte)));
    }
  }
  exchangeBits(slices, 4, i8x16.splat(0x0f));
  exchangeBits(slices, 2, i8x16.splat(0x33));
  exchangeBits(slices, 1, i8x16.splat(0x55));
  largest = i16x8.max_u(largest, v128.shuffle<u64>(largest, largest, 1, 0));
  largest = i16x8.max_u(largest, i64x2.shr_u(largest, 32));
  return max<u32>(i16x8.extract_lane_u(largest, 0), i16x8.extract_lane_u(largest, 1));
}

/** Writes the set of a block's first `count` heaps. */
// @inline
function writeFirstHeaps(set: usize, count: u32): void {
  memory.fill(set, u8(0xff00 >> (count / STRIP)), STRIP);
  memory.fill(set, u8(0xff80 >> (count / STRIP)), count % STRIP);
}

// @inline
function writeMiddle(middle: usize, lower: usize, upper: usize, slice: usize, at: u32): void {
  v128.store(middle + at, v128.or(v128.load(upper + at), v128.and(v128.load(lower + at), v128.load(slice + at))));
}

/** Fills `needs` for the heaps [from, end) of a block. Returns how many ranks any of them may need. */
export function findNeeds(table: SplitTable, needs: usize, from: u32, end: u32): u32 {
  const values = table.values + (from << 1);
  const shift = ctz(droppedBit(table));
  // Past `end` the block may hold anything.
  const largest = min(writeSlices(needs, values), table.valueBound - 1);
  if (largest > 255) writeSlices(needs + BLOCK, values + 1);
  writeFirstHeaps(atLeast(needs, 0), end - from);
  const last = largest >> shift;
  for (let bit: i32 = 31 - clz(last); bit >= 0; bit--) {
    const half: u32 = 1 << bit;
    const slice = needs + (bit + shift) * STRIP;
    for (let multiple = half; multiple <= last; multiple += half << 1) {
      const lower = atLeast(needs, multiple - half);
      const middle = atLeast(needs, multiple);
      const upper = multiple + half <= last ? atLeast(needs, multiple + half) : needs + SLICES * STRIP;
      for (let at: u32 = 0; at < STRIP; at += 2 * LANES) {
        writeMiddle(middle, lower, upper, slice, at);
        writeMiddle(middle, lower, upper, slice, at + LANES);
      }
    }
  }
  return ((last + 1) >> 1) << shift;
}
