// Matches splits against the 16 targets of a draft, for little more than the cost of matching them against one.
//
// Each value is kept as two bytes: its class, and its high byte (see draft.ts). XOR gives both bytes of a split's value.
// A swizzle by the class then fetches the high byte of that class's target, and a compare tests it: 16 splits against
// 16 targets in 5 operations. A match is checked against the table before it counts, so the bytes of heaps that are
// not yet known may be anything. Loads limit the speed, so each loop serves two drafts, or two totals, which share some.
//
//   from `lows`    the class of each slot
//   from `highs`   the high byte of each slot
//   below `lows`   the same for the smaller parts, downwards: 16 classes, then their 16 high bytes. Part a is lane
//                  15 - a % 16, so that both parts of neighbouring splits load in the same order.
import { SplitTable, valueAt } from "../table";
import { highOf } from "./draft";
import { Drafting, draftingOf } from "./layout";

/** The smaller parts that are searched with one set of targets. */
export const STRETCH: u32 = 512;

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

// @inline
function matches(wanted: v128, low: v128, high: v128): v128 {
  return i8x16.eq(i8x16.swizzle(wanted, low), high);
}

/**
 * Sets bit i of `out` if the split of `total` with the part `last` - i may have a target of either draft. Storing each
 * result, with no branch, also keeps V8 from making all loads first and running out of registers.
 */
// @inline
export function matchOneTotal(drafting: Drafting, wanted: v128, other: v128, total: u32, last: u32, out: usize): void {
  let small = drafting.lows - ((last + 1) << 1);
  let lows = drafting.lows + total - last;
  let highs = drafting.highs + total - last;
  let low: v128;
  let high: v128;
  for (const stop = out + STRETCH / 8; out < stop; out += 8, small += 128, lows += 64, highs += 64) {
    low = v128.xor(v128.load(small), v128.load(lows));
    high = v128.xor(v128.load(small, 16), v128.load(highs));
    store<u16>(out, i8x16.bitmask(v128.or(matches(wanted, low, high), matches(other, low, high))));
    low = v128.xor(v128.load(small, 32), v128.load(lows, 16));
    high = v128.xor(v128.load(small, 48), v128.load(highs, 16));
    store<u16>(out, i8x16.bitmask(v128.or(matches(wanted, low, high), matches(other, low, high))), 2);
    low = v128.xor(v128.load(small, 64), v128.load(lows, 32));
    high = v128.xor(v128.load(small, 80), v128.load(highs, 32));
    store<u16>(out, i8x16.bitmask(v128.or(matches(wanted, low, high), matches(other, low, high))), 4);
    low = v128.xor(v128.load(small, 96), v128.load(lows, 48));
    high = v128.xor(v128.load(small, 112), v128.load(highs, 48));
    store<u16>(out, i8x16.bitmask(v128.or(matches(wanted, low, high), matches(other, low, high))), 6);
  }
}

/** The same, where the other draft has a total of its own. */
// @inline
export function matchTwoTotals(
  drafting: Drafting,
  wanted: v128,
  other: v128,
  total: u32,
  otherTotal: u32,
  last: u32,
  out: usize,
): void {
  let small = drafting.lows - ((last + 1) << 1);
  let lows = drafting.lows + total - last;
  let highs = drafting.highs + total - last;
  const gap = otherTotal - total;
  let low: v128;
  let high: v128;
  let first: v128;
  let second: v128;
  for (const stop = out + STRETCH / 8; out < stop; out += 8, small += 128, lows += 64, highs += 64) {
    const lows2 = lows + gap;
    const highs2 = highs + gap;
    low = v128.load(small);
    high = v128.load(small, 16);
    first = matches(wanted, v128.xor(low, v128.load(lows)), v128.xor(high, v128.load(highs)));
    second = matches(other, v128.xor(low, v128.load(lows2)), v128.xor(high, v128.load(highs2)));
    store<u16>(out, i8x16.bitmask(v128.or(first, second)));
    low = v128.load(small, 32);
    high = v128.load(small, 48);
    first = matches(wanted, v128.xor(low, v128.load(lows, 16)), v128.xor(high, v128.load(highs, 16)));
    second = matches(other, v128.xor(low, v128.load(lows2, 16)), v128.xor(high, v128.load(highs2, 16)));
    store<u16>(out, i8x16.bitmask(v128.or(first, second)), 2);
    low = v128.load(small, 64);
    high = v128.load(small, 80);
    first = matches(wanted, v128.xor(low, v128.load(lows, 32)), v128.xor(high, v128.load(highs, 32)));
    second = matches(other, v128.xor(low, v128.load(lows2, 32)), v128.xor(high, v128.load(highs2, 32)));
    store<u16>(out, i8x16.bitmask(v128.or(first, second)), 4);
    low = v128.load(small, 96);
    high = v128.load(small, 112);
    first = matches(wanted, v128.xor(low, v128.load(lows, 48)), v128.xor(high, v128.load(highs, 48)));
    second = matches(other, v128.xor(low, v128.load(lows2, 48)), v128.xor(high, v128.load(highs2, 48)));
    store<u16>(out, i8x16.bitmask(v128.or(first, second)), 6);
  }
}
