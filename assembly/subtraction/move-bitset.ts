// Fills a tile's rows for dense sets with few values, such as the primes, where trying every move takes quadratic time.
//
// It tries earlier heaps instead of moves. The heaps that can move to heap h are the set of moves shifted by h; so with
// the moves as a bitset, one shifted load tries h on a whole tile. For each value it tries the earliest heaps that have
// it. Either a few of them cover the tile, or the value is so rare that all its heaps are tried.
//
// When the moves, but for a few exceptions, keep to some residues, a value is often common in one residue class and
// rare in another. So each class has its own list of heaps, which need only cover the heaps that can move into that
// class. If a list has overflowed and leaves one of those uncovered, nothing is concluded, and the caller tries every
// move.
//
// Assumes one thread, rows of one u64, and a table of bytes that never slides.
import { valueAt } from "./table";
import { setBit, TILE_HEAPS, Tiles } from "./tiles-layout";
import { HEAP_LIST_LENGTH } from "./tuning";

/** A list is u32: how many heaps have its value and residue, then the first HEAP_LIST_LENGTH of them. */
export const HEAP_LIST_BYTES: usize = 4 * (HEAP_LIST_LENGTH + 1);

@unmanaged
export class MoveBitset {
  /** A list for each value below the ceiling and, within it, for each residue. Zeroes at first. */
  lists: usize;
  /** A bit for each heap that the table can hold, and TILE_HEAPS bytes of slack. Zeroes until `setMoveBits`. */
  isMove: usize;
  modulus: u32;
  /** For each residue d, a vector whose bit k is set when d + k is one of the residues that the moves keep to. */
  residueMasks: usize;
  /** The moves of other residues, as u32. */
  exceptions: usize;
  exceptionCount: u32;
  /** The heaps below this are listed. */
  listed: u32;
}

export function setMoveBits(tiles: Tiles): void {
  const isMove = changetype<MoveBitset>(tiles.moveBitset).isMove;
  for (let at: u32 = 0; at < tiles.moveCount; at++) setBit(isMove, valueAt<u32>(tiles.moves, at));
}

/** Adds the heaps below `end` to their lists. */
export function listHeaps(tiles: Tiles, end: u32): void {
  const bitset = changetype<MoveBitset>(tiles.moveBitset);
  const lists = bitset.lists;
  const modulus = bitset.modulus;
  const table = tiles.table;
  for (let heap = bitset.listed, residue = heap % modulus; heap < end; heap++) {
    const list = lists + (valueAt<u8>(table, heap) * modulus + residue) * HEAP_LIST_BYTES;
    const count = load<u32>(list) + 1;
    store<u32>(list, count);
    if (count <= HEAP_LIST_LENGTH) store<u32>(list + count * 4, heap);
    if (++residue === modulus) residue = 0;
  }
  bitset.listed = end;
}

/** Clears the bits of the tile's heaps that can move to a heap of the list, until none within `mask` is left. */
// @inline
function cover(uncovered: v128, list: usize, isMove: usize, start: u32, mask: v128): v128 {
  const end = list + 4 * min(load<u32>(list), HEAP_LIST_LENGTH);
  for (let entry = list; entry < end && v128.any_true(v128.and(uncovered, mask)); entry += 4) {
    const move = start - load<u32>(entry, 4);
    const bits = isMove + (move >> 3);
    const low = i64x2.shr_u(v128.load(bits), move & 7);
    uncovered = v128.andnot(uncovered, v128.or(low, i64x2.shl(v128.load(bits, 1), 8 - (move & 7))));
  }
  return uncovered;
}

/** Marks `value` in those of 64 rows whose bit is set in `heaps`. */
// @inline
function markRows(rows: usize, heaps: u64, value: u32): void {
  for (; heaps !== 0; heaps &= heaps - 1) setBit(rows + <usize>ctz(heaps) * 8, value);
}

/** Marks every option that lies below the tile's first heap, `start`; or marks only some, and returns false. */
export function markByBitset(tiles: Tiles, start: u32, rows: usize): bool {
  const bitset = changetype<MoveBitset>(tiles.moveBitset);
  const modulus = bitset.modulus;
  const residueMasks = bitset.residueMasks;
  const isMove = bitset.isMove;
  const startResidue = start % modulus;
  listHeaps(tiles, start);
  for (let value: u32 = 0; value < (tiles.isOutcome ? 1 : tiles.ceiling); value++) {
    let uncovered = i64x2.splat(-1);
    let overflowed = i64x2.splat(0);
    let list = bitset.lists + value * modulus * HEAP_LIST_BYTES;
    for (let residue: u32 = 0; residue < modulus; residue++, list += HEAP_LIST_BYTES) {
      const mask = v128.load(residueMasks + 16 * (startResidue - residue + (residue > startResidue ? modulus : 0)));
      uncovered = cover(uncovered, list, isMove, start, mask);
      if (load<u32>(list) > HEAP_LIST_LENGTH) overflowed = v128.or(overflowed, mask);
    }
    if (v128.any_true(v128.and(overflowed, uncovered))) return false;
    markRows(rows, ~i64x2.extract_lane(uncovered, 0), value);
    markRows(rows + 64 * 8, ~i64x2.extract_lane(uncovered, 1), value);
  }
  for (let at: u32 = 0; at < bitset.exceptionCount; at++) {
    const move = valueAt<u32>(bitset.exceptions, at);
    for (let heap = max(start, move); heap < start + min(TILE_HEAPS, move); heap++) {
      setBit(rows + (heap - start) * 8, valueAt<u8>(tiles.table, heap - move));
    }
  }
  return true;
}
