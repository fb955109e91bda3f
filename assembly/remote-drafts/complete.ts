// The coordinator's side: turns reports into values, in order. A heap's value is its first candidate that no move gives.
// For a candidate that is ABSENT, only the moves that the worker left out are tried. Any other needs all the splits, and
// so does each value past the last candidate.
//
// It assumes a whole table, and leaves the values, the mirror and the rare list up to date.
import { storeValue } from "../splitting/direct";
import { itemOf, lengthOf, takesLeaving } from "../splitting/rules";
import { findSplit } from "../splitting/splits";
import { SplitTable, valueAt } from "../splitting/table";
import { ABSENT, LEFT_OUT_MARGIN, Reports, rowOf } from "./reports";

// @inline
function leavesOneHeapOf(table: SplitTable, slot: u32, value: u32): bool {
  const takes = takesLeaving(table.rules, 1);
  for (let index: u32 = 0; index < lengthOf(takes); index++) {
    if (valueAt(table.values, slot - itemOf(takes, index)) === value) return true;
  }
  return false;
}

/** No move gives the bound, so an honest report cannot pass over it. */
function mexOf(table: SplitTable, reports: Reports, slot: u32): u32 {
  const row = rowOf(reports, slot);
  for (let index: u32 = 0, least: u32 = 0; ; index++) {
    const candidate = index < reports.width ? u32(load<u16>(row + (index << 1))) : least;
    const value = candidate & ~ABSENT;
    if (value < least || value > table.valueBound) {
      reports.isMalformed = true;
      return 0;
    }
    least = value + 1;
    const end = candidate & ABSENT ? slot - reports.known + LEFT_OUT_MARGIN : slot;
    if (value < table.valueBound && (leavesOneHeapOf(table, slot, value) || findSplit(table, slot, value, 1, end)))
      continue;
    const counter = reports.strikes + (min(index, reports.width) << 2);
    store<u32>(counter, load<u32>(counter) + 1);
    return value;
  }
}

/** Fills slots [from, to), and returns where it stopped: after a value that has reached the bound, or at a malformed row. */
export function completeReports(table: SplitTable, reports: Reports, from: u32, to: u32): u32 {
  for (let slot = from; slot < to; slot++) {
    const value = mexOf(table, reports, slot);
    if (reports.isMalformed) return slot;
    if (!storeValue(table, slot, value)) return slot + 1;
  }
  return to;
}
