// Matches splits against the 16 targets of a draft, for little more than the cost of matching them against one.
//
// Each value is kept as two bytes: its class, and its high byte (see draft.ts). XOR gives both bytes of a split's value.
// A swizzle by the class then fetches the high byte of that class's target, and a compare tests it: 16 splits against
// 16 targets in 5 operations. A match is checked against the table before it counts, so the bytes of heaps that are
// not yet known may be anything.
//
// One loop serves up to four drafts from the same loads. Two may share a total; and the total 16 higher has the same
// smaller parts, with the larger parts of the next vector.
//
//   from `lows`    the class of each slot
//   from `highs`   the high byte of each slot
//   below `lows`   the same for the smaller parts, downwards: 16 classes, then their 16 high bytes. Part a is lane
//                  15 - a % 16, so that both parts of neighbouring splits load in the same order.
import { SplitTable, valueAt } from "../table";
import { highOf, WANTED } from "./draft";
import { Drafting, draftingOf } from "./layout";

/** A tile is 1 to 8 stretches of this many smaller parts. */
export const STRETCH: u32 = 512;
export const TOTALS_APART: u32 = 16;
/** Where a bit for each part follows a Tile. */
export const MATCHES: usize = 64;

/** A thread's scratch: the splits to match next. */
export class Tile {
  /** The smaller parts. */
  from: u32;
  to: u32;
  /** The addresses of two drafts that reach `total`, and of two that reach TOTALS_APART higher. A lone one stands twice. */
  total: u32;
  first: usize;
  second: usize;
  third: usize;
  fourth: usize;
}

// @inline
export function storeBytes(drafting: Drafting, slot: u32, value: u32): void {
  store<u8>(drafting.lows + slot, value & 15);
  store<u8>(drafting.highs + slot, highOf(value));
}

/** Writes the bytes of slots [from, to) as larger parts. */
export function fillLargeParts(table: SplitTable, from: u32, to: u32): void {
  for (let slot = from; slot < to; slot++) storeBytes(draftingOf(table), slot, valueAt(table.values, slot));
}

/** The same as smaller parts. */
export function fillSmallParts(table: SplitTable, from: u32, to: u32): void {
  for (let slot = from; slot < to; slot++) {
    const at = draftingOf(table).lows - ((slot >> 4) << 5) - 17 - (slot & 15);
    store<u8>(at, valueAt(table.values, slot) & 15);
    store<u8>(at, highOf(valueAt(table.values, slot)), 16);
  }
}

/** Which of 16 splits may have a target of the draft with the table `wanted`, or of the other. */
// @inline
function matches(wanted: v128, other: v128, hasOther: bool, low: v128, high: v128): v128 {
  const found = i8x16.eq(i8x16.swizzle(wanted, low), high);
  return hasOther ? v128.or(found, i8x16.eq(i8x16.swizzle(other, low), high)) : found;
}

/**
 * Sets bit i of MATCHES if a split with the part `to` - 1 - i may have a target of one of the drafts. Storing each result,
 * with no branch, also keeps V8 from making all loads first and running out of registers. The flags must be constants,
 * so that each caller gets a loop of its own.
 */
// @inline
export function matchTile(drafting: Drafting, tile: Tile, hasTwoTotals: bool, hasTwoDrafts: bool): void {
  const last = tile.to - 1;
  let out = changetype<usize>(tile) + MATCHES;
  const first = v128.load(tile.first, WANTED);
  const second = v128.load(tile.second, WANTED);
  const third = v128.load(tile.third, WANTED);
  const fourth = v128.load(tile.fourth, WANTED);
  let small = drafting.lows - ((last + 1) << 1);
  let lows = drafting.lows + tile.total - last;
  let highs = drafting.highs + tile.total - last;
  let low = v128.load(lows);
  let high = v128.load(highs);
  let smallLow: v128;
  let smallHigh: v128;
  let found: v128;
  for (const stop = out + ((tile.to - tile.from) >> 3); out < stop; out += 8, small += 128, lows += 64, highs += 64) {
    smallLow = v128.load(small);
    smallHigh = v128.load(small, 16);
    found = matches(first, second, hasTwoDrafts, v128.xor(smallLow, low), v128.xor(smallHigh, high));
    low = v128.load(lows, 16);
    high = v128.load(highs, 16);
    if (hasTwoTotals)
      found = v128.or(found, matches(third, fourth, hasTwoDrafts, v128.xor(smallLow, low), v128.xor(smallHigh, high)));
    store<u16>(out, i8x16.bitmask(found));
    smallLow = v128.load(small, 32);
    smallHigh = v128.load(small, 48);
    found = matches(first, second, hasTwoDrafts, v128.xor(smallLow, low), v128.xor(smallHigh, high));
    low = v128.load(lows, 32);
    high = v128.load(highs, 32);
    if (hasTwoTotals)
      found = v128.or(found, matches(third, fourth, hasTwoDrafts, v128.xor(smallLow, low), v128.xor(smallHigh, high)));
    store<u16>(out, i8x16.bitmask(found), 2);
    smallLow = v128.load(small, 64);
    smallHigh = v128.load(small, 80);
    found = matches(first, second, hasTwoDrafts, v128.xor(smallLow, low), v128.xor(smallHigh, high));
    low = v128.load(lows, 48);
    high = v128.load(highs, 48);
    if (hasTwoTotals)
      found = v128.or(found, matches(third, fourth, hasTwoDrafts, v128.xor(smallLow, low), v128.xor(smallHigh, high)));
    store<u16>(out, i8x16.bitmask(found), 4);
    smallLow = v128.load(small, 96);
    smallHigh = v128.load(small, 112);
    found = matches(first, second, hasTwoDrafts, v128.xor(smallLow, low), v128.xor(smallHigh, high));
    low = v128.load(lows, 64);
    high = v128.load(highs, 64);
    if (hasTwoTotals)
      found = v128.or(found, matches(third, fourth, hasTwoDrafts, v128.xor(smallLow, low), v128.xor(smallHigh, high)));
    store<u16>(out, i8x16.bitmask(found), 6);
  }
}
