// Shares the strips among threads. A piece needs the one before it in its band, and the same sums in the band above, so
// the bands advance as a wavefront.
//
// `progress` has a cache line for each band: the sum that it has reached, or one of the two states below, and a lock.
// Only the bands from `firstBand` up to `bandLimit` are open. The host moves those on as it reads the finished rows,
// which keeps the work inside the ring buffer.
import { LANES, StripTable } from "./layout";
import { reflect } from "./mirror";
import { touchNextSlab } from "./pages";
import { fillTile, firstColumn } from "./strips";
import { PIECE_SUMS, TOUCHED_WHEN_IDLE } from "./tuning";

const DONE: i32 = i32.MAX_VALUE;
/** Only its reflection is left, which the band below need not wait for. */
const AWAITS_REFLECTION: i32 = DONE - 1;

export const BAND_PROGRESS_BYTES: usize = 64;
const LOCK: usize = 4;

// @inline
function progressOf(table: StripTable, band: i32): usize {
  return table.progress + <usize>band * BAND_PROGRESS_BYTES;
}

/** Does a band's next piece, unless it must wait for the band above. The caller holds the band's lock. */
function fillPiece(table: StripTable, threadIndex: i32, band: i32): bool {
  const top = band * table.bandRows;
  const bottom = min(top + table.bandRows, table.rows);
  const from = max(top + firstColumn(table, top), atomic.load<i32>(progressOf(table, band)));
  if (from === DONE) return false;
  const to = from === AWAITS_REFLECTION ? DONE : (from / PIECE_SUMS + 1) * PIECE_SUMS;
  if (band > 0 && atomic.load<i32>(progressOf(table, band - 1)) < to) return false;
  if (from === AWAITS_REFLECTION) {
    reflect(table, band);
    atomic.store<i32>(progressOf(table, band), DONE);
    return true;
  }

  const scratch = table.scratch + <usize>threadIndex * table.scratchBytes;
  // Tiles with the same sums use neighbouring lines in much the same slabs, so they find them in the cache.
  for (let sum = from; sum < to; sum += LANES) {
    for (let x = top; x < bottom; x += LANES) {
      if (sum >= x + firstColumn(table, x) && sum < x + table.columns + LANES) fillTile(table, scratch, x, sum);
    }
  }
  const atEnd = table.mirror !== 0 ? AWAITS_REFLECTION : DONE;
  atomic.store<i32>(progressOf(table, band), to < bottom + table.columns ? to : atEnd);
  return true;
}

/** Does the earliest piece that is ready, if there is one, or else a little for later pieces. Any thread may call it. */
export function takePiece(table: StripTable, threadIndex: i32): bool {
  const limit = atomic.load<i32>(changetype<usize>(table), offsetof<StripTable>("bandLimit"));
  for (let band = atomic.load<i32>(changetype<usize>(table), offsetof<StripTable>("firstBand")); band < limit; band++) {
    const progress = progressOf(table, band);
    if (atomic.load<i32>(progress) === DONE || atomic.load<i32>(progress, LOCK) !== 0) continue;
    if (atomic.cmpxchg<i32>(progress, 0, 1, LOCK) !== 0) continue;
    const filled = fillPiece(table, threadIndex, band);
    atomic.store<i32>(progress, 0, LOCK);
    if (filled) return true;
  }
  return touchNextSlab(table, TOUCHED_WHEN_IDLE);
}

/** Offers these bands to all threads, which may then overwrite the rows of earlier ones. */
export function openBands(table: StripTable, first: i32, limit: i32): void {
  atomic.store<i32>(changetype<usize>(table), first, offsetof<StripTable>("firstBand"));
  atomic.store<i32>(changetype<usize>(table), limit, offsetof<StripTable>("bandLimit"));
}

export function isBandDone(table: StripTable, band: i32): bool {
  return atomic.load<i32>(progressOf(table, band)) === DONE;
}
