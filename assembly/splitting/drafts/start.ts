import { SplitTable } from "../table";
import { SINCE, setTargets } from "./draft";
import { draftingOf } from "./layout";
import { MARKED_TOTALS, markGroup } from "./marks";
import { STRETCH } from "./match";
import { draftOf } from "./search";

/** Begins the drafts of the `count` slots from `slot`, at most 32, from the values of the slots below `known`. */
// @inline
export function startGroup(table: SplitTable, rows: usize, group: usize, slot: u32, count: u32, known: u32): void {
  const drafting = draftingOf(table);
  const rareCount = atomic.load<u32>(changetype<usize>(table) + offsetof<SplitTable>("rareCount"));
  const hasRareSplits = drafting.marksRare && rareCount <= table.rareRoom;
  // The last run of totals may pass the group's end.
  const firstPart = slot + count + MARKED_TOTALS - known;
  const round = ((slot + count) >> 1) / STRETCH + 1;
  for (let place: u32 = 0; place < count; place++) {
    const draft = draftOf(table, group, place);
    for (let at = SINCE; at < drafting.draftBytes; at += 16) v128.store(changetype<usize>(draft) + at, i8x16.splat(0));
    draft.slot = slot + place;
    draft.firstPart = firstPart;
    draft.hasRareSplits = hasRareSplits;
    draft.round = round;
    draft.clock = 0;
    draft.hitCount = 0;
  }
  markGroup(table, rows, group, slot, count, firstPart, hasRareSplits ? rareCount : 0);
  for (let place: u32 = 0; place < count; place++) setTargets(draftOf(table, group, place));
}
