// The far tier of the guess: the same sets as decode.ts, at a third of the cost, for rare heaps whose partners lie
// before the step that is being guessed.
//
// Each slot's rank is decoded once, into rings: ring j has a byte for each slot, with bit i set if its rank is 8j + i.
// A rare heap of rank g then costs one load and one OR for 16 heaps and 8 ranks: it adds ring j to chunk j ^ (g >> 3),
// and the XOR by g & 7 waits until all heaps that share it are summed. One ring is finished before the next, so that it
// stays in the cache. The rings must hold the `farthest` slots before the step.
//
//   rings   valueBound / 16 of them. Each has `ringMask` + 1 bytes, a copy of its first STEP bytes so that no load
//           wraps, and a cache line with the last step that set any bit.
//   groups  for each rank that far heaps have: the rank, their count and their distances (all u32).; 0 heaps end it
//   sums    for each thread and each chunk of whole words, 8 rows of STEP bytes, by g & 7
import { storeEightSets, swapBits, zipBack, zipFront } from "../bitsets";
import { SplitTable } from "../table";
import { LANES, lowDecoderOfZero, SET_RING, setOf, WORD_CHUNKS } from "./decode";

/** Slots are guessed, and their far tier summed, in aligned steps of this many. */
export const STEP: u32 = 128;
export const RING_EXTRA_BYTES: u32 = STEP + 64;
const CHUNK_BYTES: u32 = 8 * STEP;
export const SUMS_BYTES_PER_WORD: u32 = WORD_CHUNKS * CHUNK_BYTES;

// @inline
function ringOf(table: SplitTable, chunk: u32): usize {
  return table.rings + chunk * (table.ringMask + 1 + RING_EXTRA_BYTES);
}

// @inline
function lastUseOf(table: SplitTable, ring: usize): usize {
  return ring + table.ringMask + 1 + STEP;
}

/** Puts whole steps [from, to) of `rankLows` and `rankHighs` into the rings. */
export function fillRings(table: SplitTable, from: i32, to: i32): void {
  for (let step = from; step < to; step += STEP) {
    const lows = table.rankLows + step;
    const highs = table.rankHighs + step;
    for (let chunk: u32 = 0; chunk << 4 < table.valueBound; chunk++) {
      const ring = ringOf(table, chunk);
      const target = ring + (step & table.ringMask);
      const decoder = v128.load(lowDecoderOfZero(table) + ((chunk & 1) << 4));
      const band = i8x16.splat(i8(chunk >> 1));
      let any = i8x16.splat(0);
      for (let lane: u32 = 0; lane < STEP; lane += LANES) {
        const bits = v128.and(i8x16.swizzle(decoder, v128.load(lows + lane)), i8x16.eq(v128.load(highs + lane), band));
        v128.store(target + lane, bits);
        any = v128.or(any, bits);
      }
      if (target === ring) memory.copy(ring + table.ringMask + 1, ring, STEP);
      if (v128.any_true(any)) store<i32>(lastUseOf(table, ring), step);
    }
  }
}

/** Adds to a row of sums the ring's bytes at each of the distances [entry, stop) before `step`. */
// @inline
function addGroup(row: usize, ring: usize, ringMask: u32, step: u32, entry: usize, stop: usize): void {
  let sum0 = v128.load(row);
  let sum1 = v128.load(row, 16);
  let sum2 = v128.load(row, 32);
  let sum3 = v128.load(row, 48);
  let sum4 = v128.load(row, 64);
  let sum5 = v128.load(row, 80);
  let sum6 = v128.load(row, 96);
  let sum7 = v128.load(row, 112);
  let at: usize;
  // The exit is in the middle, since V8 would otherwise make all 8 loads first and run out of registers.
  while (true) {
    at = ring + ((step - load<u32>(entry)) & ringMask);
    sum0 = v128.or(sum0, v128.load(at));
    sum1 = v128.or(sum1, v128.load(at, 16));
    sum2 = v128.or(sum2, v128.load(at, 32));
    sum3 = v128.or(sum3, v128.load(at, 48));
    entry += 4;
    if (entry >= stop) break;
    sum4 = v128.or(sum4, v128.load(at, 64));
    sum5 = v128.or(sum5, v128.load(at, 80));
    sum6 = v128.or(sum6, v128.load(at, 96));
    sum7 = v128.or(sum7, v128.load(at, 112));
  }
  v128.store(row, sum0);
  v128.store(row, sum1, 16);
  v128.store(row, sum2, 32);
  v128.store(row, sum3, 48);
  v128.store(row, v128.or(sum4, v128.load(at, 64)), 64);
  v128.store(row, v128.or(sum5, v128.load(at, 80)), 80);
  v128.store(row, v128.or(sum6, v128.load(at, 96)), 96);
  v128.store(row, v128.or(sum7, v128.load(at, 112)), 112);
}

/** Adds every group to the sums, from each ring that has a bit within `farthest` of the step. */
function addRings(table: SplitTable, sums: usize, step: u32): void {
  const chunks = table.chunks;
  const ringMask = table.ringMask;
  for (let source: u32 = 0; source << 4 < table.valueBound; source++) {
    const ring = ringOf(table, source);
    if (load<i32>(lastUseOf(table, ring)) + i32(table.farthest + STEP) < i32(step)) continue;
    for (let group = table.groups; load<u32>(group, 4) !== 0; ) {
      const rank = load<u32>(group);
      const stop = group + 8 + (load<u32>(group, 4) << 2);
      const chunk = source ^ (rank >> 3);
      if (chunk < chunks)
        addGroup(sums + chunk * CHUNK_BYTES + (rank & 7) * STEP, ring, ringMask, step, group + 8, stop);
      group = stop;
    }
  }
}

// @inline
function foldTwo(rows: usize, ones: v128): v128 {
  return v128.or(v128.load(rows), swapBits(v128.load(rows, STEP), 1, ones));
}

// @inline
function foldFour(rows: usize, ones: v128, twos: v128): v128 {
  return v128.or(foldTwo(rows, ones), swapBits(foldTwo(rows + 2 * STEP, ones), 2, twos));
}

/** Leaves in each chunk's first row the union of its 8 rows, each XORed by its number. */
function foldRows(sums: usize, chunks: u32): void {
  const ones = i8x16.splat(0x55);
  const twos = i8x16.splat(0x33);
  const fours = i8x16.splat(0x0f);
  for (let chunk = sums; chunk < sums + chunks * CHUNK_BYTES; chunk += CHUNK_BYTES) {
    for (let rows = chunk; rows < chunk + STEP; rows += LANES) {
      v128.store(rows, v128.or(foldFour(rows, ones, twos), swapBits(foldFour(rows + 4 * STEP, ones, twos), 4, fours)));
    }
  }
}

/** Writes the sets of a step, for the rare heaps in `groups`. */
export function sumFar(table: SplitTable, threadIndex: u32, step: u32): void {
  const words = (table.chunks + 7) >> 3;
  const sums = table.sums + threadIndex * words * SUMS_BYTES_PER_WORD;
  memory.fill(sums, 0, table.chunks * CHUNK_BYTES);
  addRings(table, sums, step);
  foldRows(sums, table.chunks);
  for (let word: u32 = 0; word < words; word++) {
    for (let lane: u32 = 0; lane < STEP; lane += LANES) {
      const rows = sums + word * SUMS_BYTES_PER_WORD + lane;
      const a = v128.load(rows);
      const b = v128.load(rows, CHUNK_BYTES);
      const c = v128.load(rows, 2 * CHUNK_BYTES);
      const d = v128.load(rows, 3 * CHUNK_BYTES);
      const e = v128.load(rows, 4 * CHUNK_BYTES);
      const f = v128.load(rows, 5 * CHUNK_BYTES);
      const g = v128.load(rows, 6 * CHUNK_BYTES);
      const h = v128.load(rows, 7 * CHUNK_BYTES);
      const at = setOf(table.sets + word * (SET_RING << 3), step + lane);
      storeEightSets(at, zipFront(a, b), zipFront(c, d), zipFront(e, f), zipFront(g, h), false);
      storeEightSets(at + 64, zipBack(a, b), zipBack(c, d), zipBack(e, f), zipBack(g, h), false);
    }
  }
}
