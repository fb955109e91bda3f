// The whole period search of a small finite subtraction game in one call, for sweeps over millions of them.
//
// A heap of value v is the byte 1 << v, so the options of 16 heaps are one load and OR per move. Outcomes are the same
// with every value above 0 cut to 1. The bytes before heap 0 are zero, so a move that is too large adds no option.
//
// The last `largestMove` heaps are the game's state: they decide all later ones. So the table is filled, half as far
// again each time, until that state is found to have occurred before.
import { unequalBytes } from "./compare";
import { COMPARED_BYTES_PER_HEAP, LEAST_VECTOR_MOVE } from "./tuning";

const LANES: u32 = 16;
/** Room for the vectors that overhang each end of the table, rounded up to a cache line. */
export const TABLE_MARGIN: u32 = 64;
export const NO_PERIOD: i32 = 0;
/** The game needs the general search: a value is above 7, the table is full, or the search has turned quadratic. */
export const TOO_HARD: i32 = -1;

/** Fills heaps [from, to), and perhaps overwrites 15 more. No byte exceeds `cap`. False if a value is above 7. */
// @inline
function fill(table: usize, from: u32, to: u32, moves: usize, movesEnd: usize, cap: u8): bool {
  const step = min(load<u32>(moves), LANES);
  if (step < LEAST_VECTOR_MOVE) {
    for (let at = table + from; at < table + to; at++) {
      let options: u32 = 0;
      for (let move = moves; move < movesEnd; move += 4) options |= load<u8>(at - load<u32>(move));
      if (options === 255) return false;
      store<u8>(at, min<u32>((options + 1) & ~options, cap));
    }
    return true;
  }
  // Only the first `step` lanes have all their options yet; the next round stores the others again.
  let fullest = i8x16.splat(0);
  for (let at = table + from; at < table + to; at += step) {
    let options = i8x16.splat(0);
    for (let move = moves; move < movesEnd; move += 4) options = v128.or(options, v128.load(at - load<u32>(move)));
    fullest = i8x16.max_u(fullest, options);
    v128.store(at, i8x16.min_u(v128.andnot(i8x16.add(options, i8x16.splat(1)), options), i8x16.splat(cap)));
  }
  return i8x16.bitmask(i8x16.eq(fullest, i8x16.splat(-1))) === 0;
}

/** Bit i says whether the byte at `place` recurs `farthest` - i bytes earlier. */
// @inline
function recursAt(place: usize, farthest: u32): u32 {
  return i8x16.bitmask(i8x16.eq(v128.load(place - farthest), v128.load8_splat(place)));
}

/**
 * The least distance back at which the last `largestMove` of `length` heaps recur. Three places in that state screen the
 * distances, 16 at a time, and a place at which a distance then fails replaces the oldest of the three.
 */
function leastRecurrence(table: usize, length: u32, largestMove: u32): i32 {
  const state = table + length - largestMove;
  let bytesLeft = <i32>(COMPARED_BYTES_PER_HEAP * length);
  let newer = state + largestMove - 1;
  let older = state;
  let oldest = state + largestMove / 2;
  for (let farthest = LANES; farthest < length - largestMove + LANES; farthest += LANES) {
    let candidates = recursAt(newer, farthest) & recursAt(older, farthest) & recursAt(oldest, farthest);
    while (candidates !== 0) {
      const shift = farthest - (31 - clz(candidates));
      const unequal = unequalBytes(state, state - shift, largestMove);
      if (unequal === 0) return shift;
      bytesLeft -= largestMove - unequal;
      if (bytesLeft < 0) return TOO_HARD;
      oldest = older;
      older = newer;
      newer = state + unequal - 1;
      candidates &= recursAt(newer, farthest);
    }
  }
  return NO_PERIOD;
}

/**
 * The least period that heaps up to `to` prove, with the least preperiod stored at `preperiod`; or NO_PERIOD; or
 * TOO_HARD. `moves` holds ascending u32. The table has room for `capacity` + TABLE_MARGIN heaps, which may hold anything.
 * Before it lie as many zeroes as the largest move and TABLE_MARGIN, which stay zero.
 */
export function smallSubtractionPeriod(
  table: usize,
  capacity: u32,
  to: u32,
  moves: usize,
  moveCount: u32,
  ofOutcomes: bool,
  misere: bool,
  preperiod: usize,
): i32 {
  const movesEnd = moves + 4 * moveCount;
  const largestMove = load<u32>(movesEnd - 4);
  if (to < largestMove) return NO_PERIOD;
  const cap: u8 = ofOutcomes ? 1 << 1 : 1 << 7;
  // A heap with no move is a win in misere play.
  const terminal: u8 = misere ? 1 << 1 : 1 << 0;
  let filled = load<u32>(moves);
  for (let heap: u32 = 0; heap < filled; heap += LANES) v128.store(table + heap, i8x16.splat(terminal));
  for (let wanted: u32 = 3 * largestMove + LANES; filled <= to; wanted += wanted / 2) {
    const length = min(wanted, to + 1);
    if (length > capacity || !fill(table, filled, length, moves, movesEnd, cap)) return TOO_HARD;
    filled = length;
    const period = leastRecurrence(table, length, largestMove);
    if (period > 0) store<u32>(preperiod, unequalBytes(table, table + period, length - largestMove - period));
    if (period !== NO_PERIOD) return period;
  }
  return NO_PERIOD;
}
