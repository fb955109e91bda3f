// The slow guess, for a heap whose moves give every rank that the sets hold: it marks the value of each move to one
// heap and of each split with a rare part, and takes the first common value that is left.
//
// `commonValues` has, by rank and then slot parity, the common value (u16). `marks` has a byte for each value.
import { itemOf, lengthOf, takesLeaving } from "../rules";
import { markOneHeapMoves, markRareSplits } from "../splits";
import { NO_HEAP, SplitTable, valueAt } from "../table";

/** With room to mark a split that does not exist, whose value is NO_HEAP XOR another. */
export const GUESS_MARKS_BYTES: u32 = 2 * NO_HEAP;

// @inline
export function commonValue(commonValues: usize, slot: u32, rank: u32): u32 {
  return valueAt(commonValues, (rank << 1) | (slot & 1));
}

/** How many ranks the sets hold. */
// @inline
export function decodedRanks(table: SplitTable): u32 {
  return min(table.chunks << 3, table.valueBound >> 1);
}

/** Stores a guess, and says whether it is below the bound. */
export function guessByMarks(table: SplitTable, slot: u32): bool {
  const marks = table.marks;
  const takes = takesLeaving(table.rules, 2);
  for (let at: u32 = 0; at < table.valueBound; at += 16) v128.store(marks + at, i8x16.splat(0));
  markOneHeapMoves(table, marks, slot, 0);
  for (let index: u32 = 0; index < lengthOf(takes); index++) {
    markRareSplits(table, marks, slot - itemOf(takes, index), 0, table.rareCount);
  }
  for (let rank = decodedRanks(table); rank < table.valueBound >> 1; rank++) {
    if (load<u8>(marks + commonValue(table.commonValues, slot, rank))) continue;
    storeGuess(table, slot, rank);
    return true;
  }
  store<u16>(table.values + (slot << 1), table.valueBound);
  return false;
}

// @inline
export function storeGuess(table: SplitTable, slot: u32, rank: u32): void {
  store<u16>(table.values + (slot << 1), commonValue(table.commonValues, slot, rank));
  store<u8>(table.rankLows + slot, rank & 15);
  store<u8>(table.rankHighs + slot, rank >> 4);
}
