// A symmetric game has a symmetric table, so a strip whose first row is x is solved only from column x on, which halves
// the work. Each row then begins with the values of the column of the same number.
//
// Those wait in squares of BAND_ROWS x BAND_ROWS 16-bit values, from the band that solves them until the band that
// reflects them. The most at once are those of the first half of the bands in the columns of the second half, which
// fill an array of `squaresAcross` by `squaresAcross`. A square within the first half borrows from a row of the array
// that is not yet filled, and one within the second half from a column that is no longer needed. A table that is only
// counted needs no squares: see counts.ts.
import { LANES, linesAt, StripRay, StripTable } from "./layout";
import { usedSlabs } from "./pages";
import { isBefore, next, reversed } from "./records";
import { cellAt, mirrorCellAt, transpose } from "./table";
import { BAND_ROWS } from "./tuning";

const SQUARE_ROW_BYTES: usize = 2 * BAND_ROWS;
export const SQUARE_BYTES: usize = <usize>BAND_ROWS * SQUARE_ROW_BYTES;

/**
 * For the lines of one phase. They lie within a vector's width, and their images lie in the opposite order. `marks` is
 * room for a vector.
 */
function continuePhase(table: StripTable, ray: StripRay, phase: i32, x: i32, marks: usize): void {
  const phases = ray.stepX + ray.stepY;
  let first = usize.MAX_VALUE;
  let firstImage: usize = 0;
  v128.store(marks, i8x16.splat(0));
  // The first round finds the first line, and the second marks them all.
  for (let round = 0; round < 2; round++) {
    for (let y = x; y < x + ray.stepY; y++) {
      for (let row = x + ray.stepX; row < x + LANES; row++) {
        if ((row + y) % phases !== phase) continue;
        const line = linesAt(table, ray, row, row + y);
        if (round === 1) store<u8>(marks + line - first, 255);
        else if (line < first) {
          first = line;
          firstImage = linesAt(table, ray.image, y, row + y);
        }
      }
    }
  }
  if (first === usize.MAX_VALUE) return;
  const marked = v128.load(marks);
  const images = firstImage - (LANES - 1);
  const slabBytes = table.slabBytes;
  // No value exceeds its cell's sum.
  const slabsEnd = <usize>min(min(table.slabs, usedSlabs(table)), (2 * x + LANES) / 8) * slabBytes;
  for (let slab: usize = 0; slab < slabsEnd; slab += slabBytes) {
    v128.store(first + slab, v128.bitselect(reversed(v128.load(images + slab)), v128.load(first + slab), marked));
  }
}

/**
 * Before a strip's first tile: a line that enters the strip from the left has crossed cells that are never solved. It
 * holds the same values as its image, which enters from above. No step may take more than LANES from a heap.
 */
export function continueLines(table: StripTable, scratch: usize, x: i32): void {
  for (let ray = table.rays; isBefore(ray, table.raysEnd); ray = next(ray)) {
    for (let phase = 0; phase < ray.stepX + ray.stepY; phase++) continuePhase(table, ray, phase, x, scratch);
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
