// Cold positions in linear time, for Nim moves on two heaps and a diagonal ray of any thickness and condition.
//
// Such a game is symmetric, and past its terminal region each heap size lies in at most one cold pair. Row x either
// holds the mirror image of an earlier pair, or its cold position is the least y >= x whose column is unused and that
// reaches no cold position by a diagonal move. Three cursors that never go back find it.
// While the larger heaps ascend, the n-th of them pairs with the n-th smaller one, so no pair need be stored.

/** What the host sees of a PairSearch. */
@unmanaged
export class PairTask {
  /** The largest heap. */
  to: f64;
  /** The next row to do. */
  row: f64;
  /** Bitsets of heaps: the smaller of each pair, the larger, and those that fail the condition (0 if there is none). */
  smaller: usize;
  larger: usize;
  failing: usize;
  /** A ring buffer of i64: for each difference y - x, the first row with a diagonal move to a cold position, or 0. */
  hotFrom: usize;
  ringMask: u32;
  thickness: u32;
  /** Set when the larger heaps stop ascending, after which this method cannot go on. */
  isIrregular: bool;
}

@unmanaged
class PairSearch extends PairTask {
  nextSmaller: i64;
  lastLarger: i64;
  /** The three cursors. Every difference below the first is hot; the others are columns. */
  leastDifference: i64;
  leastUnused: i64;
  leastUnusedFailing: i64;
}

export const PAIR_SEARCH_BYTES: usize = offsetof<PairSearch>();

// @inline
function has(bits: usize, heap: i64): bool {
  return ((load<u8>(bits + <usize>(heap >> 3)) >> (<u8>heap & 7)) & 1) !== 0;
}

// @inline
function add(bits: usize, heap: i64): void {
  const byte = bits + <usize>(heap >> 3);
  store<u8>(byte, load<u8>(byte) | (1 << (<u8>heap & 7)));
}

// @inline
function hotFromAt(search: PairSearch, difference: i64): usize {
  return search.hotFrom + ((<usize>difference & search.ringMask) << 3);
}

/** Needs a difference within the ring buffer. */
// @inline
function diagonalReachesCold(search: PairSearch, x: i64, difference: i64): bool {
  return <u64>(load<i64>(hotFromAt(search, difference)) - 1) < <u64>x;
}

/** Notes the diagonals from which the cold position (x, y) can be reached. */
// @inline
function markDiagonals(search: PairSearch, x: i64, y: i64): void {
  const thickness = <i64>search.thickness;
  const least = max(y - x - thickness + 1, search.leastDifference);
  for (let difference = least; difference < y - x + thickness; difference++) {
    const entry = hotFromAt(search, difference);
    const fromRow = max(x, y - difference) + 1;
    if (<u64>(load<i64>(entry) - 1) >= <u64>fromRow) store<i64>(entry, fromRow);
  }
}

/** Records a cold position, with x <= y, in the rows before the first. */
export function seedPair(search: PairSearch, x: f64, y: f64): void {
  markDiagonals(search, <i64>x, <i64>y);
}

/** The least unused column from y on; with `mustFail`, one that fails the condition. Past `to` if there is none. */
// @inline
function unusedColumn(search: PairSearch, y: i64, to: i64, mustFail: bool): i64 {
  while (y <= to && (has(search.larger, y) || (mustFail && !has(search.failing, y)))) y++;
  return y;
}

/** The least y >= x in an unused column where the condition allows no diagonal move. Past `to` if there is none. */
// @inline
function firstWithoutDiagonal(search: PairSearch, x: i64, to: i64): i64 {
  if (search.failing === 0) return to + 1;
  let y: i64;
  if (has(search.failing, x)) {
    y = unusedColumn(search, max(search.leastUnused, x), to, false);
    search.leastUnused = y;
  } else {
    y = unusedColumn(search, max(search.leastUnusedFailing, x), to, true);
    search.leastUnusedFailing = y;
  }
  return y;
}

/** The cold position of a row that holds no mirror image: past `to` if there is none, or -1 if past the ring buffer. */
// @inline
function coldInRow(search: PairSearch, x: i64, to: i64): i64 {
  let least = search.leastDifference;
  for (; diagonalReachesCold(search, x, least); least++) store<i64>(hotFromAt(search, least), 0);
  search.leastDifference = least;

  const bound = firstWithoutDiagonal(search, x, to);
  const ringEnd = x + least + <i64>search.ringMask - <i64>search.thickness;
  let y = x + least;
  for (; y < bound && (has(search.larger, y) || diagonalReachesCold(search, x, y - x)); y++) {
    if (y >= ringEnd) return -1;
  }
  return min(y, bound);
}

/**
 * Writes the cold positions of the next `rows` rows to `out` as pairs of f64, and gives their number. It stops before
 * a row that breaks the pattern, and sets `isIrregular`.
 */
export function findPairs(search: PairSearch, out: usize, rows: i32): i32 {
  const smaller = search.smaller;
  const larger = search.larger;
  const to = <i64>search.to;
  let x = <i64>search.row;
  let at = out;
  for (const end = min(x + rows, to + 1); x < end; x++) {
    let y: i64;
    if (has(larger, x)) {
      y = search.nextSmaller;
      while (!has(smaller, y)) y++;
      search.nextSmaller = y + 1;
    } else {
      y = coldInRow(search, x, to);
      if (y > to) continue;
      if (y !== x && y < search.lastLarger) {
        search.isIrregular = true;
        break;
      }
      markDiagonals(search, x, y);
      if (y > x) {
        add(smaller, x);
        add(larger, y);
        search.lastLarger = y;
      }
    }
    store<f64>(at, <f64>x);
    store<f64>(at, <f64>y, 8);
    at += 16;
  }
  search.row = <f64>x;
  return <i32>((at - out) >> 4);
}
