// The statistics of a table, taken from each tile as it is solved. Counting needs no order, so no value is laid out in
// rows or reflected, and each thread counts its own tiles. A cell of a mirrored table also counts for its image.
//
// Assumes values below 2^16. A cell's *index* is its place in table order, x * (lastColumn + 1) + y, and the checksum
// is the sum of (index + 1) * value, modulo 2^64.
import { LANES, StripTable, TILE_VALUES } from "./layout";
import { storeNumbers } from "./table";

/** One thread's counts, all zeroes at first. From COUNTERS on, a u64 for each value says how many cells have it. */
@unmanaged
export class Counts {
  checksumLow: u32;
  checksumHigh: u32;
  /** The least index of the value `ceiling - 1`. */
  maxIndex: f64;
  /** One more than the largest value so far. */
  ceiling: u32;
}

export const COUNTERS: usize = 64;
const ANTIDIAGONAL_BYTES: usize = 2 * LANES;

// @inline
function count(counts: Counts, value: u32, copies: u64): void {
  const counter = changetype<usize>(counts) + 8 * value;
  store<u64>(counter, load<u64>(counter, COUNTERS) + copies, COUNTERS);
}

// @inline
function addToChecksum(counts: Counts, amount: u64): void {
  store<u64>(changetype<usize>(counts), load<u64>(changetype<usize>(counts)) + amount);
}

/** For any tile. It leaves out the cells that pad the box and, in a mirrored table, those with y < x. */
function countEachCell(table: StripTable, counts: Counts, numbers: usize, top: i32, firstSum: i32): void {
  const width = <u64>table.lastColumn + 1;
  for (let sum = firstSum; sum < firstSum + LANES; sum++, numbers += ANTIDIAGONAL_BYTES) {
    const lastRow = min(min(top + LANES - 1, table.lastRow), table.mirrors ? sum >> 1 : sum);
    for (let x = max(top, sum - table.lastColumn); x <= lastRow; x++) {
      const y = sum - x;
      const value = <u32>load<u16>(numbers + 2 * (x - top));
      const index = <u64>x * width + <u64>y;
      const hasImage = table.mirrors && y > x && y <= table.lastRow;
      count(counts, value, hasImage ? 2 : 1);
      addToChecksum(counts, <u64>value * (index + 1 + (hasImage ? <u64>y * width + <u64>x + 1 : 0)));
      // An image comes later in the table than its cell.
      if (value >= counts.ceiling || (value + 1 === counts.ceiling && <f64>index < counts.maxIndex)) {
        counts.ceiling = value + 1;
        counts.maxIndex = <f64>index;
      }
    }
  }
}

/** The loads come first, since many processors hold a load back until the addresses of all earlier stores are known. */
// @inline
function countEight(counts: Counts, numbers: usize, copies: u64): void {
  const a = load<u16>(numbers);
  const b = load<u16>(numbers, 2);
  const c = load<u16>(numbers, 4);
  const d = load<u16>(numbers, 6);
  const e = load<u16>(numbers, 8);
  const f = load<u16>(numbers, 10);
  const g = load<u16>(numbers, 12);
  const h = load<u16>(numbers, 14);
  count(counts, a, copies);
  count(counts, b, copies);
  count(counts, c, copies);
  count(counts, d, copies);
  count(counts, e, copies);
  count(counts, f, copies);
  count(counts, g, copies);
  count(counts, h, copies);
}

// @inline
function laneSum(lanes: v128): u64 {
  const halves = i32x4.add(lanes, i64x2.shuffle(lanes, lanes, 1, 0));
  return <u64>(<u32>(i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1)));
}

/**
 * For a tile whose cells all lie in the box, and all have an image or all have none. False, with nothing counted, if it
 * may hold the first cell with the largest value.
 */
function countWholeTile(table: StripTable, counts: Counts, numbers: usize, x: i32, sum: i32, hasImage: bool): bool {
  const zero = i8x16.splat(0);
  let largest = zero;
  // Each 32-bit lane adds up two neighbouring rows, of the first eight or of the last eight.
  let firstRows = zero;
  let lastRows = zero;
  let oddRows = zero;
  let bySum = zero;
  // Walking down, the running totals are added once for each lower antidiagonal.
  for (let at = numbers + LANES * ANTIDIAGONAL_BYTES; at !== numbers; ) {
    at -= ANTIDIAGONAL_BYTES;
    const first = v128.load(at);
    const last = v128.load(at, 16);
    largest = i16x8.max_u(largest, i16x8.max_u(first, last));
    bySum = i32x4.add(bySum, i32x4.add(firstRows, lastRows));
    firstRows = i32x4.add(firstRows, i32x4.extadd_pairwise_i16x8_u(first));
    lastRows = i32x4.add(lastRows, i32x4.extadd_pairwise_i16x8_u(last));
    oddRows = i32x4.add(oddRows, i32x4.add(i32x4.shr_u(first, 16), i32x4.shr_u(last, 16)));
  }
  const width = <u64>table.lastColumn + 1;
  const isPastMax = <f64>(<u64>x * width + <u64>(sum - x)) > counts.maxIndex;
  const bound = isPastMax ? counts.ceiling : max(counts.ceiling, 1) - 1;
  if (v128.any_true(i16x8.ge_u(largest, i16x8.splat(<i16>bound)))) return false;

  const byPair = i32x4.add(i32x4.mul(firstRows, i32x4(0, 2, 4, 6)), i32x4.mul(lastRows, i32x4(8, 10, 12, 14)));
  const total = laneSum(i32x4.add(firstRows, lastRows));
  const timesX = total * <u64>x + laneSum(i32x4.add(byPair, oddRows));
  const timesSum = total * <u64>sum + laneSum(bySum);
  // index + 1 is x * (width - 1) + sum + 1; with the image's, it comes to sum * (width + 1) + 2.
  addToChecksum(counts, hasImage ? timesSum * (width + 1) + 2 * total : timesX * (width - 1) + timesSum + total);
  const copies: u64 = hasImage ? 2 : 1;
  for (let at = numbers; at < numbers + LANES * ANTIDIAGONAL_BYTES; at += 16) countEight(counts, at, copies);
  return true;
}

/** Adds the solved tile whose first row is x and whose first sum is `sum` to the counts in this thread's scratch. */
export function countTile(table: StripTable, scratch: usize, x: i32, sum: i32): void {
  storeNumbers(scratch);
  const counts = changetype<Counts>(scratch + table.countsOffset);
  const numbers = scratch + TILE_VALUES;
  const bottom = x + LANES - 1;
  const left = sum - bottom;
  const right = sum + LANES - 1 - x;
  const isInside = bottom <= table.lastRow && right <= table.lastColumn && left >= (table.mirrors ? bottom + 1 : 0);
  const hasImages = table.mirrors && left <= table.lastRow;
  const isWhole = isInside && (!hasImages || right <= table.lastRow);
  if (isWhole && countWholeTile(table, counts, numbers, x, sum, hasImages)) return;
  countEachCell(table, counts, numbers, x, sum);
}
