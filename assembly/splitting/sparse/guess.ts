// The guess for a heap is the least common value that no move gives. Only moves to one heap and splits with a rare part
// can give a common value, so its cost grows with the rare heaps, and not with the heap itself. It is the answer
// unless a rare value below it is missing too, which prove.ts rules out.
//
// The rare list falls into three tiers, by how far back a partner lies:
//
//   near    [0, nearCount)         perhaps within the same 16 slots: by near.ts
//   middle  [nearCount, farStart)  16 slots at once, by decode.ts
//   far     [farStart, rareCount)  a step at once, by far.ts. The guessing thread sums part 0. The other parts lie at
//                                  least `sharedDistance` back, so any thread can sum them some steps early.
//
// It assumes that no heap is rare but those listed, and writes each guess to `values`, `rankLows` and `rankHighs`.
// Slots before `firstGuess` are proved already, and only get their sets.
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
import { SplitTable } from "../table";
import { decode } from "./decode";
import { sumFar } from "./far";
import { guessByMarks } from "./guess-by-marks";
import { guessLanes } from "./near";
import { LANES } from "./ranks";
import { fillRings } from "./rings";
import { collectSets, joinTakes, STEP, setOf } from "./sets";
import { MANY_RARE_HEAPS, STEPS_PER_CALL } from "./tuning";

/** The parts of the far tier that any thread may sum. */
export const MOST_SHARED_PARTS: u32 = 16;

// @inline
function sharesFarTier(table: SplitTable): bool {
  return table.farPartCount > 1;
}

/** A shared part of a step has the number step + part - 1, which its thread writes to this counter when it is done. */
// @inline
function readyCellOf(task: u32): usize {
  return readyCell((task / STEP) * MOST_SHARED_PARTS + (task % STEP));
}

// @inline
function canGuess(table: SplitTable, step: u32): bool {
  const schedule = table.schedule;
  if (step >= min(read(schedule, LIMIT), read(schedule, FAILED))) return false;
  for (let task = step; task < step + table.farPartCount - 1; task++) {
    if (read(schedule, readyCellOf(task)) !== task) return false;
  }
  return true;
}

/** Returns `to`, or a slot whose guess is the bound. */
export function guessEachByMarks(table: SplitTable, from: u32, to: u32): u32 {
  for (let slot = max(from, table.firstGuess); slot < to; slot++) if (!guessByMarks(table, slot)) return slot;
  return to;
}

/** Returns the step's end, or a slot whose guess is the bound. */
function guessStep(table: SplitTable, step: u32): u32 {
  if (table.chunks === 0) return guessEachByMarks(table, step, step + STEP);
  sumFar(table, 0, step);
  for (let part: u32 = 1; part < table.farPartCount; part++) collectSets(table, part, step);
  for (let slot = step; slot < step + STEP; slot += LANES) {
    decode(table, setOf(table, 0, slot), slot, table.nearCount, table.farStart);
    const sets = joinTakes(table, slot);
    const reached =
      slot < table.firstGuess ? guessEachByMarks(table, slot, slot + LANES) : guessLanes(table, sets, slot);
    if (reached < slot + LANES) return reached;
  }
  if (table.ringCount > 0) fillRings(table, step, step + STEP);
  return step + STEP;
}

/** Guesses the next steps, if no other thread is at it and their far tier is ready. */
export function guess(table: SplitTable): bool {
  const schedule = table.schedule;
  if (table.isGuessedByHost || !canGuess(table, read(schedule, FILLED)) || !tryLock(schedule)) return false;
  let slot = read(schedule, FILLED);
  const end = slot + (table.chunks > 0 && table.rareCount < MANY_RARE_HEAPS ? STEPS_PER_CALL : 1) * STEP;
  while (slot < end && canGuess(table, slot)) {
    const step = slot;
    slot = guessStep(table, step);
    if (slot < step + STEP) reportFailure(schedule, slot);
    // Only a shared far tier waits for single steps, and each write takes the counter from the threads that watch it.
    if (sharesFarTier(table)) write(schedule, FILLED, slot);
  }
  write(schedule, FILLED, slot);
  unlock(schedule);
  return true;
}

/** Tells the provers that the host has guessed up to `reached`, and whether the guess there is the bound. */
export function showGuesses(table: SplitTable, reached: u32, isAtBound: bool): void {
  if (isAtBound) reportFailure(table.schedule, reached);
  write(table.schedule, FILLED, reached);
}

/** Sums the next shared part of the far tier whose partners are all guessed. */
export function prepareFar(table: SplitTable): bool {
  if (!sharesFarTier(table)) return false;
  const schedule = table.schedule;
  const task = read(schedule, PREPARING);
  const part = (task % STEP) + 1;
  const step = task - (task % STEP);
  if (step + STEP > read(schedule, FILLED) + table.sharedDistance) return false;
  if (step >= min(read(schedule, LIMIT), read(schedule, FAILED))) return false;
  if (!compareAndSet(schedule, PREPARING, task, part + 1 < table.farPartCount ? task + 1 : step + STEP)) return true;
  sumFar(table, part, step);
  write(schedule, readyCellOf(task), task);
  return true;
}
