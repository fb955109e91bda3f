// The coordinator's side: turns reports into values, in order. A heap's value is its first candidate that no move gives.
// For a candidate that is ABSENT, only the moves that the worker left out are tried. Any other needs all the splits. If
// every candidate is struck out, the direct method finds the value.
//
// It assumes a whole table, and leaves the values, the mirror and the rare list up to date.
import { mexOf, storeValue } from "../splitting/direct";
import { findSplit, hasOneHeapMove } from "../splitting/splits";
import { SplitTable } from "../splitting/table";
import { ABSENT, LEFT_OUT_MARGIN, Reports, rowOf } from "./reports";

// @inline
function countStrikes(reports: Reports, strikes: u32): void {
  const counter = reports.strikes + (strikes << 2);
  store<u32>(counter, load<u32>(counter) + 1);
}

function complete(table: SplitTable, reports: Reports, slot: u32): u32 {
  const row = rowOf(reports, slot);
  for (let index: u32 = 0, least: u32 = 0; index < reports.width; index++) {
    const candidate = u32(load<u16>(row + (index << 1)));
    const value = candidate & ~ABSENT;
    // No move gives the bound, so a true report cannot pass over it.
    reports.isMalformed = value < least || value > table.valueBound;
    if (reports.isMalformed) return 0;
    least = value + 1;
    const end = candidate & ABSENT ? slot - reports.known + LEFT_OUT_MARGIN : slot;
    if (value < table.valueBound && (hasOneHeapMove(table, slot, value) || findSplit(table, slot, value, 1, end)))
      continue;
    countStrikes(reports, index);
    return value;
  }
  countStrikes(reports, reports.width);
  return mexOf(table, reports.marks, slot, table.rareCount < reports.rareLimit);
}

/** Fills slots [from, to), and returns where it stopped: after a value that has reached the bound, or at a malformed row. */
export function completeReports(table: SplitTable, reports: Reports, from: u32, to: u32): u32 {
  for (let slot = from; slot < to; slot++) {
    const value = complete(table, reports, slot);
    if (reports.isMalformed) return slot;
    if (!storeValue(table, slot, value)) return slot + 1;
  }
  return to;
}
