// The inner loop of strips: the values of up to sixteen cells of one class on one antidiagonal, a cell to each byte lane.
//
// For each slab in the class's list, one load for each ray gives the values that each cell can reach along it, and a
// comparison for each vector adds that move's. A cell takes the lowest clear bit of the first slab that has one. It is
// fast because the list is short (see slabs.ts), and because a plain ray's lines take that bit in with one store.
import {
  ANY_OTHERS,
  antidiagonalIn,
  BIT,
  CellClass,
  HIGH,
  LOW,
  linesOfSum,
  NO_OTHERS,
  nthLines,
  ONE_GENERAL_RAY,
  StripTable,
} from "./layout";
import { recentAt } from "./recent";
import { isBefore, next } from "./records";
import { CHUNK_BYTES, firstChunk, HIGH_BYTES, LOW_BYTES, listChunk, listOf, OFFSETS } from "./slabs";

/** The lowest clear bit of each unfinished lane, which is marked by -1; 0 in the others. */
// @inline
export function lowestClear(reached: v128, unfinished: v128): v128 {
  return v128.andnot(i8x16.sub(reached, unfinished), reached);
}

/**
 * Gives each unfinished lane the lowest value of a slab that it cannot reach, if any, and returns what the lanes reach.
 * The plain rays' lines are at the first `plain` of a to e; a ray may come more than once. `others` is what the other
 * moves reach.
 */
// @inline
function trySlab(
  plain: i32,
  a: usize,
  b: usize,
  c: usize,
  d: usize,
  e: usize,
  offset: usize,
  hasOthers: bool,
  others: v128,
  unfinished: v128,
): v128 {
  const inA = plain > 0 ? v128.load(a + offset) : others;
  const inB = plain > 0 ? v128.load(b + offset) : others;
  const inC = plain > 2 ? v128.load(c + offset) : others;
  const inD = plain > 3 ? v128.load(d + offset) : others;
  const inE = plain > 3 ? v128.load(e + offset) : others;
  let reached = plain > 0 ? v128.or(inA, inB) : others;
  if (plain > 2) reached = v128.or(reached, inC);
  if (plain > 3) reached = v128.or(reached, v128.or(inD, inE));
  if (plain > 0 && hasOthers) reached = v128.or(reached, others);
  const bit = lowestClear(reached, unfinished);
  if (plain > 0) v128.store(a + offset, v128.or(inA, bit));
  if (plain > 0) v128.store(b + offset, v128.or(inB, bit));
  if (plain > 2) v128.store(c + offset, v128.or(inC, bit));
  if (plain > 3) v128.store(d + offset, v128.or(inD, bit));
  if (plain > 3) v128.store(e + offset, v128.or(inE, bit));
  return reached;
}

/** `plain` is 0, 2, 3 or 5, and `others` is the class's. */
// @inline
function solve(
  plain: i32,
  others: i32,
  table: StripTable,
  cells: CellClass,
  scratch: usize,
  x: i32,
  sum: i32,
  lanes: v128,
): void {
  const lines = linesOfSum(table, sum);
  const a = nthLines(lines, 0) + x;
  const b = nthLines(lines, 1) + x;
  const c = plain > 2 ? nthLines(lines, 2) + x : 0;
  const d = plain > 3 ? nthLines(lines, 3) + x : 0;
  const e = plain > 3 ? nthLines(lines, 4) + x : 0;
  const hasOthers = others !== NO_OTHERS;
  const onlyGeneral = others === ONE_GENERAL_RAY ? nthLines(lines, load<u32>(cells.generalRays)) + x : 0;
  const list = listOf(cells, scratch);
  const solved = antidiagonalIn(scratch, sum);
  const zero = i8x16.splat(0);
  const full = i8x16.splat(-1);
  let bits = zero;
  let unfinished = lanes;
  let chunk = firstChunk(list);
  let entry: usize = 0;
  do {
    if (chunk === list.chunksEnd) listChunk(table, cells, list);
    // How many of the chunk's slabs each lane has passed. Sixteen or more picks nothing from the chunk.
    let passed = v128.andnot(i8x16.splat(16), unfinished);
    entry = chunk + OFFSETS;
    // Four slabs to a test: a finished lane takes nothing more, so the extra ones do no harm.
    do {
      const slab0 = load<usize>(entry, 0);
      const slab1 = load<usize>(entry, 4);
      const slab2 = load<usize>(entry, 8);
      const slab3 = load<usize>(entry, 12);
      let in0 = zero;
      let in1 = zero;
      let in2 = zero;
      let in3 = zero;
      if (others === ONE_GENERAL_RAY) {
        in0 = v128.load(onlyGeneral + slab0);
        in1 = v128.load(onlyGeneral + slab1);
        in2 = v128.load(onlyGeneral + slab2);
        in3 = v128.load(onlyGeneral + slab3);
      }
      if (others === ANY_OTHERS && isBefore(cells.vectors, cells.vectorsEnd)) {
        const numbers = chunk + ((entry - chunk - OFFSETS) >> 2);
        const antidiagonal = recentAt(table, sum);
        const planeBytes = table.planeBytes;
        const high = v128.load8_splat(numbers, HIGH_BYTES);
        const low0 = v128.load8_splat(numbers, LOW_BYTES);
        const low1 = v128.load8_splat(numbers, LOW_BYTES + 1);
        const low2 = v128.load8_splat(numbers, LOW_BYTES + 2);
        const low3 = v128.load8_splat(numbers, LOW_BYTES + 3);
        for (let move = cells.vectors; isBefore(move, cells.vectorsEnd); move = next(move)) {
          const options = antidiagonal - move.bytesBack + ((x - move.rowsBack) & table.recentMask);
          const low = v128.load(options + planeBytes);
          const bit = v128.and(v128.load(options), i8x16.eq(v128.load(options + 2 * planeBytes), high));
          in0 = v128.or(in0, v128.and(bit, i8x16.eq(low, low0)));
          in1 = v128.or(in1, v128.and(bit, i8x16.eq(low, low1)));
          in2 = v128.or(in2, v128.and(bit, i8x16.eq(low, low2)));
          in3 = v128.or(in3, v128.and(bit, i8x16.eq(low, low3)));
        }
      }
      for (let ray = cells.generalRays; others === ANY_OTHERS && ray < cells.generalRaysEnd; ray += 4) {
        const general = nthLines(lines, load<u32>(ray)) + x;
        in0 = v128.or(in0, v128.load(general + slab0));
        in1 = v128.or(in1, v128.load(general + slab1));
        in2 = v128.or(in2, v128.load(general + slab2));
        in3 = v128.or(in3, v128.load(general + slab3));
      }
      const reached0 = trySlab(plain, a, b, c, d, e, slab0, hasOthers, in0, unfinished);
      bits = v128.or(bits, lowestClear(reached0, unfinished));
      unfinished = v128.and(unfinished, i8x16.eq(reached0, full));
      passed = i8x16.sub(passed, unfinished);
      const reached1 = trySlab(plain, a, b, c, d, e, slab1, hasOthers, in1, unfinished);
      bits = v128.or(bits, lowestClear(reached1, unfinished));
      unfinished = v128.and(unfinished, i8x16.eq(reached1, full));
      passed = i8x16.sub(passed, unfinished);
      const reached2 = trySlab(plain, a, b, c, d, e, slab2, hasOthers, in2, unfinished);
      bits = v128.or(bits, lowestClear(reached2, unfinished));
      unfinished = v128.and(unfinished, i8x16.eq(reached2, full));
      passed = i8x16.sub(passed, unfinished);
      const reached3 = trySlab(plain, a, b, c, d, e, slab3, hasOthers, in3, unfinished);
      bits = v128.or(bits, lowestClear(reached3, unfinished));
      unfinished = v128.and(unfinished, i8x16.eq(reached3, full));
      passed = i8x16.sub(passed, unfinished);
      entry += 16;
      if (!v128.any_true(unfinished)) break;
    } while (entry < chunk + CHUNK_BYTES);
    v128.store(solved, v128.or(v128.load(solved, LOW), v128.swizzle(v128.load(chunk, LOW_BYTES), passed)), LOW);
    v128.store(solved, v128.or(v128.load(solved, HIGH), v128.swizzle(v128.load(chunk, HIGH_BYTES), passed)), HIGH);
    chunk += CHUNK_BYTES;
  } while (v128.any_true(unfinished));
  v128.store(solved, v128.or(v128.load(solved, BIT), bits), BIT);
  list.used = max(list.used, entry);
}

// Each of these is `solve` with its constants folded in.
function solveOthers(table: StripTable, cells: CellClass, scratch: usize, x: i32, sum: i32, lanes: v128): void {
  solve(0, ANY_OTHERS, table, cells, scratch, x, sum, lanes);
}

function solveTwo(table: StripTable, cells: CellClass, scratch: usize, x: i32, sum: i32, lanes: v128): void {
  solve(2, NO_OTHERS, table, cells, scratch, x, sum, lanes);
}

function solveThree(table: StripTable, cells: CellClass, scratch: usize, x: i32, sum: i32, lanes: v128): void {
  solve(3, NO_OTHERS, table, cells, scratch, x, sum, lanes);
}

function solveFive(table: StripTable, cells: CellClass, scratch: usize, x: i32, sum: i32, lanes: v128): void {
  solve(5, NO_OTHERS, table, cells, scratch, x, sum, lanes);
}

function solveTwoAndOne(table: StripTable, cells: CellClass, scratch: usize, x: i32, sum: i32, lanes: v128): void {
  solve(2, ONE_GENERAL_RAY, table, cells, scratch, x, sum, lanes);
}

function solveTwoAndOthers(table: StripTable, cells: CellClass, scratch: usize, x: i32, sum: i32, lanes: v128): void {
  solve(2, ANY_OTHERS, table, cells, scratch, x, sum, lanes);
}

function solveThreeAndOthers(table: StripTable, cells: CellClass, scratch: usize, x: i32, sum: i32, lanes: v128): void {
  solve(3, ANY_OTHERS, table, cells, scratch, x, sum, lanes);
}

function solveFiveAndOthers(table: StripTable, cells: CellClass, scratch: usize, x: i32, sum: i32, lanes: v128): void {
  solve(5, ANY_OTHERS, table, cells, scratch, x, sum, lanes);
}

/**
 * Solves these lanes, of which there is at least one, into the scratch, where they must be 0. Their lines must be up to
 * date. It gives their values to the plain rays' lines.
 */
// @inline
export function solveLanes(table: StripTable, cells: CellClass, scratch: usize, x: i32, sum: i32, lanes: v128): void {
  const plain = table.loopPlainRays;
  if (plain === 0) solveOthers(table, cells, scratch, x, sum, lanes);
  else if (cells.others !== NO_OTHERS) {
    if (plain === 2 && cells.others === ONE_GENERAL_RAY) solveTwoAndOne(table, cells, scratch, x, sum, lanes);
    else if (plain === 2) solveTwoAndOthers(table, cells, scratch, x, sum, lanes);
    else if (plain === 3) solveThreeAndOthers(table, cells, scratch, x, sum, lanes);
    else solveFiveAndOthers(table, cells, scratch, x, sum, lanes);
  } else if (plain === 2) solveTwo(table, cells, scratch, x, sum, lanes);
  else if (plain === 3) solveThree(table, cells, scratch, x, sum, lanes);
  else solveFive(table, cells, scratch, x, sum, lanes);
}
