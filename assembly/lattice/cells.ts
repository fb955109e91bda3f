// Values or outcomes of any lattice shape, a cell at a time.
//
// A ray keeps a bitset for each of its lines. A position's options along the ray are its first option and those of the
// position one step back, so adding one value brings the set up to date, however many moves the ray has. Every other
// move is made singly, and stamps its option's value in an array that never needs clearing: each cell has a new stamp.
//
// A set is a header, whose first word is the offset of the first 16 bytes that may not be full, and then the bits.
// A line's set is the one numbered by its cells' rank modulo the step's rank; it is wiped where a new line begins.
import { isBefore, isFull, isLegal, Move, next, passes, positionAt } from "./records";

export const VALUES: i32 = 0;
export const NORMAL_OUTCOMES: i32 = 1;
export const MISERE_OUTCOMES: i32 = 2;

export const SET_HEADER_BYTES: usize = 16;
const MOVE_BYTES: usize = offsetof<Move>();

@unmanaged
export class CellTable {
  /** A ring buffer: a cell's index is taken modulo a power of two. The mask is -1 if it holds every cell. */
  values: usize;
  ringMask: i32;
  valueBytes: i32;
  heaps: i32;
  /** Positions with at most this total have no move. */
  terminalSum: i32;
  /** VALUES, NORMAL_OUTCOMES or MISERE_OUTCOMES. */
  mode: i32;
  setBytes: usize;
  rays: CellRay;
  raysEnd: CellRay;
  groups: MoveGroup;
  groupsEnd: MoveGroup;
  /** Room for an address for each ray: the sets that the current cell may use. */
  usedSets: usize;
  /** For each value, the stamp of the latest cell that reached it by a single move. */
  stamps: usize;
  stampCount: usize;
  lastStamp: i32;
}

/** The Move is the ray's step. */
@unmanaged
export class CellRay extends Move {
  condition: usize;
  sets: usize;
  setCount: i32;
  /** One array: moves to the values that leave a set on reaching a cell, then moves to those that enter it. */
  leaving: Move;
  entering: Move;
  movesEnd: Move;
  /** The next cell's set, and how that number changes along the current run. */
  setIndex: i32;
  setIndexStep: i32;
}

/** Single moves that share a condition, in ascending order of `takeZ`. */
@unmanaged
export class MoveGroup {
  condition: usize;
  moves: Move;
  movesEnd: Move;
  /** Room for a copy of the moves: those that the current run may be able to make. */
  usable: Move;
  usableEnd: Move;
  /** Along a row, the end of the usable moves that are legal so far. */
  legalEnd: Move;
}

// @inline
function valueAt<T>(values: usize, mask: i32, cell: i32): u32 {
  return load<T>(values + <usize>(cell & mask) * sizeof<T>()) as u32;
}

// @inline
function setStamp(stamps: usize, value: usize, stamp: i32): void {
  store<i32>(stamps + (value << 2), stamp);
}

// @inline
function hasStamp(stamps: usize, value: usize, stamp: i32): bool {
  return load<i32>(stamps + (value << 2)) === stamp;
}

// @inline
function listUsableMoves(group: MoveGroup, x: i32, largestY: i32): void {
  let usable = changetype<usize>(group.usable);
  group.legalEnd = changetype<Move>(usable);
  for (let move = group.moves, end = group.movesEnd; isBefore(move, end); move = next(move)) {
    v128.store(usable, v128.load(changetype<usize>(move)));
    usable += MOVE_BYTES * (usize(move.takeX <= x) & usize(move.takeY <= largestY));
  }
  group.usableEnd = changetype<Move>(usable);
}

function startRun(table: CellTable, x: i32, largestY: i32, rank: i64, rankStep: i64): void {
  for (let ray = table.rays; isBefore(ray, table.raysEnd); ray = next(ray)) {
    ray.setIndex = <i32>(rank % ray.setCount);
    ray.setIndexStep = <i32>(rankStep % ray.setCount);
  }
  for (let group = table.groups; isBefore(group, table.groupsEnd); group = next(group)) {
    listUsableMoves(group, x, largestY);
  }
  // Stamps start again long before they could wrap round to an old one.
  if (table.lastStamp < 0) {
    memory.fill(table.stamps, 0, table.stampCount << 2);
    table.lastStamp = 0;
  }
}

/** Brings the set of this position's line up to date, and gives its address. */
// @inline
function advanceRay<T>(table: CellTable, ray: CellRay, position: v128, cell: i32): usize {
  const values = table.values;
  const mask = table.ringMask;
  const index = ray.setIndex;
  const nextIndex = index + ray.setIndexStep;
  ray.setIndex = select(nextIndex - ray.setCount, nextIndex, nextIndex >= ray.setCount);
  const set = ray.sets + <usize>index * table.setBytes;
  if (!isLegal(ray, position)) memory.fill(set, 0, table.setBytes);

  let unfilled = load<u32>(set);
  for (let move = ray.leaving; isBefore(move, ray.movesEnd); move = next(move)) {
    if (!isLegal(move, position)) continue;
    const value = valueAt<T>(values, mask, cell - move.cellsBack);
    const word = set + ((value >> 5) << 2);
    if (!isBefore(move, ray.entering)) {
      store<u32>(word, load<u32>(word, SET_HEADER_BYTES) | (1 << value), SET_HEADER_BYTES);
    } else {
      store<u32>(word, load<u32>(word, SET_HEADER_BYTES) & ~(1 << value), SET_HEADER_BYTES);
      unfilled = min(unfilled, (value >> 7) << 4);
    }
  }
  while (isFull(v128.load(set + unfilled, SET_HEADER_BYTES))) unfilled += 16;
  store<u32>(set, unfilled);
  return set;
}

/** Four at a time, and all the loads before the stores, which might otherwise hold them up. */
function stampAll<T>(move: usize, end: usize, values: usize, mask: i32, cell: i32, stamps: usize, stamp: i32): void {
  const CELLS_BACK = offsetof<Move>("cellsBack");
  for (; move + 3 * MOVE_BYTES < end; move += 4 * MOVE_BYTES) {
    const a = valueAt<T>(values, mask, cell - load<i32>(move, CELLS_BACK));
    const b = valueAt<T>(values, mask, cell - load<i32>(move, CELLS_BACK + MOVE_BYTES));
    const c = valueAt<T>(values, mask, cell - load<i32>(move, CELLS_BACK + 2 * MOVE_BYTES));
    const d = valueAt<T>(values, mask, cell - load<i32>(move, CELLS_BACK + 3 * MOVE_BYTES));
    setStamp(stamps, a, stamp);
    setStamp(stamps, b, stamp);
    setStamp(stamps, c, stamp);
    setStamp(stamps, d, stamp);
  }
  for (; move < end; move += MOVE_BYTES) {
    setStamp(stamps, valueAt<T>(values, mask, cell - load<i32>(move, CELLS_BACK)), stamp);
  }
}

/** Along a row only z changes, so the legal moves are a growing prefix of the usable ones and need no test. */
// @inline
function stampGroup<T>(
  table: CellTable,
  group: MoveGroup,
  position: v128,
  alongRow: bool,
  cell: i32,
  stamp: i32,
): void {
  const values = table.values;
  const mask = table.ringMask;
  const stamps = table.stamps;
  if (alongRow) {
    let end = group.legalEnd;
    while (isBefore(end, group.usableEnd) && end.takeZ <= i32x4.extract_lane(position, 2)) end = next(end);
    group.legalEnd = end;
    stampAll<T>(changetype<usize>(group.usable), changetype<usize>(end), values, mask, cell, stamps, stamp);
    return;
  }
  for (let move = group.usable, end = group.usableEnd; isBefore(move, end); move = next(move)) {
    if (isLegal(move, position)) setStamp(stamps, valueAt<T>(values, mask, cell - move.cellsBack), stamp);
  }
}

// @inline
function unionAt(sets: usize, setsEnd: usize, offset: u32): v128 {
  let union = i32x4.splat(0);
  for (let at = sets; at < setsEnd; at += 4) {
    union = v128.or(union, v128.load(load<usize>(at) + offset, SET_HEADER_BYTES));
  }
  return union;
}

/** The least value from `base` up whose bit in `taken` is clear and that has no stamp, or -1. */
// @inline
function firstFree(taken: u64, base: u32, stamps: usize, stamp: i32): i32 {
  for (let free = ~taken; free !== 0; free &= free - 1) {
    const value = base + <u32>ctz(free);
    if (!hasStamp(stamps, value, stamp)) return value;
  }
  return -1;
}

// @inline
function mex(sets: usize, setsEnd: usize, from: u32, stamps: usize, stamp: i32): i32 {
  let value = -1;
  for (let offset = from; value < 0; offset += 16) {
    const union = unionAt(sets, setsEnd, offset);
    if (isFull(union)) continue;
    value = firstFree(i64x2.extract_lane(union, 0), offset << 3, stamps, stamp);
    if (value < 0) value = firstFree(i64x2.extract_lane(union, 1), (offset << 3) + 64, stamps, stamp);
  }
  return value;
}

/** 1 if some option is cold, or in misere play if there is no option; otherwise 0. */
// @inline
function outcome(sets: usize, setsEnd: usize, stamps: usize, stamp: i32, misere: bool): i32 {
  const reached = i32x4.extract_lane(unionAt(sets, setsEnd, 0), 0);
  if (reached & 1 || hasStamp(stamps, 0, stamp)) return 1;
  return i32(misere && !(reached & 2) && !hasStamp(stamps, 1, stamp));
}

function fill<T>(
  table: CellTable,
  x: i32,
  y: i32,
  z: i32,
  dy: i32,
  dz: i32,
  cell: i32,
  cellStep: i32,
  count: i32,
): void {
  const heaps = table.heaps;
  const mode = table.mode;
  const sets = table.usedSets;
  const stamps = table.stamps;
  let stamp = table.lastStamp;
  for (; count > 0; count--, y += dy, z += dz, cell += cellStep) {
    const position = positionAt(x, y, z);
    const canMove = <u32>(x + y + z) >= <u32>(table.terminalSum + 1);
    let setsEnd = sets;
    let from: u32 = 0;
    stamp++;
    for (let ray = table.rays; isBefore(ray, table.raysEnd); ray = next(ray)) {
      const set = advanceRay<T>(table, ray, position, cell);
      if (!canMove || !passes(ray.condition, heaps, x, y, z)) continue;
      from = max(from, load<u32>(set));
      store<usize>(setsEnd, set);
      setsEnd += 4;
    }
    for (let group = table.groups; canMove && isBefore(group, table.groupsEnd); group = next(group)) {
      if (passes(group.condition, heaps, x, y, z)) stampGroup<T>(table, group, position, dy === 0, cell, stamp);
    }
    const value =
      mode === VALUES
        ? mex(sets, setsEnd, from, stamps, stamp)
        : outcome(sets, setsEnd, stamps, stamp, mode === MISERE_OUTCOMES);
    store<T>(table.values + <usize>(cell & table.ringMask) * sizeof<T>(), value);
  }
  table.lastStamp = stamp;
}

/** Fills `count` cells from (x, y, z) on, in steps of (0, dy, dz). Every cell of lower rank must be filled already. */
export function fillRun(
  table: CellTable,
  x: i32,
  y: i32,
  z: i32,
  dy: i32,
  dz: i32,
  cell: i32,
  cellStep: i32,
  rank: f64,
  count: i32,
): void {
  startRun(table, x, y + dy * (count - 1), <i64>rank, max(dy, 1));
  const bytes = table.valueBytes;
  if (bytes === 1) fill<u8>(table, x, y, z, dy, dz, cell, cellStep, count);
  else if (bytes === 2) fill<u16>(table, x, y, z, dy, dz, cell, cellStep, count);
  else fill<u32>(table, x, y, z, dy, dz, cell, cellStep, count);
}
