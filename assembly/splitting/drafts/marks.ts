// Starts the drafts of a group of heaps, by marking their splits with the listed parts (see parts.ts).
//
// A total is what a move leaves to be split. Sixteen neighbouring totals are marked together, since one part's partners
// in them share a cache line, and each serves every heap of the group that reaches it.
//
// A thread has THREAD_BYTES of `rows`: for each total a row of ROW_BYTES, with a byte for each value and zeroes between
// calls; then scratch for its searches. They start on a multiple of DRAFT_VALUE_BOUND, so that one XOR gives both the
// value of a split and the address of its mark.
import { addSet } from "../bitsets";
import { itemOf, lengthOf, takesLeaving, unequalParts } from "../rules";
import { rareHeap, rareValue, SplitTable } from "../table";
import { SEEN } from "./draft";
import { DRAFT_VALUE_BOUND, draftingOf } from "./layout";

export const MARKED_TOTALS: u32 = 16;
/** The excess keeps the rows from competing for the same sets of the cache. */
const ROW_BYTES: u32 = DRAFT_VALUE_BOUND + 320;
export const SEARCH_SCRATCH: u32 = MARKED_TOTALS * ROW_BYTES;
export const THREAD_BYTES: u32 = (MARKED_TOTALS + 1) * DRAFT_VALUE_BOUND;

/** The first index in [from, to) of an ascending list of parts with a heap of at least `heap`; or `to`. */
// @inline
function firstAtLeast(list: usize, from: u32, to: u32, heap: u32): u32 {
  while (from < to) {
    const middle = (from + to) >> 1;
    if (rareHeap(list, middle) < heap) from = middle + 1;
    else to = middle;
  }
  return from;
}

/** Marks the totals from `total` on, for the entries [from, to) of a list that lie in [firstPart, total). */
function markParts(table: SplitTable, rows: usize, total: u32, firstPart: u32, list: usize, from: u32, to: u32): void {
  const end = table.values + (total << 1);
  const stop = list + (firstAtLeast(list, from, to, total) << 3);
  for (let entry = list + (firstAtLeast(list, from, to, firstPart) << 3); entry < stop; entry += 8) {
    const partners = end - (rareHeap(entry, 0) << 1);
    const mark = rareValue(entry, 0) | u32(rows);
    store<u8>(u32(load<u16>(partners)) ^ mark, 1);
    store<u8>(u32(load<u16>(partners, 2)) ^ mark, 1, ROW_BYTES);
    store<u8>(u32(load<u16>(partners, 4)) ^ mark, 1, 2 * ROW_BYTES);
    store<u8>(u32(load<u16>(partners, 6)) ^ mark, 1, 3 * ROW_BYTES);
    store<u8>(u32(load<u16>(partners, 8)) ^ mark, 1, 4 * ROW_BYTES);
    store<u8>(u32(load<u16>(partners, 10)) ^ mark, 1, 5 * ROW_BYTES);
    store<u8>(u32(load<u16>(partners, 12)) ^ mark, 1, 6 * ROW_BYTES);
    store<u8>(u32(load<u16>(partners, 14)) ^ mark, 1, 7 * ROW_BYTES);
    store<u8>(u32(load<u16>(partners, 16)) ^ mark, 1, 8 * ROW_BYTES);
    store<u8>(u32(load<u16>(partners, 18)) ^ mark, 1, 9 * ROW_BYTES);
    store<u8>(u32(load<u16>(partners, 20)) ^ mark, 1, 10 * ROW_BYTES);
    store<u8>(u32(load<u16>(partners, 22)) ^ mark, 1, 11 * ROW_BYTES);
    store<u8>(u32(load<u16>(partners, 24)) ^ mark, 1, 12 * ROW_BYTES);
    store<u8>(u32(load<u16>(partners, 26)) ^ mark, 1, 13 * ROW_BYTES);
    store<u8>(u32(load<u16>(partners, 28)) ^ mark, 1, 14 * ROW_BYTES);
    store<u8>(u32(load<u16>(partners, 30)) ^ mark, 1, 15 * ROW_BYTES);
  }
}

/** Turns a row into a bitset with the layout of SEEN, at its own start, and clears the rest. */
function packRow(row: usize, bytes: u32): void {
  const zeroes = i8x16.splat(0);
  for (let at: u32 = 0; at < bytes; at += 16) {
    const marks = row + (at << 3);
    let bits = v128.load(marks, 112);
    bits = v128.or(i8x16.add(bits, bits), v128.load(marks, 96));
    bits = v128.or(i8x16.add(bits, bits), v128.load(marks, 80));
    bits = v128.or(i8x16.add(bits, bits), v128.load(marks, 64));
    bits = v128.or(i8x16.add(bits, bits), v128.load(marks, 48));
    bits = v128.or(i8x16.add(bits, bits), v128.load(marks, 32));
    bits = v128.or(i8x16.add(bits, bits), v128.load(marks, 16));
    bits = v128.or(i8x16.add(bits, bits), v128.load(marks));
    v128.store(marks, zeroes);
    v128.store(marks, zeroes, 16);
    v128.store(marks, zeroes, 32);
    v128.store(marks, zeroes, 48);
    v128.store(marks, zeroes, 64);
    v128.store(marks, zeroes, 80);
    v128.store(marks, zeroes, 96);
    v128.store(marks, zeroes, 112);
    v128.store(row + at, bits);
  }
}

/**
 * Adds to the SEEN of `count` drafts, for the slots from `slot`, their splits with a listed part from `firstPart` on.
 * The rare heaps below index `rareEnd` count as listed. All partners must be known, in whole runs of 16 totals.
 */
export function markGroup(
  table: SplitTable,
  rows: usize,
  drafts: usize,
  slot: u32,
  count: u32,
  firstPart: u32,
  rareEnd: u32,
): void {
  const drafting = draftingOf(table);
  const takes = takesLeaving(table.rules, 2);
  const bytes = max(table.valueBound >> 3, 16);
  let total: u32 = 0;
  for (let next = lengthOf(takes); next > 0; next--) {
    const least = slot - itemOf(takes, next - 1);
    for (total = max(total, least); total < least + count; total += MARKED_TOTALS) {
      markParts(table, rows, total, firstPart, drafting.parts, 0, drafting.partCount);
      markParts(table, rows, total, firstPart, table.rare, drafting.listedRare, rareEnd);
      for (let lane: u32 = 0; lane < MARKED_TOTALS; lane++) {
        const row = rows + lane * ROW_BYTES;
        // Two equal parts may have marked 0. For an even heap 0 is rare, so a search will decide it.
        if (unequalParts(table.rules) && ((total + lane) & 1) === 0) store<u8>(row, 0);
        packRow(row, bytes);
        for (let index: u32 = 0; index < lengthOf(takes); index++) {
          // A slot before the group wraps to a large number.
          const place = total + lane + itemOf(takes, index) - slot;
          if (place < count) addSet(drafts + place * drafting.draftBytes + SEEN, row, bytes);
        }
        for (let at: u32 = 0; at < bytes; at += 16) v128.store(row + at, i8x16.splat(0));
      }
    }
  }
}
