// The middle tier of the guess: it adds to the sets (see sets.ts) of 16 heaps at once, from rare heaps whose partners
// lie before all of them.
//
// The partners of one rare heap in 16 neighbouring heaps are neighbours too. Two swizzles turn their lows into the two
// chunks of a band, and one compare for each band says where those belong. That is 24 vector operations for 16 heaps
// and 64 ranks, with no store.
//
//   decoders    for each band h, four vectors of the bytes h ^ 0 to h ^ 3; then for each low l, the two swizzle tables
//               for XOR by l. They are aligned so that an XOR of addresses is an XOR of bands.
//   decodeList  for each rare heap, the distance from a heap back to the partner (u32), and the offsets of the two
//               decoders for its own rank (u16 each)
import { itemOf, takesLeaving } from "../rules";
import { rareHeap, rareValue, SPARSE_VALUE_BOUND, SplitTable } from "../table";
import { rankOf } from "./ranks";
import { ROW_BYTES } from "./sets";

const BANDS: u32 = SPARSE_VALUE_BOUND / 2 / 16;
const LOW_DECODERS: u32 = 64 * BANDS;
export const DECODERS_ALIGNMENT: u32 = LOW_DECODERS;
export const DECODERS_BYTES: u32 = LOW_DECODERS + 16 * 32;

export function writeDecoders(table: SplitTable): void {
  for (let row: u32 = 0; row < BANDS * 4; row++) {
    v128.store(table.decoders + (row << 4), i8x16.splat(i8((row >> 2) ^ (row & 3))));
  }
  for (let pair: u32 = 0; pair < 256; pair++) {
    const bit = (pair >> 4) ^ (pair & 15);
    store<u8>(
      table.decoders + LOW_DECODERS + ((pair >> 4) << 5) + ((bit >> 3) << 4) + (pair & 15),
      u32(1) << (bit & 7),
    );
  }
}

export function writeDecodeList(table: SplitTable): void {
  const leastTake = itemOf(takesLeaving(table.rules, 2), 0);
  for (let entry: u32 = 0; entry < table.rareCount; entry++) {
    const rank = rankOf(table, rareValue(table.rare, entry));
    store<u32>(table.decodeList + (entry << 3), rareHeap(table.rare, entry) + leastTake);
    store<u16>(table.decodeList + (entry << 3), LOW_DECODERS + ((rank & 15) << 5), 4);
    store<u16>(table.decodeList + (entry << 3), (rank >> 4) << 6, 6);
  }
}

// @inline
function addBand(sets: usize, band: u32, lower: v128, upper: v128): void {
  const at = sets + 2 * band * ROW_BYTES;
  v128.store(at, v128.or(v128.load(at), lower));
  v128.store(at, v128.or(v128.load(at, ROW_BYTES), upper), ROW_BYTES);
}

/** Decodes `bands` bands, at most four, from `first` on. */
// @inline
function decodeBands(
  table: SplitTable,
  sets: usize,
  slot: u32,
  first: u32,
  bands: u32,
  entry: usize,
  stop: usize,
): void {
  const lows = table.rankLows + slot;
  const toHighs = table.rankHighs - table.rankLows;
  const decoders = table.decoders;
  const bandDecoders = decoders | (first << 6);
  let lower0 = i8x16.splat(0);
  let upper0 = lower0;
  let lower1 = lower0;
  let upper1 = lower0;
  let lower2 = lower0;
  let upper2 = lower0;
  let lower3 = lower0;
  let upper3 = lower0;
  // The nearest partners were stored last, so they are read last.
  while (stop > entry) {
    stop -= 8;
    const partners = lows - load<u32>(stop);
    const lowDecoder = decoders + load<u16>(stop, 4);
    const bandDecoder = bandDecoders ^ load<u16>(stop, 6);
    const low = v128.load(partners);
    const lower = i8x16.swizzle(v128.load(lowDecoder), low);
    const upper = i8x16.swizzle(v128.load(lowDecoder, 16), low);
    const high = v128.load(partners + toHighs);
    let inBand = i8x16.eq(high, v128.load(bandDecoder));
    lower0 = v128.or(lower0, v128.and(lower, inBand));
    upper0 = v128.or(upper0, v128.and(upper, inBand));
    if (bands > 1) {
      inBand = i8x16.eq(high, v128.load(bandDecoder, 16));
      lower1 = v128.or(lower1, v128.and(lower, inBand));
      upper1 = v128.or(upper1, v128.and(upper, inBand));
    }
    if (bands > 2) {
      inBand = i8x16.eq(high, v128.load(bandDecoder, 32));
      lower2 = v128.or(lower2, v128.and(lower, inBand));
      upper2 = v128.or(upper2, v128.and(upper, inBand));
    }
    if (bands > 3) {
      inBand = i8x16.eq(high, v128.load(bandDecoder, 48));
      lower3 = v128.or(lower3, v128.and(lower, inBand));
      upper3 = v128.or(upper3, v128.and(upper, inBand));
    }
  }
  addBand(sets, first, lower0, upper0);
  if (bands > 1) addBand(sets, first + 1, lower1, upper1);
  if (bands > 2) addBand(sets, first + 2, lower2, upper2);
  if (bands > 3) addBand(sets, first + 3, lower3, upper3);
}

/** Adds the rare heaps [from, to) of the list to `sets`, which are those of the 16 slots from `slot`. */
export function decode(table: SplitTable, sets: usize, slot: u32, from: u32, to: u32): void {
  const bands = (table.chunks + 1) >> 1;
  const entry = table.decodeList + (from << 3);
  const stop = table.decodeList + (to << 3);
  for (let first: u32 = 0; first < bands; first += 4) {
    // With a constant count, each gets a loop of its own that has no branch.
    if (bands - first === 1) decodeBands(table, sets, slot, first, 1, entry, stop);
    else if (bands - first === 2) decodeBands(table, sets, slot, first, 2, entry, stop);
    else if (bands - first === 3) decodeBands(table, sets, slot, first, 3, entry, stop);
    else decodeBands(table, sets, slot, first, 4, entry, stop);
  }
}
