// For dense sets with few values, such as the primes, where trying every move would take quadratic time.
//
// A heap has an option of value v when it lies one move above a heap of that value, a *witness*. With the moves as a
// bitset, one load tries a witness on a whole tile. Either a few witnesses cover the tile, or v has so few heaps that
// all are tried. When the moves, but for a few *strays*, keep to some residues, a value is often common in one residue
// class and rare in another; so each class has its own list, which need only cover the lanes that it can reach. If a
// list overflows and still leaves a lane open, nothing is concluded, and the caller tries every move.
// Runs on one thread, on a table of bytes that never slides.
import { valueAt } from "./table";
import { LANES, markOption, Tiles } from "./tiles-layout";

/** For each value and class: how many heaps it has, then the first of them, all u32. */
const LIST_BYTES: usize = 4160;
const LIST_LENGTH: u32 = <u32>LIST_BYTES / 4 - 1;

@unmanaged
class Witnesses {
  lists: usize;
  isMove: usize;
  modulus: u32;
  /** For each residue d, a vector whose bit k is set when the moves keep to d + k. */
  reaches: usize;
  strays: usize;
  strayCount: u32;
  /** The heaps below this are listed. */
  listed: u32;
}

export function layOutWitnesses(tiles: Tiles, witnesses: Witnesses, lists: usize, isMove: usize): void {
  tiles.witnesses = changetype<usize>(witnesses);
  witnesses.lists = lists;
  witnesses.isMove = isMove;
  for (let at: u32 = 0; at < tiles.moveCount; at++) markOption(isMove, valueAt<u32>(tiles.moves, at));
}

export function describeResidues(witnesses: Witnesses, modulus: u32, reaches: usize, strays: usize, count: u32): void {
  witnesses.modulus = modulus;
  witnesses.reaches = reaches;
  witnesses.strays = strays;
  witnesses.strayCount = count;
}

export function listWitnesses(tiles: Tiles, end: u32): void {
  const witnesses = changetype<Witnesses>(tiles.witnesses);
  const lists = witnesses.lists;
  const modulus = witnesses.modulus;
  const table = tiles.table;
  for (let heap = witnesses.listed, residue = heap % modulus; heap < end; heap++) {
    const list = lists + (valueAt<u8>(table, heap) * modulus + residue) * LIST_BYTES;
    const count = load<u32>(list) + 1;
    store<u32>(list, count);
    if (count <= LIST_LENGTH) store<u32>(list + count * 4, heap);
    if (++residue === modulus) residue = 0;
  }
  witnesses.listed = end;
}

/** Clears the lanes of `open` that lie one move above a heap of the list, until none of `reach` is left. */
// @inline
function cover(open: v128, list: usize, isMove: usize, start: u32, reach: v128): v128 {
  const end = list + 4 * min(load<u32>(list), LIST_LENGTH);
  for (let witness = list; witness < end && v128.any_true(v128.and(open, reach)); witness += 4) {
    const move = start - load<u32>(witness, 4);
    const bits = isMove + (move >> 3);
    const low = i64x2.shr_u(v128.load(bits), move & 7);
    open = v128.andnot(open, v128.or(low, i64x2.shl(v128.load(bits, 1), 8 - (move & 7))));
  }
  return open;
}

// @inline
function spread(rows: usize, lanes: u64, value: u32): void {
  for (; lanes !== 0; lanes &= lanes - 1) markOption(rows + <usize>ctz(lanes) * 8, value);
}

/** Marks every option below the heap `start` in the tile's rows of 8 bytes, or returns false. */
export function findWitnesses(tiles: Tiles, start: u32, rows: usize): bool {
  const witnesses = changetype<Witnesses>(tiles.witnesses);
  const modulus = witnesses.modulus;
  const reaches = witnesses.reaches;
  const isMove = witnesses.isMove;
  const phase = start % modulus;
  listWitnesses(tiles, start);
  for (let value: u32 = 0; value < (tiles.isOutcome ? 1 : tiles.ceiling); value++) {
    let open = i64x2.splat(-1);
    let doubtful = i64x2.splat(0);
    let list = witnesses.lists + value * modulus * LIST_BYTES;
    for (let residue: u32 = 0; residue < modulus; residue++, list += LIST_BYTES) {
      const reach = v128.load(reaches + 16 * (phase - residue + (residue > phase ? modulus : 0)));
      open = cover(open, list, isMove, start, reach);
      if (load<u32>(list) > LIST_LENGTH) doubtful = v128.or(doubtful, reach);
    }
    if (v128.any_true(v128.and(doubtful, open))) return false;
    spread(rows, ~i64x2.extract_lane(open, 0), value);
    spread(rows + 64 * 8, ~i64x2.extract_lane(open, 1), value);
  }
  for (let stray: u32 = 0; stray < witnesses.strayCount; stray++) {
    const move = valueAt<u32>(witnesses.strays, stray);
    for (let heap = max(start, move); heap < start + min(LANES, move); heap++) {
      markOption(rows + (heap - start) * 8, valueAt<u8>(tiles.table, heap - move));
    }
  }
  return true;
}
