// Carries values from a tile's antidiagonals to the table's rows, and from there to the host's blocks.
import { antidiagonalIn, BIT, HIGH, LANES, LOW, StripTable, TILE_VALUES } from "./layout";

// @inline
export function cellAt(table: StripTable, x: i32, y: i32): usize {
  const row = table.values + <usize>(x & table.rowMask) * table.rowBytes;
  return row + ((<usize>(y + LANES)) << table.valueShift);
}

// @inline
export function mirrorCellAt(table: StripTable, x: i32, y: i32): usize {
  return table.mirror + <usize>(x & table.rowMask) * table.rowBytes + 2 * y;
}

/** Each lane's value is 8 times its slab's number, plus the place of its bit. This keeps the lowest 16 bits. */
// @inline
function storeAsNumbers(numbers: usize, solved: usize): void {
  const low = v128.load(solved, LOW);
  const high = v128.load(solved, HIGH);
  const inSlab = i8x16.popcnt(i8x16.sub(v128.load(solved, BIT), i8x16.splat(1)));
  const firstSlabs = i8x16.shuffle(low, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  const lastSlabs = i8x16.shuffle(low, high, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
  v128.store(numbers, v128.or(i16x8.shl(firstSlabs, 3), i16x8.extend_low_i8x16_u(inSlab)));
  v128.store(numbers, v128.or(i16x8.shl(lastSlabs, 3), i16x8.extend_high_i8x16_u(inSlab)), 16);
}

/** Fills in the scratch's TILE_VALUES. */
export function storeNumbers(scratch: usize): void {
  for (let at = 0; at < LANES; at++) storeAsNumbers(scratch + TILE_VALUES + 32 * at, antidiagonalIn(scratch, at));
}

/** Writes one antidiagonal of 32-bit values. */
function writeWide(table: StripTable, scratch: usize, x: i32, sum: i32): void {
  const step = table.rowBytes - 4;
  for (let lane: usize = 0, cell = cellAt(table, x, sum - x); lane < <usize>LANES; lane++, cell += step) {
    store<u16>(cell, load<u16>(scratch + 32 * (sum & 15) + 2 * lane, TILE_VALUES));
    store<u16>(cell, load<u8>(antidiagonalIn(scratch, sum) + lane, HIGH) >> 5, 2);
  }
}

// @inline
function zipLow(a: v128, b: v128): v128 {
  return i16x8.shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
}

// @inline
function zipHigh(a: v128, b: v128): v128 {
  return i16x8.shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
}

/** The last two of the three rounds of interleaving that transpose eight vectors, for four of the rows. */
// @inline
function writeFourRows(cell: usize, step: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(cell, zipLow(zipLow(a, c), zipLow(b, d)));
  v128.store(cell + step, zipHigh(zipLow(a, c), zipLow(b, d)));
  v128.store(cell + 2 * step, zipLow(zipHigh(a, c), zipHigh(b, d)));
  v128.store(cell + 3 * step, zipHigh(zipHigh(a, c), zipHigh(b, d)));
}

/** Eight rows of eight 16-bit values. */
// @inline
export function transpose(from: usize, fromStep: usize, to: usize, toStep: usize): void {
  const v0 = v128.load(from);
  const v1 = v128.load(from + fromStep);
  const v2 = v128.load(from + 2 * fromStep);
  const v3 = v128.load(from + 3 * fromStep);
  const v4 = v128.load(from + 4 * fromStep);
  const v5 = v128.load(from + 5 * fromStep);
  const v6 = v128.load(from + 6 * fromStep);
  const v7 = v128.load(from + 7 * fromStep);
  writeFourRows(to, toStep, zipLow(v0, v4), zipLow(v1, v5), zipLow(v2, v6), zipLow(v3, v7));
  writeFourRows(to + 4 * toStep, toStep, zipHigh(v0, v4), zipHigh(v1, v5), zipHigh(v2, v6), zipHigh(v3, v7));
}

/** Writes a solved tile into the table: 16-bit values by transposing eight lanes of eight antidiagonals at a time. */
export function writeTile(table: StripTable, scratch: usize, x: i32, sum: i32): void {
  storeNumbers(scratch);
  if (table.valueShift === 2) {
    for (let at = 0; at < LANES; at++) writeWide(table, scratch, x, sum + at);
    return;
  }
  const step = table.rowBytes - 2;
  for (let quarter = 0; quarter < 4; quarter++) {
    const lane = 8 * (quarter >> 1);
    const first = 8 * (quarter & 1);
    transpose(scratch + TILE_VALUES + 32 * first + 2 * lane, 32, cellAt(table, x + lane, sum + first - x - lane), step);
  }
}

/** Lays `rows` rows of `columns` values end to end at `out`. Their band must be done, and still open. */
export function copyRows(table: StripTable, x: i32, rows: i32, columns: i32, out: usize): void {
  const shift = table.valueShift;
  for (const end = x + rows; x < end; x++, out += (<usize>columns) << shift) {
    const reflected = table.mirrors ? x : 0;
    if (reflected > 0) memory.copy(out, mirrorCellAt(table, x, 0), (<usize>reflected) << shift);
    memory.copy(
      out + ((<usize>reflected) << shift),
      cellAt(table, x, reflected),
      (<usize>(columns - reflected)) << shift,
    );
  }
}
