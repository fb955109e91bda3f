// The common values that splits with a rare part give, for 16 heaps at once: the middle tier of the guess.
//
// A common value's rank is its place among the values that are common for its heap. The mask's lowest bit follows from
// the value's other bits, so dropping it gives the rank, which keeps both order and XOR. A band is 16 ranks. For each
// slot, `rankLows` has the rank's last four bits and `rankHighs` its band; a rare heap has NO_BAND, since two rare
// parts give no common value.
//
// The partners of one rare heap in 16 neighbouring heaps are neighbours too. Two swizzles turn their lows into the two
// bytes of a band's bitset, and one compare for each band says where those belong. That is 24 vector operations for 16
// heaps and 64 ranks, with no store.
//
//   decoders    for each band h, four vectors of the bytes h ^ 0 to h ^ 3; then for each low l, the two swizzle tables
//               for XOR by l. They are aligned so that an XOR of addresses is an XOR of bands.
//   decodeList  for each rare heap, the distance from a heap back to the partner (u32), and the offsets of the two
//               decoders for its own rank (u16 each)
//   sets        for each word of 64 ranks, a ring with a u64 for each slot: the ranks that its splits give
import { storeEightSets, zipBack, zipFront } from "../bitsets";
import { itemOf, takesLeaving } from "../rules";
import { isRare, rareHeap, rareValue, SPARSE_VALUE_BOUND, SplitTable, valueAt } from "../table";

/** The heaps in a vector, at a byte each. */
export const LANES: u32 = 16;
export const CHUNK_RANKS: u32 = 8;
export const WORD_CHUNKS: u32 = 8;
/** The slots in a ring of sets. */
export const SET_RING: u32 = 2048;
export const SET_BYTES: u32 = 8;
const NO_BAND: u32 = 255;
const BANDS: u32 = SPARSE_VALUE_BOUND / 2 / 16;
const LOW_DECODERS: u32 = 64 * BANDS;
export const DECODERS_ALIGNMENT: u32 = LOW_DECODERS;
export const DECODERS_BYTES: u32 = LOW_DECODERS + 16 * 32;

// @inline
export function rankOf(table: SplitTable, value: u32): u32 {
  const below = ((table.mask >> 1) & -(table.mask >> 1)) - 1;
  return (value & below) | ((value >> 1) & ~below);
}

// @inline
export function setOf(sets: usize, slot: u32): usize {
  return sets + ((slot & (SET_RING - 1)) << 3);
}

// @inline
export function lowDecoderOfZero(table: SplitTable): usize {
  return table.decoders + LOW_DECODERS;
}

/** Fills `rankLows` and `rankHighs` for slots [from, to), whose heaps have the parity of their slots. */
export function writeRanks(table: SplitTable, from: i32, to: i32): void {
  for (let slot = from; slot < to; slot++) {
    const value = valueAt(table.values, slot);
    const rank = rankOf(table, value);
    store<u8>(table.rankLows + slot, rank & 15);
    store<u8>(table.rankHighs + slot, value >= table.valueBound || isRare(table, slot, value) ? NO_BAND : rank >> 4);
  }
}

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

/** Decodes one word of 16 sets, of which the first `bands` bands are wanted. */
// @inline
function decodeWord(table: SplitTable, slot: u32, word: u32, bands: u32, entry: usize, stop: usize, adds: bool): void {
  const lows = table.rankLows + slot;
  const toHighs = table.rankHighs - table.rankLows;
  const decoders = table.decoders;
  const bandDecoders = decoders | (word << 8);
  let lower0 = i8x16.splat(0);
  let upper0 = lower0;
  let lower1 = lower0;
  let upper1 = lower0;
  let lower2 = lower0;
  let upper2 = lower0;
  let lower3 = lower0;
  let upper3 = lower0;
  for (; entry < stop; entry += 8) {
    const partners = lows - load<u32>(entry);
    const lowDecoder = decoders + load<u16>(entry, 4);
    const bandDecoder = bandDecoders ^ load<u16>(entry, 6);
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
  const at = setOf(table.sets + word * (SET_RING << 3), slot);
  storeEightSets(
    at,
    zipFront(lower0, upper0),
    zipFront(lower1, upper1),
    zipFront(lower2, upper2),
    zipFront(lower3, upper3),
    adds,
  );
  storeEightSets(
    at + 64,
    zipBack(lower0, upper0),
    zipBack(lower1, upper1),
    zipBack(lower2, upper2),
    zipBack(lower3, upper3),
    adds,
  );
}

/** Writes, or adds to, the sets of the 16 slots from `slot`, for the entries [from, to) of `decodeList`. */
export function decode(table: SplitTable, slot: u32, from: u32, to: u32, adds: bool): void {
  const bands = (table.chunks + 1) >> 1;
  for (let word: u32 = 0; word << 2 < bands; word++) {
    decodeWord(
      table,
      slot,
      word,
      bands - (word << 2),
      table.decodeList + (from << 3),
      table.decodeList + (to << 3),
      adds,
    );
  }
}
