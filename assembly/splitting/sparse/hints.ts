// Finds witnesses for the proof, mostly without searching.
//
// Suppose that a heap has a witness whose larger part lies d slots back and has the value v. The same take and smaller
// part then serve every heap that has v at d slots back. That pair of d and v is a hint, and the plane of v (see
// prove.ts) tests it for a whole block in 8 loads. Each rare value has a list of hints; heaps that none serves get a
// search, whose witness becomes a new hint. A hint only says where to look, so what it finds is always a real move.
//
// A hint is stored as an offset into the planes. A list is a count and then its hints (all u32), padded with zeroes.
import { itemOf, lengthOf, takesLeaving } from "../rules";
import { findSplit } from "../splits";
import { SplitTable, valueAt } from "../table";
import { HINT_LIST_BYTES, HINT_RETRIES, HINTS_PER_ROUND } from "./tuning";

/** A set of a block's heaps has this many bytes: the top bits are its first STRIP heaps, and so on down. */
export const STRIP: u32 = 128;
const MOST_HINTS: u32 = HINT_LIST_BYTES / 4 - HINTS_PER_ROUND;
/** 2^32 / phi, whose multiples spread evenly. */
const GOLDEN_RATIO: u32 = 0x9e3779b9;
/** A witness that no plane can test: it lies too far back, or its value is not frequent. */
const NO_HINT: u32 = 0;
const NO_WITNESS: u32 = 0xffffffff;

/** Clears from `need` the heaps that the hints [entry, stop) serve, and says whether any is left. */
export function tryHints(need: usize, planes: usize, entry: usize, stop: usize): bool {
  let left0 = v128.load(need, 0);
  let left1 = v128.load(need, 16);
  let left2 = v128.load(need, 32);
  let left3 = v128.load(need, 48);
  let left4 = v128.load(need, 64);
  let left5 = v128.load(need, 80);
  let left6 = v128.load(need, 96);
  let left7 = v128.load(need, 112);
  while (v128.any_true(v128.or(anyOfFour(left0, left1, left2, left3), anyOfFour(left4, left5, left6, left7)))) {
    if (entry >= stop) {
      v128.store(need, left0, 0);
      v128.store(need, left1, 16);
      v128.store(need, left2, 32);
      v128.store(need, left3, 48);
      v128.store(need, left4, 64);
      v128.store(need, left5, 80);
      v128.store(need, left6, 96);
      v128.store(need, left7, 112);
      return true;
    }
    const roundEnd = entry + (HINTS_PER_ROUND << 2);
    let at: usize;
    // The exit is in the middle since V8 would otherwise make all 8 loads first and run out of registers.
    while (true) {
      at = planes + load<u32>(entry);
      left0 = v128.andnot(left0, v128.load(at, 0));
      left1 = v128.andnot(left1, v128.load(at, 16));
      left2 = v128.andnot(left2, v128.load(at, 32));
      left3 = v128.andnot(left3, v128.load(at, 48));
      entry += 4;
      if (entry >= roundEnd) break;
      left4 = v128.andnot(left4, v128.load(at, 64));
      left5 = v128.andnot(left5, v128.load(at, 80));
      left6 = v128.andnot(left6, v128.load(at, 96));
      left7 = v128.andnot(left7, v128.load(at, 112));
    }
    left4 = v128.andnot(left4, v128.load(at, 64));
    left5 = v128.andnot(left5, v128.load(at, 80));
    left6 = v128.andnot(left6, v128.load(at, 96));
    left7 = v128.andnot(left7, v128.load(at, 112));
  }
  return false;
}

// @inline
function anyOfFour(a: v128, b: v128, c: v128, d: v128): v128 {
  return v128.or(v128.or(a, b), v128.or(c, d));
}

/** The hint from a move whose larger part lies `distance` before `slot`, or NO_HINT. */
// @inline
function hintFor(table: SplitTable, slot: u32, distance: u32): u32 {
  if (distance > table.hintRange) return NO_HINT;
  const plane: u32 = load<u8>(table.planeOf + valueAt(table.values, slot - distance));
  return plane ? plane * table.planeBytes - distance : NO_HINT;
}

/** Searches for a move with this value. Returns its hint, or NO_HINT, or NO_WITNESS if there is no such move. */
function findHint(table: SplitTable, slot: u32, value: u32, retries: u32): u32 {
  const oneHeapTakes = takesLeaving(table.rules, 1);
  for (let index: u32 = 0; index < lengthOf(oneHeapTakes); index++) {
    const take = itemOf(oneHeapTakes, index);
    if (valueAt(table.values, slot - take) === value) return hintFor(table, slot, take);
  }
  // Neighbouring hints serve much the same heaps, so each search starts at a part of its own.
  const range = min(table.hintRange, slot >> 1);
  let from = 1 + u32((u64(slot * GOLDEN_RATIO) * range) >> 32);
  let witness = findSplit(table, slot, value, from, range);
  if (witness === 0) witness = findSplit(table, slot, value, 1, from);
  if (witness === 0) return findSplit(table, slot, value, range, slot) ? NO_HINT : NO_WITNESS;
  for (; witness !== 0; retries--) {
    const hint = hintFor(table, slot, u32(witness) + u32(witness >> 32));
    if (hint || retries === 0) return hint;
    from = u32(witness) + 1;
    witness = findSplit(table, slot, value, from, range);
  }
  return NO_HINT;
}

// @inline
function addHint(list: usize, hint: u32): void {
  store<u32>(list + (lengthOf(list) << 2), hint, 4);
  store<u32>(list, lengthOf(list) + 1);
}

/** Searches for each heap in `need`, in order. Returns the first that has no witness, or `end`. `list` may be null. */
export function searchLeftovers(
  table: SplitTable,
  need: usize,
  planes: usize,
  list: usize,
  value: u32,
  from: u32,
  end: u32,
): u32 {
  for (let strip: u32 = 0; strip < 8; strip++) {
    for (let at: u32 = 0; at < STRIP; at += 16) {
      let lanes = i8x16.bitmask(i16x8.shl(v128.load(need + at), strip));
      for (; lanes; lanes &= (lanes - 1) & i8x16.bitmask(i16x8.shl(v128.load(need + at), strip))) {
        const slot = from + strip * STRIP + at + ctz(lanes);
        if (slot >= end) return end;
        const hasRoom = list !== 0 && lengthOf(list) < MOST_HINTS;
        const hint = findHint(table, slot, value, hasRoom ? HINT_RETRIES : 0);
        if (hint === NO_WITNESS) return slot;
        if (hint === NO_HINT || list === 0) continue;
        if (hasRoom) addHint(list, hint);
        for (let part: u32 = 0; part < STRIP; part += 16) {
          v128.store(need + part, v128.andnot(v128.load(need + part), v128.load(planes + hint + part)));
        }
      }
    }
  }
  return end;
}
