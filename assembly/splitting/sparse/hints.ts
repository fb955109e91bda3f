// Finds witnesses for the proof, mostly without searching.
//
// Suppose that a heap has a witness with two common parts: a small one, a, and one of rank r. Then a serves every heap
// that can split into a and a heap of rank r, and gives each the rare value of the same rank. That pair of a and r is a
// hint, and the plane of r (see planes.ts) tests it for a whole block in 8 loads. Each rare rank has a list of hints;
// heaps that none serves get a search, whose witness becomes a new hint. A hint only says where to look, so what it
// finds is always a real move.
//
// A hint is stored as an offset into the planes. A list is a count and then its hints (all u32).
import { lengthOf } from "../rules";
import { findSplit, hasOneHeapMove } from "../splits";
import { SplitTable } from "../table";
import { STRIP } from "./planes";
import { commonValue, droppedBit, LANES, NO_BAND, rankAt } from "./ranks";
import { HINT_LIST_BYTES, HINTS_PER_SEARCH, LEAST_ROUND, ROUNDS_PER_LIST, WITNESSES_PER_HINT } from "./tuning";

const MOST_HINTS: u32 = HINT_LIST_BYTES / 4 - 1;
/** 2^32 / phi, whose multiples spread evenly. */
const GOLDEN_RATIO: u32 = 0x9e3779b9;
/** A witness that no plane can test. It is above every hint, and hints are lower the more frequent their rank is. */
const NO_HINT: u32 = 0xfffffffe;
const NO_WITNESS: u32 = 0xffffffff;

/** Says whether any of the `heaps` is served by none of the hints [entry, stop), and if so writes those to `left`. */
export function tryHints(heaps: usize, left: usize, planes: usize, entry: usize, stop: usize): bool {
  const roundBytes = (LEAST_ROUND + ((stop - entry) >> 2) / ROUNDS_PER_LIST) << 2;
  let left0 = v128.load(heaps, 0);
  let left1 = v128.load(heaps, 16);
  let left2 = v128.load(heaps, 32);
  let left3 = v128.load(heaps, 48);
  let left4 = v128.load(heaps, 64);
  let left5 = v128.load(heaps, 80);
  let left6 = v128.load(heaps, 96);
  let left7 = v128.load(heaps, 112);
  while (v128.any_true(v128.or(anyOfFour(left0, left1, left2, left3), anyOfFour(left4, left5, left6, left7)))) {
    if (entry >= stop) {
      v128.store(left, left0, 0);
      v128.store(left, left1, 16);
      v128.store(left, left2, 32);
      v128.store(left, left3, 48);
      v128.store(left, left4, 64);
      v128.store(left, left5, 80);
      v128.store(left, left6, 96);
      v128.store(left, left7, 112);
      return true;
    }
    const roundEnd = min(stop, entry + roundBytes);
    do {
      const at = planes + load<u32>(entry);
      left0 = v128.and(left0, v128.load(at, 0));
      left1 = v128.and(left1, v128.load(at, 16));
      left2 = v128.and(left2, v128.load(at, 32));
      left3 = v128.and(left3, v128.load(at, 48));
      // Never true. Without a branch here, V8 makes all 8 loads first and runs out of registers.
      if (at === 0) break;
      left4 = v128.and(left4, v128.load(at, 64));
      left5 = v128.and(left5, v128.load(at, 80));
      left6 = v128.and(left6, v128.load(at, 96));
      left7 = v128.and(left7, v128.load(at, 112));
      entry += 4;
    } while (entry < roundEnd);
  }
  return false;
}

// @inline
function anyOfFour(a: v128, b: v128, c: v128, d: v128): v128 {
  return v128.or(v128.or(a, b), v128.or(c, d));
}

/** The hint from a result of findSplit for `slot`, or NO_HINT. With a rare value, both parts are common or neither. */
// @inline
function hintFor(table: SplitTable, slot: u32, witness: u64): u32 {
  const part = u32(witness);
  const other = slot - part - u32(witness >> 32);
  if (load<u8>(table.rankHighs + other) === NO_BAND) return NO_HINT;
  const plane: u32 = load<u8>(table.planeOf + rankAt(table, other));
  return plane ? plane * table.planeBytes - part : NO_HINT;
}

/**
 * The best hint from up to `witnesses` moves with this rare value; or NO_HINT; or NO_WITNESS if there is no such move.
 */
function findHint(table: SplitTable, slot: u32, value: u32, witnesses: u32): u32 {
  // Neighbouring hints serve much the same heaps, so each search starts at a part of its own.
  const range = min(table.hintRange, slot >> 1);
  const from = 1 + u32((u64((slot + value) * GOLDEN_RATIO) * range) >> 32);
  let witness = findSplit(table, slot, value, from, range);
  if (witness === 0) witness = findSplit(table, slot, value, 1, from);
  if (witness === 0) {
    return hasOneHeapMove(table, slot, value) || findSplit(table, slot, value, range, slot) !== 0
      ? NO_HINT
      : NO_WITNESS;
  }
  let best = NO_HINT;
  while (witness !== 0) {
    best = min(best, hintFor(table, slot, witness));
    witness = --witnesses === 0 ? 0 : findSplit(table, slot, value, u32(witness) + 1, range);
  }
  return best;
}

// @inline
function addHint(list: usize, hint: u32): void {
  store<u32>(list + (lengthOf(list) << 2), hint, 4);
  store<u32>(list, lengthOf(list) + 1);
}

// @inline
function countHeaps(set: usize): u32 {
  let count: u64 = 0;
  for (let at = set; at < set + STRIP; at += 8) count += popcnt(load<u64>(at));
  return u32(count);
}

/**
 * Searches for the rare value of `rank` for each heap in `left`. Returns the first that has no witness, or `end`.
 * `list` may be null.
 */
export function searchLeftovers(
  table: SplitTable,
  left: usize,
  planes: usize,
  list: usize,
  rank: u32,
  from: u32,
  end: u32,
): u32 {
  let count = countHeaps(left);
  for (let at: u32 = 0; at < STRIP; at += 8) {
    for (let heaps = load<u64>(left + at); heaps !== 0; heaps &= (heaps - 1) & load<u64>(left + at)) {
      const bit = u32(ctz(heaps));
      const slot = from + (7 - (bit & 7)) * STRIP + at + (bit >> 3);
      if (slot >= end) continue;
      // A long list is tried to its end for its last few heaps, which searches would serve sooner. So it stops growing.
      const isLearning = list !== 0 && lengthOf(list) < min(MOST_HINTS, count * HINTS_PER_SEARCH);
      const value = commonValue(table, slot, rank) ^ droppedBit(table);
      const hint = findHint(table, slot, value, isLearning ? WITNESSES_PER_HINT : 1);
      if (hint === NO_WITNESS) end = slot;
      if (hint >= NO_HINT || list === 0) continue;
      if (isLearning) addHint(list, hint);
      for (let part: u32 = 0; part < STRIP; part += LANES) {
        v128.store(left + part, v128.and(v128.load(left + part), v128.load(planes + hint + part)));
      }
      if (isLearning) count = countHeaps(left);
    }
  }
  return end;
}
