// A worker's side: drafts that go on past their least absent value, since a split that they leave out may have it.
//
// A value that is shown absent is reported, and then counts as seen, so that its class gets the next target. The 16
// classes are searched together, and so most further candidates cost little. One that had to wait for another of its
// class costs a whole round, which the allowances grant only where the coordinator is likely to need it.
import { Draft, searchedFor, see } from "../splitting/drafts/draft";
import { draftingOf } from "../splitting/drafts/layout";
import { SEARCH_SCRATCH } from "../splitting/drafts/marks";
import { Tile } from "../splitting/drafts/match";
import { draftOf, isSettled, searchNextTile } from "../splitting/drafts/search";
import { startGroup } from "../splitting/drafts/start";
import { SplitTable } from "../splitting/table";
import { noteRewards } from "./parts";
import { ABSENT, Reports, rowOf, WHOLE_ROUND } from "./reports";

/** Whether to search on for a draft's value, which would be its candidate number `index`. */
// @inline
function isWorthSearching(reports: Reports, draft: Draft, index: u32): bool {
  // Where only rare values are searched for, nearly all are soon found. Any other is probably absent.
  const cost = draft.hasRareSplits ? searchedFor(draft) + 1 : draft.round - searchedFor(draft);
  return index === 0 || cost * WHOLE_ROUND <= draft.round * u32(load<u16>(reports.allowances + (index << 1)));
}

/** Reports what the draft has settled, and says whether its search must go on. If not, its row is full. */
function report(table: SplitTable, reports: Reports, draft: Draft, countAt: usize): bool {
  const row = rowOf(reports, draft.slot);
  let hasStopped = false;
  for (let index = u32(load<u8>(countAt)); index < reports.width; index++) {
    const isAbsent = isSettled(table, draft);
    if (!isAbsent && !hasStopped && isWorthSearching(reports, draft, index)) {
      store<u8>(countAt, index);
      return true;
    }
    if (!isAbsent) hasStopped = true;
    if (index === 0) noteRewards(table, reports, draft);
    store<u16>(row + (index << 1), draft.value | (isAbsent ? ABSENT : 0));
    see(draft, draft.value);
  }
  return false;
}

/**
 * Writes the reports of the `count` slots from `slot`, at most a group. The table must be whole, with the search's bytes
 * of every slot below `reports.known`, and that must be a stretch more than half of the last slot.
 */
export function draftReports(table: SplitTable, reports: Reports, slot: u32, count: u32): void {
  const drafting = draftingOf(table);
  const group = drafting.drafts;
  startGroup(table, drafting.rows, group, slot, count, reports.known);
  for (let place: u32 = 0; place < count; place++) store<u8>(reports.counts + place, 0);
  let open = u32.MAX_VALUE >> (32 - count);
  while (true) {
    for (let places = open; places; places &= places - 1) {
      const place = ctz(places);
      const draft = draftOf(table, group, place);
      const isOnFirst = load<u8>(reports.counts + place) === 0 && !isSettled(table, draft);
      if (!isOnFirst && !report(table, reports, draft, reports.counts + place)) open ^= 1 << place;
    }
    if (!open) return;
    searchNextTile(table, changetype<Tile>(drafting.rows + SEARCH_SCRATCH), group, open);
  }
}
