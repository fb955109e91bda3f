// The values of the latest rows, by antidiagonal, so that the options of sixteen cells under one move are neighbours.
//
// For each sum, `recent` has `recentSumBytes`, in planes. A plane is a ring buffer of rows, followed by a copy of its
// first LANES, so that no load need wrap. The first `bytePlanes` have a byte a row: the value's bit and, if the shape has
// vectors, the low and the high byte of its slab's number. If it has recorded moves, a plane with 32 bits a row follows:
// the slab's offset from slab 0.
//
// No move takes more than `columnsBack` from y. That many cells left of the table, and those above it, hold no value,
// so a move needs no test of its legality.
import { antidiagonalIn, BIT, HIGH, LANES, LOW, linesOfSum, nthLines, StripMove, StripTable } from "./layout";
import { isBefore, isFull, next } from "./records";

/** The address of a sum's first plane. */
// @inline
export function recentAt(table: StripTable, sum: i32): usize {
  return table.recent + table.recentSumBytes * sum;
}

// @inline
function offsetPlaneOf(table: StripTable): usize {
  return table.bytePlanes * table.planeBytes;
}

// @inline
function hasRecordedMoves(table: StripTable): bool {
  return isBefore(table.leaving, table.recordedEnd);
}

/** How many rows after these sixteen their copy lies, or 0 if they have none. */
// @inline
function rowsToCopy(table: StripTable, x: i32): usize {
  return (x & table.recentMask) === 0 ? table.recentMask + 1 : 0;
}

/** Before a strip's first tile: fills in the cells left of its first column, which in a mirrored table is x. */
export function startRecent(table: StripTable, x: i32): void {
  const left = table.mirrors ? x : 0;
  const offsetPlane = offsetPlaneOf(table);
  const toCopy = rowsToCopy(table, x);
  for (let y = left - table.columnsBack; y < left; y++) {
    for (let row = x; row < x + LANES; row++) {
      const planes = recentAt(table, row + y);
      const cell: usize = row & table.recentMask;
      const image: usize = y & table.recentMask;
      for (let plane = planes; plane < planes + offsetPlane; plane += table.planeBytes) {
        const byte = y < 0 ? 0 : load<u8>(plane + image);
        store<u8>(plane + cell, byte);
        store<u8>(plane + cell + toCopy, byte);
      }
      if (!hasRecordedMoves(table)) continue;
      const offset = y < 0 ? 0 : load<u32>(planes + offsetPlane + 4 * image);
      store<u32>(planes + offsetPlane + 4 * cell, offset);
      store<u32>(planes + offsetPlane + 4 * (cell + toCopy), offset);
    }
  }
}

/** `isWhole` says that every lane is wanted. It then only stores, and so does not wait for a cache miss. */
// @inline
function storeLanes(isWhole: bool, address: usize, toCopy: usize, bytes: v128, lanes: v128): void {
  const merged = isWhole ? bytes : v128.bitselect(bytes, v128.load(address), lanes);
  v128.store(address, merged);
  v128.store(address + toCopy, merged);
}

/** For eight lanes, given in 16 bits each. */
// @inline
function storeOffsets(isWhole: bool, address: usize, toCopy: usize, slabs: v128, slabBytes: v128, lanes: v128): void {
  const first = i32x4.mul(i32x4.extend_low_i16x8_u(slabs), slabBytes);
  const last = i32x4.mul(i32x4.extend_high_i16x8_u(slabs), slabBytes);
  storeLanes(isWhole, address, toCopy, first, i32x4.extend_low_i16x8_s(lanes));
  storeLanes(isWhole, address + 16, toCopy, last, i32x4.extend_high_i16x8_s(lanes));
}

// @inline
function storePlanes(isWhole: bool, table: StripTable, solved: usize, x: i32, sum: i32, lanes: v128): void {
  const planes = recentAt(table, sum);
  const row: usize = x & table.recentMask;
  const toCopy = rowsToCopy(table, x);
  const low = v128.load(solved, LOW);
  const high = v128.load(solved, HIGH);
  storeLanes(isWhole, planes + row, toCopy, v128.load(solved, BIT), lanes);
  if (table.bytePlanes > 1) {
    storeLanes(isWhole, planes + row + table.planeBytes, toCopy, low, lanes);
    storeLanes(isWhole, planes + row + 2 * table.planeBytes, toCopy, high, lanes);
  }
  if (!hasRecordedMoves(table)) return;
  const offsets = planes + offsetPlaneOf(table) + 4 * row;
  const slabBytes = i32x4.splat(<i32>table.slabBytes);
  const first = i8x16.shuffle(low, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  const last = i8x16.shuffle(low, high, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
  storeOffsets(isWhole, offsets, 4 * toCopy, first, slabBytes, i16x8.extend_low_i8x16_s(lanes));
  storeOffsets(isWhole, offsets + 32, 4 * toCopy, last, slabBytes, i16x8.extend_high_i8x16_s(lanes));
}

function addSomeLanes(table: StripTable, solved: usize, x: i32, sum: i32, lanes: v128): void {
  storePlanes(false, table, solved, x, sum, lanes);
}

/** Adds these lanes of a solved antidiagonal. */
// @inline
export function addRecent(table: StripTable, scratch: usize, x: i32, sum: i32, lanes: v128): void {
  if (isFull(lanes)) storePlanes(true, table, antidiagonalIn(scratch, sum), x, sum, lanes);
  else addSomeLanes(table, antidiagonalIn(scratch, sum), x, sum, lanes);
}

// @inline
function record(enters: bool, byte: usize, bit: u32): void {
  store<u8>(byte, enters ? load<u8>(byte) | bit : load<u8>(byte) & ~bit);
}

// @inline
function recordEightLanes(enters: bool, lines: usize, offsets: usize, bits: usize): void {
  record(enters, lines + load<usize>(offsets, 0), load<u8>(bits, 0));
  record(enters, lines + load<usize>(offsets, 4) + 1, load<u8>(bits, 1));
  record(enters, lines + load<usize>(offsets, 8) + 2, load<u8>(bits, 2));
  record(enters, lines + load<usize>(offsets, 12) + 3, load<u8>(bits, 3));
  record(enters, lines + load<usize>(offsets, 16) + 4, load<u8>(bits, 4));
  record(enters, lines + load<usize>(offsets, 20) + 5, load<u8>(bits, 5));
  record(enters, lines + load<usize>(offsets, 24) + 6, load<u8>(bits, 6));
  record(enters, lines + load<usize>(offsets, 28) + 7, load<u8>(bits, 7));
}

// @inline
function recordEach(
  enters: bool,
  table: StripTable,
  from: StripMove,
  to: StripMove,
  x: i32,
  sum: i32,
  lanes: u32,
): void {
  const planes = recentAt(table, sum);
  const offsetPlane = offsetPlaneOf(table);
  const recentMask = table.recentMask;
  const addresses = linesOfSum(table, sum);
  for (let move = from; isBefore(move, to); move = next(move)) {
    const lines = nthLines(addresses, move.indexInSum) + x;
    const row: usize = (x - move.rowsBack) & recentMask;
    const bits = planes - move.bytesBack + row;
    const offsets = bits + offsetPlane + 3 * row;
    if (lanes === 0xffff) {
      recordEightLanes(enters, lines, offsets, bits);
      recordEightLanes(enters, lines + 8, offsets + 32, bits + 8);
    } else {
      for (let rest = lanes; rest !== 0; rest &= rest - 1) {
        const lane: usize = ctz(rest);
        record(enters, lines + load<usize>(offsets + 4 * lane) + lane, load<u8>(bits + lane));
      }
    }
  }
}

/**
 * Brings the lines through these lanes of an antidiagonal up to date with their leaving and entering moves. Each lane's
 * value may lie in another slab, so it goes lane by lane.
 */
export function recordMoves(table: StripTable, x: i32, sum: i32, lanes: v128): void {
  if (isBefore(table.leaving, table.entering)) {
    recordEach(false, table, table.leaving, table.entering, x, sum, i8x16.bitmask(lanes));
  }
  recordEach(true, table, table.entering, table.recordedEnd, x, sum, i8x16.bitmask(lanes));
}
