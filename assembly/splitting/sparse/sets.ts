// A slot's set holds the ranks that its splits with a rare part give after the least take, as far as the first `chunks`
// chunks go. Larger takes reuse the sets of earlier slots.
//
// Sets lie in rows, one for each chunk, so that a vector holds one chunk of 16 neighbouring sets. A row has a ring of
// SET_RING bytes, then a copy of the ring's first vector so that no load wraps, then a vector for joinTakes. The rows
// are padded to whole bands. `sets` has such rows for each part of the far tier; those of part 0 collect the others.
import { itemOf, lengthOf, takesLeaving } from "../rules";
import { SplitTable } from "../table";
import { LANES } from "./ranks";

/** Slots are guessed, and their far tier summed, in aligned steps of this many. */
export const STEP: u32 = 128;
export const SET_RING: u32 = 1024;
export const ROW_BYTES: u32 = SET_RING + 64;
const JOINED: u32 = SET_RING + LANES;

/** How many ranks the sets hold. */
// @inline
export function ranksInSets(table: SplitTable): u32 {
  return min(table.chunks << 3, table.valueBound >> 1);
}

/** The address of chunk 0 of a slot's set, in the rows of one part. */
// @inline
export function setOf(table: SplitTable, part: u32, slot: u32): usize {
  return table.sets + part * table.setsBytes + (slot & (SET_RING - 1));
}

export function clearSets(table: SplitTable, part: u32, step: u32): void {
  const none = i8x16.splat(0);
  const first = setOf(table, part, step);
  for (let row = first, stop = first + table.chunks * ROW_BYTES; row < stop; row += ROW_BYTES) {
    for (let at = row; at < row + STEP; at += 4 * LANES) {
      v128.store(at, none);
      v128.store(at, none, 16);
      v128.store(at, none, 32);
      v128.store(at, none, 48);
    }
  }
}

/** Adds a step's sets from another part to those of part 0. */
export function collectSets(table: SplitTable, part: u32, step: u32): void {
  const toPart = part * table.setsBytes;
  const first = setOf(table, 0, step);
  for (let row = first, stop = first + table.chunks * ROW_BYTES; row < stop; row += ROW_BYTES) {
    for (let at = row; at < row + STEP; at += LANES) v128.store(at, v128.or(v128.load(at), v128.load(at + toPart)));
  }
}

/** The address of chunk 0 of the sets of 16 slots, for all takes together. Call it for each 16 in turn. */
// @inline
export function joinTakes(table: SplitTable, from: u32): usize {
  const takes = takesLeaving(table.rules, 2);
  const own = setOf(table, 0, from);
  if (lengthOf(takes) === 1) return own;
  const joined = table.sets + JOINED;
  const bytes = table.chunks * ROW_BYTES;
  if (own === table.sets) {
    for (let row = own; row < own + bytes; row += ROW_BYTES) v128.store(row, v128.load(row), SET_RING);
  }
  let source = own;
  for (let index: u32 = 1; index < lengthOf(takes); index++, source = joined) {
    const earlier = setOf(table, 0, from + itemOf(takes, 0) - itemOf(takes, index));
    for (let row: u32 = 0; row < bytes; row += ROW_BYTES) {
      v128.store(joined + row, v128.or(v128.load(source + row), v128.load(earlier + row)));
    }
  }
  return joined;
}
