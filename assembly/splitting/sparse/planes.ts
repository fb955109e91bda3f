// A plane is a bitmap for one frequent rank. A slot's bit is clear if some take that splits leads from that slot to a
// common heap of this rank. So an AND with the plane, read `a` slots back, drops the heaps that can split into `a` and
// such a heap.
//
// Bit k of a plane's byte p stands for slot p - k * STRIP, so that a block is STRIP bytes at any distance, with no
// shifting of bits. A plane needs only `hintRange` slots before the block, so the planes lie `planeBytes` apart and
// each moves on into the room that the next has left.
//
// `planeRanks` (u8) has the ranks of planes 1 to `planeCount`, most frequent first and all below NO_RANK. `planeOf`
// (u8) has the plane of each rank, or 0.
import { itemOf, LONGEST_TAKE, lengthOf, takesLeaving } from "../rules";
import { SplitTable } from "../table";
import { LANES, narrowRanks } from "./ranks";

/** A set of a block's heaps has this many bytes: the top bits are its first STRIP heaps, and so on down. */
export const STRIP: u32 = 128;
export const BLOCK: u32 = 8 * STRIP;
/** What a plane needs besides `hintRange`: a strip before it, and the block. */
export const PLANE_EXTRA_BYTES: u32 = STRIP + BLOCK;
export const RANK_BYTES: u32 = LONGEST_TAKE + BLOCK;

/** Which of 16 slots have the rank: all ones, or 0. */
// @inline
function having(ranks: usize, at: u32, rank: v128): v128 {
  return i8x16.eq(v128.load(ranks + at), rank);
}

/** Writes 16 bytes of a plane from those a strip before them, which are at `plane`. */
// @inline
function advance(plane: usize, at: u32, has: v128, ones: v128): void {
  const earlier = v128.load(plane + at);
  v128.store(plane + at, i8x16.add(i8x16.add(earlier, earlier), i8x16.add(has, ones)), STRIP);
}

/**
 * Fills the planes for `count` slots from `from`, at most a block. `planes` is where slot 0 of plane 0
 * would be, and `buffer` has RANK_BYTES.
 */
function fillPlanes(table: SplitTable, planes: usize, buffer: usize, from: u32, count: u32): void {
  const takes = takesLeaving(table.rules, 2);
  const takeCount = lengthOf(takes);
  const lead = itemOf(takes, takeCount - 1);
  const ones = i8x16.splat(1);
  const lows = table.rankLows + from - lead;
  const highs = table.rankHighs + from - lead;
  for (let at: u32 = 0; at < lead + count; at += LANES) {
    v128.store(buffer + at, narrowRanks(v128.load(lows + at), v128.load(highs + at)));
  }
  for (let index: u32 = 1; index <= table.planeCount; index++) {
    const rank = v128.load8_splat(table.planeRanks + index);
    let plane = planes + index * table.planeBytes + from - STRIP;
    for (let strip = buffer + lead; strip < buffer + lead + count; strip += 4 * LANES, plane += 4 * LANES) {
      let ranks = strip - itemOf(takes, 0);
      let first = having(ranks, 0, rank);
      let second = having(ranks, 16, rank);
      let third = having(ranks, 32, rank);
      let fourth = having(ranks, 48, rank);
      for (let take: u32 = 1; take < takeCount; take++) {
        ranks = strip - itemOf(takes, take);
        first = v128.or(first, having(ranks, 0, rank));
        second = v128.or(second, having(ranks, 16, rank));
        third = v128.or(third, having(ranks, 32, rank));
        fourth = v128.or(fourth, having(ranks, 48, rank));
      }
      advance(plane, 0, first, ones);
      advance(plane, 16, second, ones);
      advance(plane, 32, third, ones);
      advance(plane, 48, fourth, ones);
    }
  }
}

/** Fills the planes for slots [from, to), and a few after them. */
export function extendPlanes(table: SplitTable, planes: usize, buffer: usize, from: u32, to: u32): void {
  for (; from < to; from += BLOCK) fillPlanes(table, planes, buffer, from, min(BLOCK, to - from));
}

/** Fills the planes afresh, for the `hintRange` slots before `start`. */
export function openPlanes(table: SplitTable, planes: usize, buffer: usize, start: u32): void {
  const known = min(table.hintRange, start);
  for (let index: u32 = 1; index <= table.planeCount; index++) {
    const first = planes + index * table.planeBytes + start - table.hintRange - STRIP;
    memory.fill(first, 255, table.hintRange - known + STRIP);
  }
  extendPlanes(table, planes, buffer, start - known, start);
}
