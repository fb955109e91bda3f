// The inner loop for a queen's moves: plain rays along the rows, the columns and the diagonals, and nothing else.
//
// antidiagonal.ts loads each ray's lines anew for every slab of every antidiagonal, and so waits for its own stores.
// This turns the loops inside out: it takes one slab over all the antidiagonals of a tile, with the lines in registers.
// That is sound because a cell needs only this slab of its lines, and to know whether a lower slab has given it a
// value.
//
// From one antidiagonal to the next the rows stay in their lanes, and the columns move up one lane. So do the
// diagonals, but there are two sets of them, for even and for odd sums. Lines and summaries lie as they do for
// antidiagonal.ts, which solves the tiles that have terminal cells. A tile's SlabList has only the slabs' numbers, as
// u32.
import { lowestClear } from "./antidiagonal";
import { BIT, HIGH, LANES, LOW, linesAt, StripTable } from "./layout";
import { next } from "./records";
import { firstChunk, firstSpan, SlabList, Span } from "./slabs";
import { LISTED_AHEAD } from "./tuning";

const SOLVED_BYTES: usize = 3 * LANES;
const TILE_BYTES: usize = LANES * SOLVED_BYTES;

/**
 * Stores the lines that lie at `address`, and gives those one place before: each moves up a lane, and a new one enters.
 */
// @inline
function moveOn(address: usize, lines: v128): v128 {
  const before = v128.load(address - LANES);
  v128.store(address, lines);
  return i8x16.shuffle(before, lines, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30);
}

/**
 * Gives each cell of an antidiagonal that has no value yet the lowest of a slab that it cannot reach, if any, and
 * returns those bits. Until a cell has a value its LOW follows the slab's number, which has just grown by `steps`.
 */
// @inline
function settle(solved: usize, reached: v128, steps: v128): v128 {
  const bits = v128.load(solved, BIT);
  const unfinished = i8x16.eq(bits, i8x16.splat(0));
  const bit = lowestClear(reached, unfinished);
  v128.store(solved, i8x16.add(v128.load(solved, LOW), v128.and(unfinished, steps)), LOW);
  v128.store(solved, v128.or(bits, bit), BIT);
  return bit;
}

/** Tries one slab on the tile, given the lines through its first two antidiagonals. */
function trySlab(scratch: usize, row: usize, column: usize, even: usize, odd: usize, steps: v128): void {
  let rows = v128.load(row);
  let columns = v128.load(column);
  let evens = v128.load(even);
  let odds = v128.load(odd);
  let solved = scratch;
  do {
    const first = settle(solved, v128.or(v128.or(evens, rows), columns), steps);
    rows = v128.or(rows, first);
    columns = moveOn(column--, v128.or(columns, first));
    evens = moveOn(even--, v128.or(evens, first));
    const second = settle(solved + SOLVED_BYTES, v128.or(v128.or(odds, rows), columns), steps);
    rows = v128.or(rows, second);
    columns = moveOn(column--, v128.or(columns, second));
    odds = moveOn(odd--, v128.or(odds, second));
    solved += 2 * SOLVED_BYTES;
  } while (solved !== scratch + TILE_BYTES);
  v128.store(row, rows);
}

/** Whether every cell has a value. For most slabs the last antidiagonal alone says no. */
// @inline
function isSolved(scratch: usize): bool {
  let least = v128.load(scratch, TILE_BYTES - SOLVED_BYTES + BIT);
  if (!i8x16.all_true(least)) return false;
  for (let solved = scratch; solved < scratch + TILE_BYTES; solved += SOLVED_BYTES) {
    least = i8x16.min_u(least, v128.load(solved, BIT));
  }
  return i8x16.all_true(least);
}

/** For the cells that have no value yet. */
function setHigh(scratch: usize, high: u32): void {
  const highs = i8x16.splat(<i8>high);
  for (let solved = scratch; solved < scratch + TILE_BYTES; solved += SOLVED_BYTES) {
    const unfinished = i8x16.eq(v128.load(solved, BIT), i8x16.splat(0));
    v128.store(solved, v128.bitselect(highs, v128.load(solved, HIGH), unfinished), HIGH);
  }
}

/**
 * Lists the useful slabs of [from, to) at `entry`, as u32, and returns the end of the list. No span has over two
 * groups.
 */
function listUseful(list: SlabList, from: u32, to: u32, entry: usize): usize {
  const row = firstSpan(list).lastSummary;
  const columns = next(firstSpan(list));
  const diagonals = next(columns);
  const firstColumns = columns.firstSummary;
  const lastColumns = columns.lastSummary;
  const firstDiagonals = diagonals.firstSummary;
  const lastDiagonals = diagonals.lastSummary;
  for (let first = from & ~63; first < to; first += 64) {
    const at = first >> 3;
    const byColumns = load<u64>(firstColumns + at) & load<u64>(lastColumns + at);
    const byDiagonals = load<u64>(firstDiagonals + at) & load<u64>(lastDiagonals + at);
    for (let useful = ~(load<u64>(row + at) | byColumns | byDiagonals); useful !== 0; useful &= useful - 1) {
      const slab = first + <u32>ctz(useful);
      if (slab >= to) return entry;
      store<u32>(entry, slab);
      entry += slab >= from ? 4 : 0;
    }
  }
  return entry;
}

// @inline
function linesOf(span: Span): usize {
  return span.summaries.ray.lines + span.lastGroup * LANES;
}

// @inline
function ignoredOf(span: Span): usize {
  return span.summaries.ignored + span.lastGroup * LANES;
}

// @inline
function noteIfFull(summary: usize, slab: u32, held: v128): void {
  const isFull = i8x16.bitmask(i8x16.eq(held, i8x16.splat(-1))) + 1;
  store<u8>(summary + (slab >> 3), load<u8>(summary + (slab >> 3)) | ((isFull >> 16) << (slab & 7)));
}

/** Notes which of the listed slabs are now full, in each group that the tile is leaving. */
function summarise(list: SlabList, slabBytes: usize, end: usize): void {
  const rows = firstSpan(list);
  const columns = next(rows);
  const diagonals = next(columns);
  const phaseBytes = diagonals.summaries.ray.phaseBytes;
  const row = linesOf(rows);
  const column = linesOf(columns);
  const diagonal = linesOf(diagonals);
  const rowSummary = rows.lastSummary;
  const columnSummary = columns.lastSummary;
  const diagonalSummary = diagonals.lastSummary;
  const ignoredRows = v128.load(ignoredOf(rows));
  const ignoredColumns = v128.load(ignoredOf(columns));
  const ignoredEvens = v128.load(ignoredOf(diagonals));
  const ignoredOdds = v128.load(ignoredOf(diagonals) + phaseBytes);
  for (let entry = firstChunk(list); entry < end; entry += 4) {
    const slab = load<u32>(entry);
    const at = slab * slabBytes;
    const byRows = v128.or(v128.load(row + at), ignoredRows);
    const byColumns = v128.or(v128.load(column + at), ignoredColumns);
    const byEvens = v128.or(v128.load(diagonal + at), ignoredEvens);
    const byOdds = v128.or(v128.load(diagonal + at + phaseBytes), ignoredOdds);
    noteIfFull(rowSummary, slab, byRows);
    noteIfFull(columnSummary, slab, byColumns);
    noteIfFull(diagonalSummary, slab, v128.and(byEvens, byOdds));
  }
}

/**
 * Solves a tile with no terminal cell, whose list has just been started. The table's rays must be (0, 1), (1, 0) and
 * (1, 1), in that order, with origins that are multiples of LANES.
 * In the scratch, the cells to solve must be all zeroes, and the others must have a BIT.
 */
export function solveBySlabs(table: StripTable, list: SlabList, scratch: usize, x: i32, sum: i32): void {
  const slabBytes = table.slabBytes;
  const row = linesAt(table, table.rays, x, sum);
  const column = linesAt(table, next(table.rays), x, sum);
  const even = linesAt(table, next(next(table.rays)), x, sum);
  const odd = linesAt(table, next(next(table.rays)), x, sum + 1);
  let entry = firstChunk(list);
  let latest: u32 = 0;
  // The thread's previous tile is nearly always a neighbour, and ended at about the same slab.
  for (let from: u32 = 0, to = list.lastSlab + LISTED_AHEAD; from < <u32>table.slabs; from = to, to += LISTED_AHEAD) {
    const end = listUseful(list, from, min(to, <u32>table.slabs), entry);
    while (entry < end) {
      const slab = load<u32>(entry);
      const at = slab * slabBytes;
      entry += 4;
      if (slab >> 8 !== latest >> 8) setHigh(scratch, slab >> 8);
      trySlab(scratch, row + at, column + at, even + at, odd + at, i8x16.splat(<i8>(slab - latest)));
      if (isSolved(scratch)) {
        list.lastSlab = slab;
        summarise(list, slabBytes, entry);
        return;
      }
      latest = slab;
    }
  }
}
