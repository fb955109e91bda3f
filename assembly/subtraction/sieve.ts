// Cold heaps alone, by Eppstein's sieve (arXiv 1804.06515): each cold heap makes every heap one move above it hot.
// The work is a store for each pair of a cold heap and a move, done a segment at a time so that it stays in the cache.
//
// Segments are the pieces of pipeline.ts.
//
// Only the cold heaps are kept: their low 32 bits in ascending order, and for each bucket of heaps how many come before
// it. A move marks a segment from whole buckets, with no test for each heap; the excess falls in margins.
//
// Assumes that both lists are complete below `sieve.from`. Leaves them complete up to the end of the batch.
import { countBelow, setValue, valueAt } from "./table";
import { BUCKET_HEAPS, SEGMENT_HEAPS, SIEVE_CHUNK_MOVES } from "./tuning";

// A slot holds:
//   at 0        a u32, the number of near moves
//   at RANGES   for each move of a chunk, three u32: where its cold heaps start and end in the list, and their shift
//   at MARKS    a byte for each heap of the segment, 0xff if it is hot, with a margin of one bucket on either side
const RANGES: usize = 64;
const RANGE_BYTES: usize = 16;
const MARKS: usize = RANGES + SIEVE_CHUNK_MOVES * RANGE_BYTES + BUCKET_HEAPS;
export const SEGMENT_SLOT_BYTES: usize = MARKS + SEGMENT_HEAPS + BUCKET_HEAPS;

@unmanaged
export class Sieve {
  /** The batch's first heap, a multiple of SEGMENT_HEAPS. */
  from: f64;
  /** Heaps below this are hot, as those with no move are in misere play. */
  firstCold: f64;
  /** Ascending u64, after `convertMoves`. */
  moves: usize;
  moveCount: u32;
  /** The list of cold heaps, as u32. It has room for every heap of the batch. */
  cold: usize;
  /** For each bucket, a u32: its first index in `cold`. */
  bucketStarts: usize;
  slots: usize;
}

/** The host writes the moves as f64, which needs no BigInt. This makes them u64, in place. */
export function convertMoves(sieve: Sieve): void {
  const moves = sieve.moves;
  for (let at: u32 = 0; at < sieve.moveCount; at++) store<u64>(moves + at * 8, <u64>load<f64>(moves + at * 8));
}

/** Marks the byte at `shift` + h for each h listed in [heap, last). Loads run ahead of stores, as in scatter.ts. */
// @inline
function markRange(heap: usize, last: usize, shift: usize): void {
  if (heap + 24 > last) {
    for (; heap < last; heap += 4) store<u8>(shift + load<u32>(heap), 0xff);
    return;
  }
  let a = load<u64>(last - 24);
  let b = load<u64>(last - 16);
  let c = load<u64>(last - 8);
  // The last six go first, so that no odd ones are left over. Marking twice does no harm.
  for (; heap < last; heap += 24) {
    const nextA = load<u64>(heap);
    markPair(shift, a);
    a = nextA;
    const nextB = load<u64>(heap, 8);
    markPair(shift, b);
    b = nextB;
    const nextC = load<u64>(heap, 16);
    markPair(shift, c);
    c = nextC;
  }
}

/** Marks the segment at `start` with the moves numbered [first, end), from the cold heaps below `completedEnd`. */
function markSegment(sieve: Sieve, slot: usize, start: u64, completedEnd: u64, first: u32, end: u32): void {
  const moves = sieve.moves;
  const cold = sieve.cold;
  const bucketStarts = sieve.bucketStarts;
  for (let chunk = first; chunk < end; chunk += SIEVE_CHUNK_MOVES) {
    // First find each move's range of the list: these loads miss the cache side by side.
    let range = slot + RANGES;
    for (let at = chunk; at < min(end, chunk + SIEVE_CHUNK_MOVES); at++, range += RANGE_BYTES) {
      const source = <i64>(start - load<u64>(moves + at * 8));
      const firstBucket = <u32>(<u64>max(source, 0) / BUCKET_HEAPS);
      const endBucket = <u32>(min(<u64>(source + SEGMENT_HEAPS + BUCKET_HEAPS - 1), completedEnd) / BUCKET_HEAPS);
      store<u32>(range, cold + valueAt<u32>(bucketStarts, firstBucket) * 4);
      store<u32>(range, cold + valueAt<u32>(bucketStarts, endBucket) * 4, 4);
      store<u32>(range, slot + MARKS - <u32>source, 8);
    }
    const rangesEnd = range;
    for (range = slot + RANGES; range < rangesEnd; range += RANGE_BYTES)
      markRange(load<u32>(range), load<u32>(range, 4), load<u32>(range, 8));
  }
}

// @inline
function markPair(shift: usize, pair: u64): void {
  store<u8>(shift + <u32>pair, 0xff);
  store<u8>(shift + <u32>(pair >> 32), 0xff);
}

/** Marks what the far moves reach. `segment` and `completed` count segments from the start of the batch. */
export function prepareSegment(sieve: Sieve, segment: u32, completed: u32, slot: u32): void {
  const start = <u64>sieve.from + <u64>segment * SEGMENT_HEAPS;
  const completedEnd = <u64>sieve.from + <u64>completed * SEGMENT_HEAPS;
  const address = sieve.slots + slot * SEGMENT_SLOT_BYTES;
  const legalCount = countBelow<u64>(sieve.moves, sieve.moveCount, start + SEGMENT_HEAPS);
  const nearCount = countBelow<u64>(sieve.moves, legalCount, start + SEGMENT_HEAPS - completedEnd);
  store<u32>(address, nearCount);
  memory.fill(address + MARKS, 0, SEGMENT_HEAPS);
  const firstCold = <u64>sieve.firstCold;
  if (start < firstCold) memory.fill(address + MARKS, 0xff, <usize>min<u64>(SEGMENT_HEAPS, firstCold - start));
  markSegment(sieve, address, start, completedEnd, nearCount, legalCount);
}

/** Marks what the near moves reach, then scans: an unmarked heap is cold, and marks the rest of the segment at once. */
export function completeSegment(sieve: Sieve, segment: u32, slot: u32): bool {
  const start = <u64>sieve.from + <u64>segment * SEGMENT_HEAPS;
  const address = sieve.slots + slot * SEGMENT_SLOT_BYTES;
  const marks = address + MARKS;
  markSegment(sieve, address, start, start, 0, load<u32>(address));

  const moves = sieve.moves;
  const firstBucket = <u32>(start / BUCKET_HEAPS);
  let count = valueAt<u32>(sieve.bucketStarts, firstBucket);
  let shortEnd = moves + 8 * countBelow<u64>(moves, sieve.moveCount, SEGMENT_HEAPS);
  for (let offset: u32 = 0; offset < SEGMENT_HEAPS; offset += 16) {
    for (let unmarked = ~i8x16.bitmask(v128.load(marks + offset)) & 0xffff; unmarked !== 0; unmarked &= unmarked - 1) {
      const heap = offset + ctz(unmarked);
      if (load<u8>(marks + heap)) continue;
      setValue<u32>(sieve.cold, count++, <u32>start + heap);
      while (shortEnd > moves && heap + load<u32>(shortEnd - 8) >= SEGMENT_HEAPS) shortEnd -= 8;
      for (let move = moves; move < shortEnd; move += 8) store<u8>(marks + heap + load<u32>(move), 0xff);
    }
    if ((offset + 16) % BUCKET_HEAPS === 0)
      setValue<u32>(sieve.bucketStarts, firstBucket + (offset + 16) / BUCKET_HEAPS, count);
  }
  return true;
}
