// The direct method: one exact value at a time, for the start of every game and for a heap whose guess has failed.
//
// The least unmarked value is the answer unless a search finds a split that has it. A search passes some 4 splits in
// the time that marking takes for one, but serves one value only; so each search that succeeds is followed by marking
// for about as long, and neither can waste much. Where rare heaps are few their splits are marked first, and then an
// unmarked common value needs no search at all.
//
// It assumes a whole table, and leaves the values, the mirror and the rare list up to date. `marks` has a byte for each
// value, and 16 zeroes.
import { itemOf, LONGEST_TAKE, lengthOf, takesAll, takesLeaving, unequalParts } from "./rules";
import { findSplit, markOneHeapMoves, markRareSplits, markSplits } from "./splits";
import { isRare, noteIfRare, rareHeap, SplitTable } from "./table";
import { LEAST_MARKED_PARTS } from "./tuning";

// @inline
function nextUnmarked(marks: usize, value: u32): u32 {
  while (true) {
    const unmarked = i8x16.bitmask(i8x16.eq(v128.load(marks + value), i8x16.splat(0)));
    if (unmarked) return value + ctz(unmarked);
    value += 16;
  }
}

function markEveryRareSplit(table: SplitTable, marks: usize, slot: u32): void {
  const takes = takesLeaving(table.rules, 2);
  let end = table.rareCount;
  for (let index: u32 = 0; index < lengthOf(takes) && itemOf(takes, index) < slot; index++) {
    const rest = slot - itemOf(takes, index);
    while (end > 0 && rareHeap(table.rare, end - 1) >= rest) end--;
    markRareSplits(table, marks, rest, 0, end);
  }
  // Two equal parts may have marked 0. For an even heap 0 is rare, so a search will decide it.
  if (unequalParts(table.rules) && (slot & 1) === 0) store<u8>(marks, 0);
}

export function mexOf(table: SplitTable, marks: usize, slot: u32, isRareFirst: bool): u32 {
  for (let at: u32 = 0; at < table.valueBound; at += 16) v128.store(marks + at, i8x16.splat(0));
  let marked: u32 = isRareFirst ? 1 : 1 + LEAST_MARKED_PARTS;
  if (isRareFirst) markEveryRareSplit(table, marks, slot);
  else markSplits(table, marks, slot, 1, marked);
  if (slot <= LONGEST_TAKE && takesAll(table.rules, slot)) store<u8>(marks, 1);
  markOneHeapMoves(table, marks, slot, 0);
  let value = nextUnmarked(marks, 0);
  while (value < table.valueBound && (!isRareFirst || isRare(table, slot, value))) {
    const part = u32(findSplit(table, slot, value, marked, slot));
    if (part === 0) break;
    const from = marked;
    marked += LEAST_MARKED_PARTS + (((part - from) >> 2) & ~15);
    markSplits(table, marks, slot, from, marked);
    value = nextUnmarked(marks, value + 1);
  }
  return value;
}

/** Stores a value, and says whether it is below the bound. */
export function storeValue(table: SplitTable, slot: u32, value: u32): bool {
  store<u16>(table.values + (slot << 1), value);
  if (slot <= table.lastMirrored) store<u16>(table.mirror - (slot << 1), value);
  if (value >= table.valueBound) return false;
  if (table.mask) noteIfRare(table, slot, value);
  return true;
}

/**
 * Fills slots [from, to), and returns `to`, or the slot of a value that has reached the bound. It marks the splits with
 * a rare part first, as long as the rare list is shorter than `rareLimit`.
 */
export function fillDirect(table: SplitTable, marks: usize, from: u32, to: u32, rareLimit: u32): u32 {
  for (let slot = from; slot < to; slot++) {
    if (!storeValue(table, slot, mexOf(table, marks, slot, table.rareCount < rareLimit))) return slot;
  }
  return to;
}
