// With a queen's moves (the row, the column and the diagonal, in that order) a square table is symmetric, so strips
// solve only the cells with y >= x, which halves the work. Row x then begins with the values of column x.
//
// Those wait in squares of BAND_ROWS x BAND_ROWS 16-bit values, from the band that solves them until the band that
// reflects them. The most at once are those of the first half of the bands in the columns of the second half, which
// fill an array of `squaresAcross` by `squaresAcross`. A square within the first half borrows from a row of the array
// that is not yet filled, and one within the second half from a column that is no longer needed.
import { LANES, StripTable } from "./layout";
import { isFull, next, reversed, setBit } from "./records";
import { cellAt, mirrorCellAt, transpose } from "./table";
import { BAND_ROWS } from "./tuning";

const SQUARE_ROW_BYTES: usize = 2 * BAND_ROWS;
export const SQUARE_BYTES: usize = <usize>BAND_ROWS * SQUARE_ROW_BYTES;

/**
 * Gives a strip's rows the values that the strips above put in its columns. `rows` and `columns` are the addresses of
 * those lines in slab 0, and `columns` has y = x + 15 in its first lane.
 */
export function startRows(table: StripTable, x: i32, rows: usize, columns: usize): void {
  const bytes = table.summaryBytes;
  const summary = table.rays.summaries + <usize>(x / LANES) * bytes;
  const columnGroup = <usize>((table.columns - x) / LANES - 1);
  memory.copy(summary, next(table.rays).summaries + columnGroup * bytes, bytes);
  // No value so far exceeds 2x + 14.
  for (let slab: u32 = 0; slab < <u32>(2 * x + LANES) / 8; slab++) {
    const byte = summary + (slab >> 3);
    if (load<u8>(byte) & (1 << (<u8>(slab & 7)))) continue;
    const held = v128.load(columns + slab * table.slabBytes);
    if (isFull(held)) setBit(byte, slab);
    else v128.store(rows + slab * table.slabBytes, reversed(held));
  }
}

/** Just before the cell (y, y): gives its row what the strip's own rows, from x on, have put in its column. */
export function completeRow(table: StripTable, x: i32, y: i32, rows: usize): void {
  for (let above = x; above < y; above++) {
    const value: u32 = load<u16>(cellAt(table, above, y));
    setBit(rows + (y - x) + (value >> 3) * table.slabBytes, value);
  }
}

/** Where the square of band `upper`, in the columns of the later band `lower`, waits for that band. */
// @inline
function squareAt(table: StripTable, upper: i32, lower: i32): usize {
  const half = table.squaresAcross;
  let place = upper * half + lower - half;
  if (lower < half) place = lower * half + upper;
  if (upper >= half) place = (lower - half) * half + upper - half;
  return table.squares + <usize>place * SQUARE_BYTES;
}

function keepSquare(table: StripTable, upper: i32, lower: i32): void {
  let to = squareAt(table, upper, lower);
  for (let x = upper * BAND_ROWS; x < (upper + 1) * BAND_ROWS; x++) {
    const from = cellAt(table, x, lower * BAND_ROWS);
    for (let at: usize = 0; at < SQUARE_ROW_BYTES; at += 32, to += 32) {
      v128.store(to, v128.load(from + at));
      v128.store(to, v128.load(from + at, 16), 16);
    }
  }
}

/** Transposes a square of cells, whose rows are `fromStep` apart, to the mirror's `rows` rows from (x, y) on. */
function reflectSquare(table: StripTable, from: usize, fromStep: usize, x: i32, y: i32, rows: i32, columns: i32): void {
  for (let down = 0; down < rows; down += 8) {
    for (let across = 0; across < columns; across += 8) {
      const to = mirrorCellAt(table, x + down, y + across);
      transpose(from + across * fromStep + 2 * down, fromStep, to, table.rowBytes);
    }
  }
}

/** Puts a finished band's cells with y < x in the mirror, and keeps its squares for later bands. In order of bands. */
export function reflect(table: StripTable, band: i32): void {
  const top = band * BAND_ROWS;
  const rows = min(BAND_ROWS, table.rows - top);
  for (let upper = 0; upper < band; upper++) {
    reflectSquare(table, squareAt(table, upper, band), SQUARE_ROW_BYTES, top, upper * BAND_ROWS, rows, BAND_ROWS);
  }
  reflectSquare(table, cellAt(table, top, top), table.rowBytes, top, top, rows, rows);
  for (let lower = band + 1; lower * BAND_ROWS < table.rows; lower++) keepSquare(table, band, lower);
}
