// The near tier of the guess by table rows, for short codes whose sets fit 32 bits. There it is most of the work.
//
// All that one heap's value rules out for the next 20 heaps is one row of a table, whatever the number of near moves.
// Five vectors hold what is ruled out so far, and shift by one heap after each guess. The very next heap takes its
// share of the row by a scalar load, which nearly halves the wait from one guess to the next. A slot's set in `sets`
// never gets the near tier here.
//
// `nearRows` has the five vectors between calls, and zeroes; at OTHER_TIERS, 16 sets (u64) of the other tiers; and from
// ROWS_OFFSET on, a row for each rank and slot parity, first for common heaps and then for rare ones.

import { itemOf, lengthOf, takesLeaving } from "../rules";
import { isRare, SplitTable, valueAt } from "../table";
import { LANES, rankOf, SET_RING, setOf } from "./decode";
import { commonValue, decodedRanks, guessByMarks } from "./guess-by-marks";

const OTHER_TIERS: u32 = 128;
export const ROWS_OFFSET: u32 = 256;
/** A row has a u32 for each of this many later heaps, with a bit for each of ROW_RANKS. */
export const ROW_HEAPS: u32 = 20;
export const ROW_RANKS: u32 = 32;
const ROW_SHIFT: u32 = 7;
export const ROW_BYTES: u32 = 1 << ROW_SHIFT;

/** Joins the sets of all takes. The ring's first 16 sets are repeated after it. */
// @inline
function joinTakes(table: SplitTable, from: u32): usize {
  const takes = takesLeaving(table.rules, 2);
  const own = setOf(table.sets, from);
  if (lengthOf(takes) === 1) return own;
  const joined = table.nearRows + OTHER_TIERS;
  if (own === table.sets) memory.copy(own + (SET_RING << 3), own, LANES << 3);
  let source = own;
  for (let index: u32 = 1; index < lengthOf(takes); index++, source = joined) {
    const earlier = setOf(table.sets, from + itemOf(takes, 0) - itemOf(takes, index));
    for (let at: u32 = 0; at < LANES << 3; at += 16) {
      v128.store(joined + at, v128.or(v128.load(source + at), v128.load(earlier + at)));
    }
  }
  return joined;
}

/** Shifts the five vectors past a slot whose value is stored, and adds its row. */
function applyRow(table: SplitTable, slot: u32): void {
  const value = valueAt(table.values, slot);
  const rank = rankOf(table, value) + (isRare(table, slot, value) ? table.valueBound >> 1 : 0);
  const row = table.nearRows + ROWS_OFFSET + (((rank << 1) | (slot & 1)) << ROW_SHIFT);
  for (let at: u32 = 0; at < 4 * ROW_HEAPS; at += 16) {
    v128.store(table.nearRows + at, v128.or(v128.load(table.nearRows + at, 4), v128.load(row + at)));
  }
}

/** Guesses slots [slot, end), and returns their end, or the first that has every decoded rank. */
function guessDecoded(table: SplitTable, sets: usize, slot: u32, end: u32): u32 {
  const pending = table.nearRows;
  const values = table.values;
  const commonValues = table.commonValues;
  const lows = table.rankLows;
  const decoded = decodedRanks(table);
  let first = v128.load(pending);
  let second = v128.load(pending, 16);
  let third = v128.load(pending, 32);
  let fourth = v128.load(pending, 48);
  let fifth = v128.load(pending, 64);
  let excluded = load<u32>(pending);
  for (; slot < end; slot++, sets += 8) {
    const rank = ctz(~(excluded | load<u32>(sets)));
    if (rank >= decoded) break;
    const row = pending + ((slot & 1) << ROW_SHIFT) + (rank << (ROW_SHIFT + 1));
    excluded = i32x4.extract_lane(first, 1) | load<u32>(row, ROWS_OFFSET);
    first = v128.or(v128.shuffle<u32>(first, second, 1, 2, 3, 4), v128.load(row, ROWS_OFFSET));
    second = v128.or(v128.shuffle<u32>(second, third, 1, 2, 3, 4), v128.load(row, ROWS_OFFSET + 16));
    third = v128.or(v128.shuffle<u32>(third, fourth, 1, 2, 3, 4), v128.load(row, ROWS_OFFSET + 32));
    fourth = v128.or(v128.shuffle<u32>(fourth, fifth, 1, 2, 3, 4), v128.load(row, ROWS_OFFSET + 48));
    fifth = v128.or(v128.shuffle<u32>(fifth, i32x4.splat(0), 1, 2, 3, 4), v128.load(row, ROWS_OFFSET + 64));
    store<u16>(values + (slot << 1), commonValue(commonValues, slot, rank));
    store<u8>(lows + slot, rank & 15);
    store<u8>(table.rankHighs + slot, rank >> 4);
  }
  v128.store(pending, first);
  v128.store(pending, second, 16);
  v128.store(pending, third, 32);
  v128.store(pending, fourth, 48);
  v128.store(pending, fifth, 64);
  return slot;
}

/** Guesses 16 slots. Returns their end, or a slot whose guess is the bound. */
export function guessLanesByRows(table: SplitTable, from: u32): u32 {
  const sets = joinTakes(table, from);
  const end = from + LANES;
  for (let slot = from; slot < end; slot++) {
    if (slot >= table.firstGuess) {
      slot = guessDecoded(table, sets + ((slot - from) << 3), slot, end);
      if (slot === end || !guessByMarks(table, slot)) return slot;
    }
    applyRow(table, slot);
  }
  return end;
}
