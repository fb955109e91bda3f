// The guess for a heap is the least common value that no move gives. Only moves to one heap and splits with a rare part
// can give a common value, so its cost grows with the rare heaps, and not with the heap itself. It is the answer
// unless a rare value below it is missing too, which prove.ts rules out.
//
// A slot's set holds the ranks (see decode.ts) that its splits give after the least take; larger takes reuse the sets
// of earlier slots. The rare list falls into three tiers, by how far back a partner lies:
//
//   near    [0, nearCount)         within the same 16 slots, so heap by heap: here, or by near-rows.ts
//   middle  [nearCount, farStart)  16 slots at once, by decode.ts
//   far     [farStart, rareCount)  at least `farDistance` back, so a step at once, early, and on any thread: by far.ts
//                                  up to `ringsEnd`, and by decode.ts after it
//
// Sets hold only the first `chunks` * 8 ranks; a heap that has them all goes to guess-by-marks.ts. `bitOf` has, by
// word, then slot parity, then value, a u64 with the value's bit if it is common and in that word.
//
// It assumes that no heap is rare but those listed, and writes each guess to `values`, `rankLows` and `rankHighs`.
// Slots before `firstGuess` are proved already, and only get their sets.

import { itemOf, lengthOf, takesLeaving } from "../rules";
import {
  compareAndSet,
  FAILED,
  FILLED,
  LIMIT,
  PREPARING,
  read,
  readyCell,
  reportFailure,
  tryLock,
  unlock,
  write,
} from "../schedule";
import { rareHeap, rareValue, SplitTable, valueAt } from "../table";
import { decode, LANES, SET_RING, setOf } from "./decode";
import { fillRings, STEP, sumFar } from "./far";
import { decodedRanks, guessByMarks, storeGuess } from "./guess-by-marks";
import { guessLanesByRows } from "./near-rows";
import { MANY_RARE_HEAPS, STEPS_PER_CALL } from "./tuning";

/** Completes one word of a slot's set, and returns the same word for all of the heap's moves. */
// @inline
function completeSet(table: SplitTable, slot: u32, sets: usize, bitOf: usize): u64 {
  const values = table.values;
  const splits = takesLeaving(table.rules, 2);
  const oneHeapTakes = takesLeaving(table.rules, 1);
  const rest = slot - itemOf(splits, 0);
  let bits = load<u64>(setOf(sets, slot));
  for (let rare = table.rare + (table.nearCount << 3); rare > table.rare; ) {
    rare -= 8;
    bits |= load<u64>(bitOf + ((valueAt(values, rest - rareHeap(rare, 0)) ^ rareValue(rare, 0)) << 3));
  }
  store<u64>(setOf(sets, slot), bits);
  for (let index = lengthOf(splits) - 1; index > 0; index--) {
    bits |= load<u64>(setOf(sets, slot + itemOf(splits, 0) - itemOf(splits, index)));
  }
  for (let index = lengthOf(oneHeapTakes); index > 0; index--) {
    bits |= load<u64>(bitOf + (valueAt(values, slot - itemOf(oneHeapTakes, index - 1)) << 3));
  }
  return bits;
}

/** Guesses 16 slots whose sets lack only the near tier. Returns their end, or a slot whose guess is the bound. */
function guessLanes(table: SplitTable, from: u32): u32 {
  const decoded = decodedRanks(table);
  const words = (table.chunks + 7) >> 3;
  for (let slot = from; slot < from + LANES; slot++) {
    let rank = words << 6;
    for (let word = words; word > 0; ) {
      word--;
      const bitOf = table.bitOf + ((word << 1) | (slot & 1)) * table.valueBound * 8;
      const free = ~completeSet(table, slot, table.sets + word * (SET_RING << 3), bitOf);
      rank = select<u32>((word << 6) + u32(ctz(free)), rank, free !== 0);
    }
    if (slot < table.firstGuess) continue;
    if (rank < decoded) storeGuess(table, slot, rank);
    else if (!guessByMarks(table, slot)) return slot;
  }
  return from + LANES;
}

// @inline
function usesRows(table: SplitTable): bool {
  return table.nearRows !== 0;
}

// @inline
function hasFarTier(table: SplitTable): bool {
  return table.farStart < table.rareCount;
}

/** A far tier that begins one step back is ready only when the guess wants it, so the guessing thread does it. */
// @inline
function sharesFarTier(table: SplitTable): bool {
  return hasFarTier(table) && table.farDistance > STEP;
}

// @inline
function canGuess(table: SplitTable, slot: u32): bool {
  const schedule = table.schedule;
  if (slot >= min(read(schedule, LIMIT), read(schedule, FAILED))) return false;
  return !sharesFarTier(table) || read(schedule, readyCell(slot / STEP)) === slot;
}

function writeFarSets(table: SplitTable, threadIndex: u32, step: u32): void {
  const hasSums = table.ringsEnd > table.farStart;
  if (hasSums) sumFar(table, threadIndex, step);
  if (table.ringsEnd === table.rareCount) return;
  for (let at = step; at < step + STEP; at += LANES) decode(table, at, table.ringsEnd, table.rareCount, hasSums);
}

/** Returns the step's end, or a slot whose guess is the bound. */
function guessStep(table: SplitTable, step: u32): u32 {
  // An empty middle tier still clears the sets of their last use, unless near-rows.ts serves, which writes none.
  const hasMiddleTier = !usesRows(table) || table.nearCount < table.farStart;
  for (let slot = step; slot < step + STEP; slot += LANES) {
    if (hasMiddleTier) decode(table, slot, table.nearCount, table.farStart, hasFarTier(table));
    const reached = usesRows(table) ? guessLanesByRows(table, slot) : guessLanes(table, slot);
    if (reached < slot + LANES) return reached;
  }
  if (table.ringsEnd > table.farStart) fillRings(table, step, step + STEP);
  return step + STEP;
}

/** Guesses the next steps, if no other thread is at it and their far tier is ready. */
export function guess(table: SplitTable, threadIndex: u32): bool {
  const schedule = table.schedule;
  if (!canGuess(table, read(schedule, FILLED)) || !tryLock(schedule)) return false;
  let slot = read(schedule, FILLED);
  const end = slot + (table.chunks > 0 && table.rareCount < MANY_RARE_HEAPS ? STEPS_PER_CALL : 1) * STEP;
  while (slot < end && canGuess(table, slot)) {
    const step = slot;
    if (hasFarTier(table) && !sharesFarTier(table)) writeFarSets(table, threadIndex, step);
    slot = guessStep(table, step);
    if (slot < step + STEP) reportFailure(schedule, slot);
    // Only a shared far tier waits for single steps, and each write takes the counter from the threads that watch it.
    if (sharesFarTier(table)) write(schedule, FILLED, slot);
  }
  write(schedule, FILLED, slot);
  unlock(schedule);
  return true;
}

/** Writes the sets of a shared far tier for the next step whose partners are all guessed. */
export function prepareFar(table: SplitTable, threadIndex: u32): bool {
  const schedule = table.schedule;
  const slot = read(schedule, PREPARING);
  if (!sharesFarTier(table) || slot + STEP > read(schedule, FILLED) + table.farDistance) return false;
  if (slot >= min(read(schedule, LIMIT), read(schedule, FAILED))) return false;
  if (!compareAndSet(schedule, PREPARING, slot, slot + STEP)) return true;
  writeFarSets(table, threadIndex, slot);
  write(schedule, readyCell(slot / STEP), slot);
  return true;
}
