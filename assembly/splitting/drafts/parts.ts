// Learns which parts to mark. The values that are hard to find mostly come from a few heaps whose own values are
// unusual, and the same heaps serve again and again. So both parts of each witness that a search had to find earn a
// share of what the search cost, and the heaps with high scores are listed. Any list gives right values.
//
//   scores  an i16 for each slot, and 64 more. Threads add to them unguarded, since a lost update is harmless.
//   parts   ascending pairs of u32, a heap and its value, as in the rare list

import { lengthOf, takesLeaving } from "../rules";
import { rareHeap, SplitTable, valueAt } from "../table";
import { Draft, hitOf, searchedFor } from "./draft";
import { draftingOf } from "./layout";
import { HIT_MARKS, LISTED_DECAY, STRETCH_MARKS, UNLISTED_DECAY } from "./tuning";

export const LISTED_SCORE: i32 = 4096;

// @inline
export function addScore(scores: usize, slot: u32, score: i32): void {
  store<i16>(scores + (slot << 1), min(load<i16>(scores + (slot << 1)) + score, i16.MAX_VALUE));
}

/** Rewards the witnesses below a settled draft's value. The round that shows the value absent was needed anyway. */
export function rewardHits(table: SplitTable, draft: Draft): void {
  const drafting = draftingOf(table);
  let needed: u32 = 0;
  for (let index: u32 = 0; index < draft.hitCount; index++) needed += u32(hitOf(draft, index).value < draft.value);
  const isByRound = searchedFor(draft) >= draft.round;
  const stretches = (draft.clock - (isByRound ? draft.round : 0)) * lengthOf(takesLeaving(table.rules, 2));
  const marks = f64(stretches * STRETCH_MARKS) / max(needed, 1);
  for (let index: u32 = 0; index < draft.hitCount; index++) {
    const hit = hitOf(draft, index);
    const score = i32(
      min((HIT_MARKS + (hit.value < draft.value ? marks : 0)) * drafting.scorePerMark, LISTED_SCORE / 2),
    );
    addScore(drafting.scores, hit.part, score);
    addScore(drafting.scores, hit.partner, score);
  }
}

/**
 * Lets 8 scores decay, and says which were high enough to be listed. A listed heap earns nothing, since no search finds
 * it, so it decays slowly; in the end it has to earn its place again.
 */
// @inline
function decay(at: usize): v128 {
  const eight = v128.load(at);
  const isListed = i16x8.gt_s(eight, i16x8.splat(i16(LISTED_SCORE - 1)));
  const kept = v128.bitselect(i16x8.splat(LISTED_DECAY), i16x8.splat(UNLISTED_DECAY), isListed);
  v128.store(at, i16x8.q15mulr_sat_s(eight, kept));
  return isListed;
}

/**
 * Lists the heaps below `end` afresh, with the first `listedRare` rare heaps, and says whether all fitted.
 */
export function listParts(table: SplitTable, end: u32): bool {
  const drafting = draftingOf(table);
  const scores = drafting.scores;
  for (let index: u32 = 0; index < drafting.listedRare; index++) {
    const at = scores + (rareHeap(table.rare, index) << 1);
    store<i16>(at, max<i32>(load<i16>(at), LISTED_SCORE));
  }
  const parts = drafting.parts;
  const room = drafting.partRoom;
  const values = table.values;
  let count: u32 = 0;
  for (let slot: u32 = 0; slot < end; slot += 64) {
    let listed: u64 = 0;
    for (let lane: u32 = 0; lane < 64; lane += 16) {
      const at = scores + ((slot + lane) << 1);
      listed |= u64(i8x16.bitmask(i8x16.narrow_i16x8_s(decay(at), decay(at + 16)))) << lane;
    }
    for (; listed; listed &= listed - 1, count++) {
      const part = slot + u32(ctz(listed));
      if (count < room) store<u64>(parts + (count << 3), u64(part) | (u64(valueAt(values, part)) << 32));
    }
  }
  drafting.partCount = min(count, room);
  return count <= room;
}
