// Proves guesses, a block of 1024 heaps at a time. A heap's guess is its value if each rare value below it has a
// witness: a move with that value. Most witnesses come from hints (see hints.ts), which are tested against planes.
//
// A plane is a bitmap of the slots that have one frequent value. Bit k of its byte p stands for slot p - k * STRIP, so
// that a block is STRIP bytes at any distance, with no shifting of bits. `planeValues` (u16) has the values of planes 1
// to `planeCount`, and `planeOf` (u8) is the inverse. Plane 0 stays empty, for the zeroes that pad a list of hints.
//
// A thread claims a piece of several blocks, and may assume that all slots before its end are guessed. It changes no
// value, and reports the first slot that lacks a witness. Its `proofScratchBytes` of `proofScratch` hold, in order:
//
//   STRIP bytes                     the block's heaps that still need a witness for the current value
//   STRIP bytes                     the heaps whose guess is above that value
//   STRIP bytes for each value      the heaps that have it
//   HINT_LIST_BYTES for each value  its hints
//   `planeBytes` for each plane     from `hintRange` slots before the piece

import { lengthOf, unequalParts } from "../rules";
import {
  BLOCK_DONE,
  compareAndSet,
  FAILED,
  FILLED,
  LIMIT,
  NEXT_VALUE,
  NO_SLOT,
  PIECE_END,
  PIECE_LENGTH,
  PIECE_START,
  PROVING,
  read,
  reportFailure,
  THREAD_RECORD_BYTES,
  THREAD_RECORDS,
  write,
} from "../schedule";
import { isRare, SplitTable } from "../table";
import { STRIP, searchLeftovers, tryHints } from "./hints";
import { HINT_LIST_BYTES, SEARCHES_PER_CALL } from "./tuning";

const BLOCK: u32 = 8 * STRIP;
export const PROOF_FIXED_BYTES: u32 = 2 * STRIP;
export const PROOF_BYTES_PER_VALUE: u32 = STRIP + HINT_LIST_BYTES;
/** What a plane needs besides `hintRange` and a piece: a strip before them, and room to finish the last block. */
export const PLANE_EXTRA_BYTES: u32 = STRIP + BLOCK;

// @inline
function heapsWith(scratch: usize, value: u32): usize {
  return scratch + (value + 2) * STRIP;
}

// @inline
function hintsOf(table: SplitTable, scratch: usize, value: u32): usize {
  return heapsWith(scratch, table.valueBound) + value * HINT_LIST_BYTES;
}

/** Fills the planes for slots [from, to), a multiple of 16 long. `planes` is where slot 0 of plane 0 would be. */
function fillPlanes(table: SplitTable, planes: usize, from: u32, to: u32): void {
  const stop = table.values + (to << 1);
  for (let plane: u32 = 1; plane <= table.planeCount; plane++) {
    const value = v128.load16_splat(table.planeValues + (plane << 1));
    let at = planes + plane * table.planeBytes + from - STRIP;
    for (let source = table.values + (from << 1); source < stop; source += 32, at += 16) {
      const has = i8x16.narrow_i16x8_s(i16x8.eq(v128.load(source), value), i16x8.eq(v128.load(source, 16), value));
      const earlier = v128.load(at);
      v128.store(at, i8x16.sub(i8x16.add(earlier, earlier), has), STRIP);
    }
  }
}

/** Fills the planes for the `hintRange` slots before a piece. */
function openPlanes(table: SplitTable, planes: usize, start: u32): void {
  const known = min(table.hintRange, start & ~15);
  for (let plane: u32 = 1; plane <= table.planeCount; plane++) {
    memory.fill(
      planes + plane * table.planeBytes + start - table.hintRange - STRIP,
      0,
      table.hintRange - known + STRIP,
    );
  }
  fillPlanes(table, planes, start - known, start);
}

/** Sorts the heaps [from, end) by value, and returns a bound on their values. */
function sortHeaps(table: SplitTable, scratch: usize, from: u32, end: u32): u32 {
  const stop = table.values + (end << 1);
  let source = table.values + (from << 1);
  let bits: u32 = 0;
  memory.fill(scratch, 0, (table.valueBound + 2) * STRIP);
  for (let bit: u32 = 128; source < stop; bit >>= 1) {
    const stripEnd = min(stop, source + 2 * STRIP);
    for (let lane = heapsWith(scratch, 0); source < stripEnd; source += 2, lane++) {
      const value = u32(load<u16>(source));
      store<u8>(lane + value * STRIP, u32(load<u8>(lane + value * STRIP)) | bit);
      bits |= value;
    }
  }
  return bits;
}

/**
 * Proves at most BLOCK sorted slots, for the values from `value` down. Returns the value to go on with, or BLOCK_DONE.
 */
function proveBlock(table: SplitTable, scratch: usize, planes: usize, from: u32, end: u32, value: i32): i32 {
  const need = scratch;
  const above = scratch + STRIP;
  const lastStrip = planes + from + BLOCK - STRIP;
  // A hint could split a small heap in equal parts, which the rule forbids. Their value is 0, so 0 gets no list there.
  const mayBeEqual = unequalParts(table.rules) && from <= table.hintRange << 1;
  for (let searches: u32 = 0; value >= 0 && searches < SEARCHES_PER_CALL; value--) {
    const lanes = (isRare(table, from, value) ? 0x00ff : 0) | (isRare(table, from + 1, value) ? 0xff00 : 0);
    const having = heapsWith(scratch, value);
    for (let at: u32 = 0; at < STRIP; at += 16) {
      const heaps = v128.load(above + at);
      v128.store(need + at, v128.and(heaps, i16x8.splat(i16(lanes))));
      v128.store(above + at, v128.or(heaps, v128.load(having + at)));
    }
    const list: usize = value === 0 && mayBeEqual ? 0 : hintsOf(table, scratch, value);
    if (!lanes || !tryHints(need, lastStrip, list + 4, list ? list + 4 + (lengthOf(list) << 2) : 0)) continue;
    const proved = searchLeftovers(table, need, lastStrip, list, value, from, end);
    if (proved < end) reportFailure(table.schedule, proved);
    end = proved;
    searches++;
  }
  return value;
}

// @inline
function planesOf(table: SplitTable, scratch: usize, start: u32): usize {
  return hintsOf(table, scratch, table.valueBound) + STRIP + table.hintRange - start;
}

/**
 * Claims the next piece, if it is all guessed. The thread's record shows the claim first, so that the host never takes
 * a claimed piece for a proved one.
 */
function claimPiece(table: SplitTable, record: usize, scratch: usize): bool {
  const schedule = table.schedule;
  const piece = read(schedule, PIECE_LENGTH);
  const start = read(schedule, PROVING);
  const end = min(start + piece, min(read(schedule, LIMIT), read(schedule, FAILED)));
  if (start >= end || end > read(schedule, FILLED)) return false;
  write(schedule, record, start);
  if (!compareAndSet(schedule, PROVING, start, end)) {
    write(schedule, record, NO_SLOT);
    return false;
  }
  store<u32>(schedule + record, start, PIECE_START);
  store<u32>(schedule + record, end, PIECE_END);
  store<i32>(schedule + record, BLOCK_DONE, NEXT_VALUE);
  openPlanes(table, planesOf(table, scratch, start), start);
  return true;
}

/** Goes on with the thread's piece, to the end of a block at most. It says whether there was anything to do. */
export function prove(table: SplitTable, threadIndex: u32): bool {
  const schedule = table.schedule;
  const record = THREAD_RECORDS + threadIndex * THREAD_RECORD_BYTES;
  const scratch = table.proofScratch + threadIndex * table.proofScratchBytes;
  if (read(schedule, record) === NO_SLOT && !claimPiece(table, record, scratch)) return false;
  const from = read(schedule, record);
  const pieceEnd = min(load<u32>(schedule + record, PIECE_END), read(schedule, FAILED));
  const end = min(from + BLOCK, pieceEnd);
  if (from < end) {
    const planes = planesOf(table, scratch, load<u32>(schedule + record, PIECE_START));
    let value = load<i32>(schedule + record, NEXT_VALUE);
    if (value < 0) {
      fillPlanes(table, planes, from, from + BLOCK);
      value = sortHeaps(table, scratch, from, end);
    }
    value = proveBlock(table, scratch, planes, from, end, value);
    store<i32>(schedule + record, value, NEXT_VALUE);
    if (value >= 0) return true;
  }
  write(schedule, record, end < pieceEnd ? end : NO_SLOT);
  return true;
}
