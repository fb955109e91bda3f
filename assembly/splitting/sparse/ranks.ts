// A value's rank is its place among the common values of its heap, or among the rare ones. The mask's lowest bit
// follows from the value's other bits, so dropping it gives the rank, which keeps both order and XOR.
//
// A chunk is 8 ranks, and a band is 16. For each slot, `rankLows` has the last four bits of its rank and `rankHighs`
// its band. A rare heap has NO_BAND, since the kernels want only common partners.
//
// `commonValues` has, by rank and then slot parity, the common value (u16).
import { isRare, SplitTable, valueAt } from "../table";

/** The heaps in a vector, at a byte each. */
export const LANES: u32 = 16;
export const CHUNK_RANKS: u32 = 8;
export const NO_BAND: u32 = 255;
/** Where ranks are bytes, this stands for a rare heap, and for every rank from itself on. */
export const NO_RANK: u32 = 255;

/** The bit of a value that its rank lacks. The rare and the common value of one rank differ only in this. */
// @inline
export function droppedBit(table: SplitTable): u32 {
  return (table.mask >> 1) & -(table.mask >> 1);
}

// @inline
export function rankOf(table: SplitTable, value: u32): u32 {
  const below = droppedBit(table) - 1;
  return (value & below) | ((value >> 1) & ~below);
}

/** The rank of a common heap. */
// @inline
export function rankAt(table: SplitTable, slot: u32): u32 {
  return (u32(load<u8>(table.rankHighs + slot)) << 4) | load<u8>(table.rankLows + slot);
}

/** The ranks of 16 slots as bytes. */
// @inline
export function narrowRanks(lows: v128, highs: v128): v128 {
  const isWide = i8x16.ne(v128.and(highs, i8x16.splat(-16)), i8x16.splat(0));
  return v128.or(v128.or(i16x8.shl(v128.andnot(highs, isWide), 4), lows), isWide);
}

// @inline
export function commonValue(table: SplitTable, slot: u32, rank: u32): u32 {
  return valueAt(table.commonValues, (rank << 1) | (slot & 1));
}

/** 1 in each lane whose rank has an odd number of bits in the mask, and else 0. */
// @inline
function maskParities(table: SplitTable, lows: v128, highs: v128): v128 {
  const mask = rankOf(table, table.mask >> 1);
  const inMask = v128.xor(v128.and(lows, i8x16.splat(i8(mask))), v128.and(highs, i8x16.splat(i8(mask >> 4))));
  return v128.and(i8x16.popcnt(inMask), i8x16.splat(1));
}

/**
 * All ones in each lane whose common value has the dropped bit: it makes the count of the key's bits in the mask odd.
 */
// @inline
function hasDroppedBit(table: SplitTable, from: u32, lows: v128, highs: v128): v128 {
  const ofSlots = i16x8.splat(i16((table.mask & 1) << ((from + table.takeParity) & 1 ? 0 : 8)));
  return i8x16.eq(maskParities(table, lows, highs), ofSlots);
}

// @inline
function lowsOf(front: v128, back: v128): v128 {
  const nibble = i16x8.splat(15);
  return i8x16.narrow_i16x8_u(v128.and(front, nibble), v128.and(back, nibble));
}

// @inline
function highsOf(front: v128, back: v128): v128 {
  return i8x16.narrow_i16x8_u(i16x8.shr_u(front, 4), i16x8.shr_u(back, 4));
}

/** Writes the ranks of the 16 slots from `from`. */
// @inline
function writeLanes(table: SplitTable, from: u32): void {
  const front = v128.load(table.values + (from << 1));
  const back = v128.load(table.values + (from << 1), 16);
  const dropped = i16x8.splat(i16(droppedBit(table)));
  const above = i16x8.neg(dropped);
  const frontRanks = v128.bitselect(i16x8.shr_u(front, 1), front, above);
  const backRanks = v128.bitselect(i16x8.shr_u(back, 1), back, above);
  const lows = lowsOf(frontRanks, backRanks);
  const highs = highsOf(frontRanks, backRanks);
  const has = i8x16.narrow_i16x8_s(
    i16x8.eq(v128.and(front, dropped), dropped),
    i16x8.eq(v128.and(back, dropped), dropped),
  );
  const last = i16x8.splat(i16(table.valueBound - 1));
  const isNoHeap = i8x16.narrow_i16x8_s(i16x8.gt_s(front, last), i16x8.gt_s(back, last));
  const isOther = v128.xor(has, hasDroppedBit(table, from, lows, highs));
  v128.store(table.rankLows + from, lows);
  v128.store(table.rankHighs + from, v128.or(highs, v128.or(isOther, isNoHeap)));
}

/** Fills `rankLows` and `rankHighs` for slots [from, to), whose heaps have the parity of their slots. */
export function writeRanks(table: SplitTable, from: i32, to: i32): void {
  for (; from + i32(LANES) <= to; from += LANES) writeLanes(table, from);
  for (; from < to; from++) {
    const value = valueAt(table.values, from);
    const rank = rankOf(table, value);
    store<u8>(table.rankLows + from, rank & 15);
    store<u8>(table.rankHighs + from, value >= table.valueBound || isRare(table, from, value) ? NO_BAND : rank >> 4);
  }
}

// @inline
export function storeGuess(table: SplitTable, slot: u32, rank: u32): void {
  store<u16>(table.values + (slot << 1), commonValue(table, slot, rank));
  store<u8>(table.rankLows + slot, rank & 15);
  store<u8>(table.rankHighs + slot, rank >> 4);
}

/** Makes room for the dropped bit in 8 ranks, and sets it in the lanes where `isSet` is all ones. */
// @inline
function valuesOf(ranks: v128, dropped: v128, isSet: v128): v128 {
  return v128.or(i16x8.add(ranks, v128.and(ranks, i16x8.neg(dropped))), v128.and(dropped, isSet));
}

/** As storeGuess, for the 16 slots from `from`. `front` and `back` have 8 ranks each. */
// @inline
export function storeGuesses(table: SplitTable, from: u32, front: v128, back: v128): void {
  const lows = lowsOf(front, back);
  const highs = highsOf(front, back);
  v128.store(table.rankLows + from, lows);
  v128.store(table.rankHighs + from, highs);
  const isSet = hasDroppedBit(table, from, lows, highs);
  const dropped = i16x8.splat(i16(droppedBit(table)));
  v128.store(table.values + (from << 1), valuesOf(front, dropped, i16x8.extend_low_i8x16_s(isSet)));
  v128.store(table.values + (from << 1), valuesOf(back, dropped, i16x8.extend_high_i8x16_s(isSet)), 16);
}
