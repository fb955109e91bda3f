// The drafting method, for games that keep making rare heaps or whose values are spread too thinly for hints.
//
// A draft is a heap's mex over its splits into heaps that were known when it began. It marks the splits with the parts
// that have been most useful (marks.ts, parts.ts), and searches the rest for the values that are left (search.ts). Any
// thread drafts a group of neighbouring heaps, and the drafts are completed in order, with the few moves to newer heaps.
//
// It assumes a whole table, and leaves the values, the mirror and the rare list up to date. `drafts` is a ring of
// `groupCount` groups, each of `groupHeaps` drafts of `draftBytes`. A group's ready cell has its first slot once it may
// be completed, and the complement of that while it waits to be revised.
import { storeValue } from "../direct";
import { itemOf, lengthOf, takesLeaving } from "../rules";
import {
  compareAndSet,
  FAILED,
  FILLED,
  LIMIT,
  PREPARING,
  PROVING,
  read,
  readyCell,
  reportFailure,
  tryLock,
  unlock,
  write,
} from "../schedule";
import { findSplit } from "../splits";
import { SplitTable, valueAt } from "../table";
import { Draft, see } from "./draft";
import { Drafting, draftingOf } from "./layout";
import { SEARCH_SCRATCH, THREAD_BYTES } from "./marks";
import { storeBytes } from "./match";
import { rewardHits } from "./parts";
import { draftOf, settle } from "./search";
import { startGroup } from "./start";
import { REVISED_GROUPS } from "./tuning";

export { DRAFT_FIXED_BYTES } from "./draft";
export { DRAFT_VALUE_BOUND, Drafting } from "./layout";
export { MARKED_TOTALS, THREAD_BYTES } from "./marks";
export { fillLargeParts, fillSmallParts, STRETCH } from "./match";
export { LISTED_SCORE, listParts } from "./parts";

// @inline
function groupOf(drafting: Drafting, slot: u32): usize {
  return (
    drafting.drafts + ((slot / drafting.groupHeaps) % drafting.groupCount) * drafting.groupHeaps * drafting.draftBytes
  );
}

function draftGroup(table: SplitTable, rows: usize, slot: u32, count: u32, known: u32): void {
  const group = groupOf(draftingOf(table), slot);
  startGroup(table, rows, group, slot, count, known);
  settle(table, rows + SEARCH_SCRATCH, group, u32.MAX_VALUE >> (32 - count));
  for (let place: u32 = 0; place < count; place++) rewardHits(table, draftOf(table, group, place));
}

/** Raises a settled draft's value until no split from `firstPart` on has it. Both parts of those must be known. */
function revise(table: SplitTable, rows: usize, draft: Draft, firstPart: u32): void {
  while (true) {
    settle(table, rows + SEARCH_SCRATCH, changetype<usize>(draft), 1);
    if (draft.value >= table.valueBound || !findSplit(table, draft.slot, draft.value, firstPart, draft.firstPart))
      return;
    see(draft, draft.value);
  }
}

/** Adds the moves that the draft has left out. All slots before it are known. */
function completeDraft(table: SplitTable, rows: usize, draft: Draft): void {
  const takes = takesLeaving(table.rules, 1);
  for (let index: u32 = 0; index < lengthOf(takes); index++) {
    see(draft, valueAt(table.values, draft.slot - itemOf(takes, index)));
  }
  revise(table, rows, draft, 1);
}

/** Completes the next group, if it is still ready. The caller holds the lock. */
function completeGroup(table: SplitTable, rows: usize): void {
  const drafting = draftingOf(table);
  const schedule = table.schedule;
  const from = read(schedule, FILLED);
  if (read(schedule, readyCell(from / drafting.groupHeaps)) !== from) return;
  write(schedule, readyCell(from / drafting.groupHeaps), 0);
  const group = groupOf(drafting, from);
  const end = min(from + drafting.groupHeaps, read(schedule, LIMIT));
  let slot = from;
  for (; slot < end; slot++) {
    const draft = draftOf(table, group, slot - from);
    completeDraft(table, rows, draft);
    storeBytes(drafting, slot, draft.value);
    if (storeValue(table, slot, draft.value)) continue;
    reportFailure(schedule, slot);
    break;
  }
  write(schedule, FILLED, slot);
}

/** Revises the next group that is drafted, once it is nearly due. Most of the searches that newer heaps cause fall here. */
function reviseGroup(table: SplitTable, rows: usize, known: u32): bool {
  const drafting = draftingOf(table);
  const schedule = table.schedule;
  const heaps = drafting.groupHeaps;
  const from = read(schedule, PROVING);
  if (from >= known + REVISED_GROUPS * heaps || read(schedule, readyCell(from / heaps)) !== ~from) return false;
  if (!compareAndSet(schedule, PROVING, from, from + heaps)) return true;
  const group = groupOf(drafting, from);
  for (let slot = from; slot < min(from + heaps, read(schedule, LIMIT)); slot++) {
    revise(table, rows, draftOf(table, group, slot - from), slot - known + 1);
  }
  write(schedule, readyCell(from / heaps), from);
  return true;
}

/** Completes a group that is ready, revises one, or drafts one more. It says whether there was anything to do. */
export function workOnDrafts(table: SplitTable, threadIndex: u32): bool {
  const drafting = draftingOf(table);
  const schedule = table.schedule;
  const rows = drafting.rows + threadIndex * THREAD_BYTES;
  const heaps = drafting.groupHeaps;
  const filled = read(schedule, FILLED);
  if (read(schedule, readyCell(filled / heaps)) === filled && tryLock(schedule)) {
    completeGroup(table, rows);
    unlock(schedule);
    return true;
  }
  if (reviseGroup(table, rows, filled)) return true;
  const slot = read(schedule, PREPARING);
  const limit = read(schedule, LIMIT);
  if (slot >= min(min(limit, read(schedule, FAILED)), filled + heaps * drafting.groupCount)) return false;
  if (!compareAndSet(schedule, PREPARING, slot, slot + heaps)) return true;
  draftGroup(table, rows, slot, min(heaps, limit - slot), filled);
  write(schedule, readyCell(slot / heaps), drafting.groupCount > 2 * REVISED_GROUPS ? ~slot : slot);
  return true;
}
