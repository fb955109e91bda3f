// What the far tier of the guess reads: each slot's rank, decoded once.
//
// A frequent chunk has a ring, with a byte for each slot: bit i is set if its rank is the chunk's ith. A common heap
// whose chunk has no ring is a stray, and is listed instead. Both hold the last `ringLength` slots.
//
//   rings        `ringsMask` + 1 bytes, and a copy of the first STEP so that no load wraps. The rings chase each other
//                round it, `ringLength` apart, so one addition and one mask find any slot of any ring.
//   ringChunks   the chunk of each of the `ringCount` rings (u8)
//   strays       their slots (u32) in order, in a ring of `slotMask` + 1
//   strayCounts  for each step, in a ring of a STEPth that length, how many strays came before it (u32)
//   rankBytes    each slot's rank as a byte, in a ring of `slotMask` + 1 that is stored twice in a row
import { SplitTable } from "../table";
import { LANES, NO_BAND, narrowRanks } from "./ranks";
import { STEP } from "./sets";

/** The place that has the number of strays before the step of `slot`. */
// @inline
export function strayCountOf(table: SplitTable, slot: u32): usize {
  return table.strayCounts + (((slot & table.slotMask) / STEP) << 2);
}

// @inline
export function strayOf(table: SplitTable, index: u32): usize {
  return table.strays + ((index & table.slotMask) << 2);
}

/** Where the byte of `slot` is in the second copy, so that those of all earlier slots lie before it. */
// @inline
export function rankBytesOf(table: SplitTable, slot: u32): usize {
  return table.rankBytes + (slot & table.slotMask) + table.slotMask + 1;
}

/** Puts 16 slots into the rings, and returns a bit for each stray among them. */
// @inline
function fillLanes(table: SplitTable, slot: u32): u32 {
  const rings = table.rings;
  const mask = table.ringsMask;
  const length = table.ringLength;
  const lows = v128.load(table.rankLows + slot);
  const highs = v128.load(table.rankHighs + slot);
  const bytes = narrowRanks(lows, highs);
  v128.store(rankBytesOf(table, slot), bytes);
  v128.store(rankBytesOf(table, slot) - table.slotMask - 1, bytes);
  const bits = i8x16.swizzle(i8x16(1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128), lows);
  // NO_BAND saturates to 255, a chunk that never has a ring.
  const chunks = i8x16.add_sat_u(i8x16.add_sat_u(highs, highs), v128.and(i16x8.shr_u(lows, 3), i8x16.splat(1)));
  let isPlaced = i8x16.eq(highs, i8x16.splat(i8(NO_BAND)));
  for (let entry = table.ringChunks, stop = entry + table.ringCount; entry < stop; entry++, slot += length) {
    const isInChunk = i8x16.eq(chunks, v128.load8_splat(entry));
    v128.store(rings + (slot & mask), v128.and(bits, isInChunk));
    isPlaced = v128.or(isPlaced, isInChunk);
  }
  return i8x16.bitmask(isPlaced) ^ 0xffff;
}

/** Puts whole steps [from, to) of `rankLows` and `rankHighs` into the rings and the list of strays. */
export function fillRings(table: SplitTable, from: i32, to: i32): void {
  for (let step = from; step < to; step += STEP) {
    let count = load<u32>(strayCountOf(table, step));
    for (let slot = step; slot < step + i32(STEP); slot += LANES) {
      for (let lanes = fillLanes(table, slot); lanes; lanes &= lanes - 1) {
        store<u32>(strayOf(table, count++), slot + ctz(lanes));
      }
    }
    store<u32>(strayCountOf(table, step + STEP), count);
    for (let ring: u32 = 0; ring < table.ringCount; ring++) {
      const wraps = ((step + ring * table.ringLength) & table.ringsMask) === 0;
      if (wraps) memory.copy(table.rings + table.ringsMask + 1, table.rings, STEP);
    }
  }
}
