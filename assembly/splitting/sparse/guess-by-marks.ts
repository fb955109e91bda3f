// The slow guess, for a heap whose set is full: it marks the value of each move to one heap and of each split with a
// rare part, and takes the first common value that is left. `marks` has a byte for each value, and
// `guessesByMarks` counts these guesses for the host.
import { itemOf, lengthOf, takesLeaving } from "../rules";
import { markOneHeapMoves, markRareSplits } from "../splits";
import { NO_HEAP, SplitTable } from "../table";
import { commonValue, storeGuess } from "./ranks";

/** With room to mark a split that does not exist, whose value is NO_HEAP XOR another. */
export const GUESS_MARKS_BYTES: u32 = 2 * NO_HEAP;

/** Stores a guess, and says whether it is below the bound. */
export function guessByMarks(table: SplitTable, slot: u32): bool {
  const marks = table.marks;
  const takes = takesLeaving(table.rules, 2);
  for (let at: u32 = 0; at < table.valueBound; at += 16) v128.store(marks + at, i8x16.splat(0));
  table.guessesByMarks++;
  markOneHeapMoves(table, marks, slot, 0);
  for (let index: u32 = 0; index < lengthOf(takes); index++) {
    markRareSplits(table, marks, slot - itemOf(takes, index), 0, table.rareCount);
  }
  for (let rank: u32 = 0; rank < table.valueBound >> 1; rank++) {
    if (load<u8>(marks + commonValue(table, slot, rank))) continue;
    storeGuess(table, slot, rank);
    return true;
  }
  store<u16>(table.values + (slot << 1), table.valueBound);
  return false;
}
