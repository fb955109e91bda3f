// One list of parts for all workers (see splitting/drafts/parts.ts). Each alone would see too few heaps to learn it.
//
// A worker sends back rewards: a sample of the scores that it would have added, each a part that has earned REWARD.
// The coordinator adds them up and lists the parts as usual, and sends out the changes. Both sides keep the list as
// `chosen`, a bit for each slot in whole u64. None of this can change a value.
import { Draft, hitOf } from "../splitting/drafts/draft";
import { draftingOf } from "../splitting/drafts/layout";
import { addScore, rewardHits } from "../splitting/drafts/parts";
import { isRare, rareHeap, rareValue, SplitTable, valueAt } from "../splitting/table";
import { Reports } from "./reports";
import { REWARD } from "./tuning";

/** What is left over goes to the next part, so each is paid its score on average. */
// @inline
function payOut(reports: Reports, scores: usize, part: u32): void {
  let unpaid = reports.unpaid + load<u16>(scores + (part << 1));
  store<u16>(scores + (part << 1), 0);
  for (; unpaid >= REWARD; unpaid -= REWARD) {
    if (reports.rewardCount < reports.rewardRoom) store<u32>(reports.rewards + (reports.rewardCount++ << 2), part);
  }
  reports.unpaid = unpaid;
}

/** For a draft that has just settled its first value. A worker's scores are zeroes between calls. */
export function noteRewards(table: SplitTable, reports: Reports, draft: Draft): void {
  const scores = draftingOf(table).scores;
  rewardHits(table, draft);
  for (let index: u32 = 0; index < draft.hitCount; index++) {
    payOut(reports, scores, hitOf(draft, index).part);
    payOut(reports, scores, hitOf(draft, index).partner);
  }
}

/** Adds `count` rewards to the scores, and says whether all were for heaps below `end`. */
export function addRewards(table: SplitTable, rewards: usize, count: u32, end: u32): bool {
  for (let index: u32 = 0; index < count; index++) {
    const part = load<u32>(rewards + (index << 2));
    if (part === 0 || part >= end) return false;
    addScore(draftingOf(table).scores, part, REWARD);
  }
  return true;
}

// @inline
function choose(chosen: usize, part: u32, isChosen: bool): void {
  store<u8>(chosen + (part >> 3), u32(load<u8>(chosen + (part >> 3))) | (u32(isChosen) << (part & 7)));
}

/**
 * Sets the list of parts in `chosen`, which must be zeroes. Writes to `changes` the slots below `end` in which it differs
 * from `before`, and returns their count. Where all rare heaps are marked it leaves them out, as a worker lists them itself.
 */
export function findChanges(table: SplitTable, before: usize, chosen: usize, end: u32, changes: usize): u32 {
  const drafting = draftingOf(table);
  for (let index: u32 = 0; index < drafting.partCount; index++) {
    const part = rareHeap(drafting.parts, index);
    choose(chosen, part, !drafting.marksRare || !isRare(table, part, rareValue(drafting.parts, index)));
  }
  let count: u32 = 0;
  for (let slot: u32 = 0; slot < end; slot += 64) {
    for (let bits = load<u64>(before + (slot >> 3)) ^ load<u64>(chosen + (slot >> 3)); bits; bits &= bits - 1) {
      store<u32>(changes + (count++ << 2), slot + u32(ctz(bits)));
    }
  }
  return count;
}

/**
 * Lists as many of the chosen parts as fit. All must be known, and below `end`. It adds the rare heaps to `chosen` if they
 * are to be marked, since marking two lists would read the table twice.
 */
export function listChosenParts(table: SplitTable, chosen: usize, end: u32): void {
  const drafting = draftingOf(table);
  const rareCount = drafting.marksRare ? min(table.rareCount, table.rareRoom) : 0;
  for (let index: u32 = 0; index < rareCount; index++) choose(chosen, rareHeap(table.rare, index), true);
  let count: u32 = 0;
  for (let slot: u32 = 0; slot < end; slot += 64) {
    for (let bits = load<u64>(chosen + (slot >> 3)); bits; bits &= bits - 1, count++) {
      const part = slot + u32(ctz(bits));
      if (count < drafting.partRoom)
        store<u64>(drafting.parts + (count << 3), u64(part) | (u64(valueAt(table.values, part)) << 32));
    }
  }
  drafting.partCount = min(count, drafting.partRoom);
  drafting.listedRare = count <= drafting.partRoom ? rareCount : 0;
}
