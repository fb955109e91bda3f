// The direct method: one exact value at a time, for the start of every game and for games that keep making rare heaps.
//
// The least unmarked value is the answer unless a search finds a split that has it. A search passes some 4 splits in
// the time that marking takes for one, but serves one value only; so each search that succeeds is followed by marking
// for about as long, and neither can waste much. Where rare heaps are few their splits are marked first, and then an
// unmarked common value needs no search at all.
//
// A draft is a heap's mex over the moves to heaps that were known when it began. Threads draft neighbouring heaps at
// once, and the drafts are completed in order, with the few moves to newer heaps.
//
// It assumes a whole table, and leaves the values, the mirror and the rare list up to date. `drafts` has `draftCount`
// of `draftBytes` each: a Draft, and from MARKS on a byte for each value and 16 zeroes.
import { itemOf, LONGEST_TAKE, lengthOf, takesAll, takesLeaving, unequalParts } from "./rules";
import {
  compareAndSet,
  FAILED,
  FILLED,
  LIMIT,
  PREPARING,
  read,
  readyCell,
  reportFailure,
  tryLock,
  unlock,
  write,
} from "./schedule";
import { findSplit, markOneHeapMoves, markRareSplits, markRareSplitsOfFour, markSplits } from "./splits";
import { isRare, noteIfRare, rareHeap, SplitTable } from "./table";
import { LEAST_MARKED_PARTS } from "./tuning";

const MARKS: usize = 64;
/** What a draft needs besides its marks, in whole cache lines. */
export const DRAFT_EXTRA_BYTES: usize = MARKS + 64;
/** A lone thread drafts this many heaps together, since one load fetches a rare heap's partners in all of them. */
export const SOLO_DRAFTS: u32 = 4;

class Draft {
  /** Smaller parts below this had partners that were not yet known. */
  firstPart: u32;
  /** Smaller parts from `firstPart` to here are marked. */
  marked: u32;
  /** Whether every split with a rare part is marked. */
  hasRareSplits: bool;
  /** The splits with the rare heaps [premarkedFrom, premarkedTo) of the list were marked before the draft began. */
  premarkedFrom: u32;
  premarkedTo: u32;
  /** The mex of the moves to known heaps. */
  value: u32;
}

// @inline
function nextUnmarked(marks: usize, value: u32): u32 {
  while (true) {
    const unmarked = i8x16.bitmask(i8x16.eq(v128.load(marks + value), i8x16.splat(0)));
    if (unmarked) return value + ctz(unmarked);
    value += 16;
  }
}

/** Raises the draft's value until no split from `firstPart` on has it. */
function raiseToMex(table: SplitTable, draft: Draft, slot: u32): void {
  const marks = changetype<usize>(draft) + MARKS;
  let value = nextUnmarked(marks, draft.value);
  while (value < table.valueBound && (!draft.hasRareSplits || isRare(table, slot, value))) {
    const marked = draft.marked;
    const part = u32(findSplit(table, slot, value, marked, slot));
    if (part === 0) break;
    draft.marked = marked + LEAST_MARKED_PARTS + (((part - marked) >> 2) & ~15);
    markSplits(table, marks, slot, marked, draft.marked);
    value = nextUnmarked(marks, value + 1);
  }
  draft.value = value;
}

// @inline
function marksRareFirst(table: SplitTable, rareCount: u32): bool {
  return table.mask !== 0 && rareCount <= table.rareLimit;
}

/** Marks every split that has a rare part and both parts below `known`, if the list is short enough. */
function markKnownRareSplits(table: SplitTable, draft: Draft, slot: u32, known: u32): bool {
  const marks = changetype<usize>(draft) + MARKS;
  const count = atomic.load<u32>(changetype<usize>(table) + offsetof<SplitTable>("rareCount"));
  if (!marksRareFirst(table, count)) return false;
  const takes = takesLeaving(table.rules, 2);
  let end = count;
  for (let index: u32 = 0; index < lengthOf(takes) && itemOf(takes, index) < slot; index++) {
    const rest = slot - itemOf(takes, index);
    let first: u32 = 0;
    while (end > 0 && rareHeap(table.rare, end - 1) >= min(rest, known)) end--;
    while (first < end && rareHeap(table.rare, first) + known <= rest) first++;
    markRareSplits(table, marks, rest, first, draft.premarkedFrom);
    markRareSplits(table, marks, rest, max(first, draft.premarkedTo), end);
  }
  return true;
}

function clearDraft(table: SplitTable, draft: Draft, premarkedFrom: u32, premarkedTo: u32): void {
  for (let at: u32 = 0; at < table.valueBound; at += 16)
    v128.store(changetype<usize>(draft) + at, i8x16.splat(0), MARKS);
  draft.premarkedFrom = premarkedFrom;
  draft.premarkedTo = premarkedTo;
}

/** Clears the drafts of four slots, and marks the splits with each rare heap whose partners in all four are known. */
function clearFourDrafts(table: SplitTable, slot: u32): void {
  const takes = takesLeaving(table.rules, 2);
  const largestTake = itemOf(takes, lengthOf(takes) - 1);
  let from: u32 = 0;
  let to = marksRareFirst(table, table.rareCount) ? table.rareCount : 0;
  while (to > 0 && rareHeap(table.rare, to - 1) + largestTake >= slot) to--;
  while (from < to && rareHeap(table.rare, from) < SOLO_DRAFTS) from++;
  for (let index: u32 = 0; index < SOLO_DRAFTS; index++) clearDraft(table, draftOf(table, index), from, to);
  for (let index: u32 = 0; index < lengthOf(takes); index++) {
    markRareSplitsOfFour(table, table.drafts + MARKS, table.draftBytes, slot - itemOf(takes, index), from, to);
  }
}

/** Drafts `slot` from the values of the slots below `known`. The draft must be cleared. */
function beginDraft(table: SplitTable, draft: Draft, slot: u32, known: u32): void {
  const marks = changetype<usize>(draft) + MARKS;
  const leastTake = itemOf(takesLeaving(table.rules, 2), 0);
  draft.hasRareSplits = markKnownRareSplits(table, draft, slot, known);
  // Two equal parts may have marked 0. For an even heap 0 is rare, so a search will decide it.
  if (unequalParts(table.rules) && (slot & 1) === 0) store<u8>(marks, 0);
  if (slot <= LONGEST_TAKE && takesAll(table.rules, slot)) store<u8>(marks, 1);
  markOneHeapMoves(table, marks, slot, slot - known + 1);
  draft.firstPart = slot > known + leastTake ? slot - known - leastTake + 1 : 1;
  draft.marked = draft.firstPart + (draft.hasRareSplits ? 0 : LEAST_MARKED_PARTS);
  markSplits(table, marks, slot, draft.firstPart, draft.marked);
  draft.value = 0;
  raiseToMex(table, draft, slot);
}

/** Stores a value, and says whether it is below the bound. */
export function storeValue(table: SplitTable, slot: u32, value: u32): bool {
  store<u16>(table.values + (slot << 1), value);
  if (slot <= table.lastMirrored) store<u16>(table.mirror - (slot << 1), value);
  if (value >= table.valueBound) return false;
  if (table.mask) noteIfRare(table, slot, value);
  return true;
}

/** Fills slots [from, to) on one thread, and returns `to`, or the slot of a value that has reached the bound. */
export function fillDirect(table: SplitTable, from: u32, to: u32): u32 {
  for (let slot = from; slot < to; slot++) {
    const place = (slot - from) % SOLO_DRAFTS;
    if (place === 0) clearFourDrafts(table, slot);
    const draft = changetype<Draft>(table.drafts + place * table.draftBytes);
    beginDraft(table, draft, slot, slot);
    if (!storeValue(table, slot, draft.value)) return slot;
  }
  return to;
}

// @inline
function draftOf(table: SplitTable, slot: u32): Draft {
  return changetype<Draft>(table.drafts + (slot % table.draftCount) * table.draftBytes);
}

/** Adds the moves to the newest heaps to each draft that is ready, in order. The caller holds the lock. */
function completeDrafts(table: SplitTable): void {
  const schedule = table.schedule;
  for (let slot = read(schedule, FILLED); read(schedule, readyCell(slot)) === slot; slot++) {
    const draft = draftOf(table, slot);
    const marks = changetype<usize>(draft) + MARKS;
    markOneHeapMoves(table, marks, slot, 0);
    markSplits(table, marks, slot, 1, draft.firstPart);
    if (load<u8>(marks + draft.value)) raiseToMex(table, draft, slot);
    write(schedule, readyCell(slot), 0);
    if (!storeValue(table, slot, draft.value)) {
      reportFailure(schedule, slot);
      return;
    }
    write(schedule, FILLED, slot + 1);
  }
}

/** Completes the drafts that are ready, or begins one more. It says whether there was anything to do. */
export function workOnDirect(table: SplitTable): bool {
  const schedule = table.schedule;
  const filled = read(schedule, FILLED);
  if (read(schedule, readyCell(filled)) === filled && tryLock(schedule)) {
    completeDrafts(table);
    unlock(schedule);
    return true;
  }
  const slot = read(schedule, PREPARING);
  const end = min(min(read(schedule, LIMIT), read(schedule, FAILED)), filled + table.draftCount);
  if (slot >= end || !compareAndSet(schedule, PREPARING, slot, slot + 1)) return false;
  clearDraft(table, draftOf(table, slot), 0, 0);
  beginDraft(table, draftOf(table, slot), slot, filled);
  write(schedule, readyCell(slot), slot);
  return true;
}
