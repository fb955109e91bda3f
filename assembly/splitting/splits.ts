// Three ways to look at the two-way splits of one heap: mark them all, mark those with a rare part, or search for one
// value. The mirror puts both parts of neighbouring splits in the same order, so one XOR serves 4 or 8 of them.
//
// A move takes some counters and splits the `rest`. A split is named by its smaller part, and its value is the XOR of
// its parts' values. `marks` has a byte for each value, since setting bits would make each store wait for the last. The
// caller sees to it that the parts are known, and that the smaller ones are in the mirror.
import { itemOf, lengthOf, takesLeaving, unequalParts } from "./rules";
import { rareHeap, rareValue, SplitTable, valueAt } from "./table";
import { FIRST_SEARCH_PARTS } from "./tuning";

/** One past the largest smaller part of `rest`. */
// @inline
export function endOfParts(table: SplitTable, rest: u32): u32 {
  return min((rest - unequalParts(table.rules)) >> 1, table.lastMirrored) + 1;
}

// @inline
function markFour(marks: usize, four: u64): void {
  const upper = u32(four >> 32);
  store<u8>(marks + (u32(four) & 0xffff), 1);
  store<u8>(marks + (u32(four) >> 16), 1);
  store<u8>(marks + (upper & 0xffff), 1);
  store<u8>(marks + (upper >> 16), 1);
}

/** Marks the splits of `slot` whose smaller part is in [from, to). */
export function markSplits(table: SplitTable, marks: usize, slot: u32, from: u32, to: u32): void {
  const takes = takesLeaving(table.rules, 2);
  for (let index: u32 = 0; index < lengthOf(takes) && itemOf(takes, index) < slot; index++) {
    const rest = slot - itemOf(takes, index);
    const end = min(to, endOfParts(table, rest));
    if (end <= from) return;
    let small = table.mirror - ((end - 1) << 1);
    let large = table.values + ((rest - end + 1) << 1);
    const stop = small + ((end - from) << 1);
    for (; small + 32 <= stop; small += 32, large += 32) {
      const first = load<u64>(small) ^ load<u64>(large);
      const second = load<u64>(small, 8) ^ load<u64>(large, 8);
      const third = load<u64>(small, 16) ^ load<u64>(large, 16);
      const fourth = load<u64>(small, 24) ^ load<u64>(large, 24);
      markFour(marks, first);
      markFour(marks, second);
      markFour(marks, third);
      markFour(marks, fourth);
    }
    for (; small < stop; small += 2, large += 2) store<u8>(marks + (load<u16>(small) ^ load<u16>(large)), 1);
  }
}

/** Marks the splits into the `count` values at `small` and, in reverse order, those at `large`. It needs no table. */
export function markPairs(marks: usize, small: usize, large: usize, count: u32): void {
  const stop = small + (count << 1);
  for (large += count << 1; small + 16 <= stop; small += 16) {
    large -= 16;
    const partners = v128.load(large);
    const eight = v128.xor(v128.load(small), v128.shuffle<u16>(partners, partners, 7, 6, 5, 4, 3, 2, 1, 0));
    markFour(marks, i64x2.extract_lane(eight, 0));
    markFour(marks, i64x2.extract_lane(eight, 1));
  }
  for (; small < stop; small += 2, large -= 2) store<u8>(marks + (load<u16>(small) ^ load<u16>(large - 2)), 1);
}

/** The value of the split into a listed rare heap and its partner. `total` is the address of the value of their sum. */
// @inline
function rareSplit(total: usize, rare: usize, index: u32): u32 {
  return u32(load<u16>(total - (rareHeap(rare, index) << 1))) ^ rareValue(rare, index);
}

/** Marks the splits of `rest` in which one part is one of the rare heaps [from, to) of the list. */
export function markRareSplits(table: SplitTable, marks: usize, rest: u32, from: u32, to: u32): void {
  const total = table.values + (rest << 1);
  const stop = table.rare + (to << 3);
  let rare = table.rare + (from << 3);
  for (; rare + 32 <= stop; rare += 32) {
    const first = rareSplit(total, rare, 0);
    const second = rareSplit(total, rare, 1);
    const third = rareSplit(total, rare, 2);
    const fourth = rareSplit(total, rare, 3);
    store<u8>(marks + first, 1);
    store<u8>(marks + second, 1);
    store<u8>(marks + third, 1);
    store<u8>(marks + fourth, 1);
  }
  for (; rare < stop; rare += 8) store<u8>(marks + rareSplit(total, rare, 0), 1);
}

/** Marks the moves that leave one heap and take at least `least`. */
export function markOneHeapMoves(table: SplitTable, marks: usize, slot: u32, least: u32): void {
  const takes = takesLeaving(table.rules, 1);
  for (let index: u32 = 0; index < lengthOf(takes) && itemOf(takes, index) < slot; index++) {
    if (itemOf(takes, index) >= least) store<u8>(marks + valueAt(table.values, slot - itemOf(takes, index)), 1);
  }
}

/** Whether a move leaves one heap of this value. Every take must be less than `slot`. */
export function hasOneHeapMove(table: SplitTable, slot: u32, value: u32): bool {
  const takes = takesLeaving(table.rules, 1);
  for (let index: u32 = 0; index < lengthOf(takes); index++) {
    if (valueAt(table.values, slot - itemOf(takes, index)) === value) return true;
  }
  return false;
}

/** Which of 8 splits have the value `wanted`; `at` counts bytes from the pointers. */
// @inline
function matches(small: usize, large: usize, at: u32, wanted: v128): v128 {
  return i16x8.eq(v128.xor(v128.load(small + at), wanted), v128.load(large + at));
}

/** A smaller part in [from, to) of a split of `rest` with this value, or 0. */
// @inline
function searchParts(table: SplitTable, rest: u32, value: u32, from: u32, to: u32): u32 {
  const wanted = i16x8.splat(i16(value));
  let small = table.mirror - ((from + 31) << 1);
  let large = table.values + ((rest - from - 31) << 1);
  let part = from;
  for (; part + 32 <= to; part += 32, small -= 64, large -= 64) {
    const first = i16x8.eq(v128.xor(v128.load(small), wanted), v128.load(large));
    const second = i16x8.eq(v128.xor(v128.load(small, 16), wanted), v128.load(large, 16));
    const third = i16x8.eq(v128.xor(v128.load(small, 32), wanted), v128.load(large, 32));
    const fourth = i16x8.eq(v128.xor(v128.load(small, 48), wanted), v128.load(large, 48));
    if (v128.any_true(v128.or(v128.or(first, second), v128.or(third, fourth)))) {
      const lower = i8x16.bitmask(i8x16.narrow_i16x8_s(first, second));
      const upper = i8x16.bitmask(i8x16.narrow_i16x8_s(third, fourth));
      return part + clz(lower | (upper << 16));
    }
  }
  for (; part + 8 <= to; part += 8, small -= 16, large -= 16) {
    const found = i16x8.bitmask(matches(small, large, 48, wanted));
    if (found) return part + clz(found << 24);
  }
  for (; part < to; part++)
    if ((valueAt(table.values, part) ^ valueAt(table.values, rest - part)) === value) return part;
  return 0;
}

/**
 * A split of `slot` with this value and a smaller part in [from, to): the part, plus the take times 2^32; or 0.
 * The takes alternate, on ranges of parts that double, since a value that one never gives may be easy for another.
 */
export function findSplit(table: SplitTable, slot: u32, value: u32, from: u32, to: u32): u64 {
  const takes = takesLeaving(table.rules, 2);
  const count = lengthOf(takes);
  const last = min(to, (slot >> 1) + 1);
  for (let length = count > 1 ? FIRST_SEARCH_PARTS : last; from < last; from += length, length <<= 1) {
    for (let index: u32 = 0; index < count && itemOf(takes, index) < slot; index++) {
      const take = itemOf(takes, index);
      const end = min(min(from + length, last), endOfParts(table, slot - take));
      const part = searchParts(table, slot - take, value, from, end);
      if (part) return u64(part) | (u64(take) << 32);
    }
  }
  return 0;
}
