// Which slabs a tile must look at. A slab is of no use to it if, for some ray, all the tile's lines hold all of it.
// In a large table that leaves a few dozen slabs out of thousands, and their number hardly grows with the table.
//
// Each group of lines has a summary: a bit for each slab that they all hold in full. A bit, once true, stays true, so
// threads may lose each other's updates: that costs a look and no more.
import { LANES, StripRay, StripTable } from "./layout";
import { isBefore, isFull, next, setBit } from "./records";
import { MOST_RAYS } from "./tuning";

/** The groups of one ray's lines that pass through the tile. */
@unmanaged
class Span {
  ray: StripRay;
  lastGroup: i32;
  firstSummary: usize;
  lastSummary: usize;
}

/** The head of a tile's useful slabs, which are listed in ascending order, a chunk at a time as they are needed. */
@unmanaged
export class SlabList {
  /** Useful slabs that are not yet listed, among the 64 before the summaries' byte `nextWord`. */
  unlisted: u64;
  nextWord: usize;
  chunksEnd: usize;
  spansEnd: Span;
}

// After the head: the latest result of `uselessSlabs`, a Span for each ray with summaries, and the chunks.
const USELESS: usize = 32;
const SPANS: usize = USELESS + 16;
const CHUNKS: usize = SPANS + <usize>MOST_RAYS * offsetof<Span>();

// A chunk lists sixteen slabs: the low bytes of their numbers, the high bytes, and their offsets from slab 0.
export const LOW_BYTES: usize = 0;
export const HIGH_BYTES: usize = 16;
export const OFFSETS: usize = 32;
export const CHUNK_BYTES: usize = 96;
export const LIST_BYTES_PER_SLAB: usize = CHUNK_BYTES / 16;

// @inline
function firstSpan(list: SlabList): Span {
  return changetype<Span>(changetype<usize>(list) + SPANS);
}

// @inline
export function firstChunk(list: SlabList): usize {
  return changetype<usize>(list) + CHUNKS;
}

/** Begins an empty list for the tile whose first row is x and whose first sum is `sum`. */
export function startList(table: StripTable, list: SlabList, x: i32, sum: i32): void {
  const bytes = table.summaryBytes;
  let span = firstSpan(list);
  for (let ray = table.rays; isBefore(ray, table.raysEnd); ray = next(ray)) {
    if (ray.summaries === 0) continue;
    const place = x + ray.origin;
    const first = max(0, (place - ray.stepX * ((sum + LANES - 1) / ray.classes)) >> 4);
    const last = min(ray.groupCount - 1, (place + LANES - 1 - ray.stepX * (sum / ray.classes)) >> 4);
    span.ray = ray;
    span.lastGroup = last;
    span.firstSummary = ray.summaries + first * bytes;
    span.lastSummary = ray.summaries + last * bytes;
    span = next(span);
  }
  list.unlisted = 0;
  list.nextWord = 0;
  list.chunksEnd = firstChunk(list);
  list.spansEnd = span;
}

/** Which of the 128 slabs whose bits lie at this offset in a summary the tile can skip. */
// @inline
function uselessSlabs(table: StripTable, list: SlabList, offset: usize): v128 {
  let useless = i8x16.splat(0);
  for (let span = firstSpan(list); isBefore(span, list.spansEnd); span = next(span)) {
    let full = v128.load(span.lastSummary + offset);
    for (let at = span.firstSummary; at < span.lastSummary; at += table.summaryBytes) {
      full = v128.and(full, v128.load(at + offset));
    }
    useless = v128.or(useless, full);
    if (isFull(useless)) break;
  }
  return useless;
}

/** Appends the next sixteen useful slabs. There always are more: a summary has spare bits past the largest value. */
export function listChunk(table: StripTable, list: SlabList): void {
  const chunk = list.chunksEnd;
  let unlisted = list.unlisted;
  let word = list.nextWord;
  for (let entry: usize = 0; entry < 16; entry++, unlisted &= unlisted - 1) {
    for (; unlisted === 0; word += 8) {
      if ((word & 8) === 0) v128.store(changetype<usize>(list), uselessSlabs(table, list, word), USELESS);
      unlisted = ~load<u64>(changetype<usize>(list) + (word & 8), USELESS);
    }
    const slab = 8 * (word - 8) + <usize>ctz(unlisted);
    store<u8>(chunk + entry, slab, LOW_BYTES);
    store<u8>(chunk + entry, slab >> 8, HIGH_BYTES);
    store<usize>(chunk + 4 * entry, slab * table.slabBytes, OFFSETS);
  }
  list.unlisted = unlisted;
  list.nextWord = word;
  list.chunksEnd = chunk + CHUNK_BYTES;
}

/** After a tile: notes which of the slabs up to the entry at `used` are now full, in each group that it is leaving. */
export function summarise(list: SlabList, used: usize): void {
  for (let span = firstSpan(list); isBefore(span, list.spansEnd); span = next(span)) {
    const ray = span.ray;
    const classBytes = ray.classBytes;
    const rayBytes = <usize>ray.classes * classBytes;
    const lines = ray.lines + span.lastGroup * LANES;
    for (let chunk = firstChunk(list); chunk < used; chunk += CHUNK_BYTES) {
      let full: u32 = 0;
      for (let entry = min<usize>(16, (used - chunk - OFFSETS) >> 2); entry > 0; entry--) {
        const group = lines + load<usize>(chunk + 4 * entry, OFFSETS - 4);
        let held = v128.load(group);
        for (let at = classBytes; at < rayBytes; at += classBytes) held = v128.and(held, v128.load(group + at));
        full = 2 * full + u32(isFull(held));
      }
      for (; full !== 0; full &= full - 1) {
        const entry = chunk + ctz(full);
        const slab = <usize>load<u8>(entry, LOW_BYTES) | ((<usize>load<u8>(entry, HIGH_BYTES)) << 8);
        setBit(span.lastSummary + (slab >> 3), <u32>slab);
      }
    }
  }
}
