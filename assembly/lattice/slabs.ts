// Which slabs a tile must look at, for the cells of one class. A slab is of no use if, for some ray that is open to
// them, all their lines hold all of it. In a large table that leaves a few dozen slabs out of thousands.
//
// Each group of lines has a summary: a bit for each slab that they all hold in full. A bit, once true, stays true, so
// threads may lose each other's updates: that costs a look and no more.
import { CellClass, LANES, StripTable, Summaries } from "./layout";
import { isBefore, isFull, next, setBit } from "./records";
import { MOST_RAYS } from "./tuning";

/** The groups of one ray's lines that pass through the tile. */
@unmanaged
export class Span {
  summaries: Summaries;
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
  /** The end of the offsets that the tile has looked at. */
  used: usize;
  /** For queen.ts, which lists only the slabs' numbers: the last slab that the previous tile tried. */
  lastSlab: u32;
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
/** A list's size: its head and room to spare for repeated slabs, and so much for each slab. */
export const LIST_BYTES: usize = CHUNKS + 2 * CHUNK_BYTES;
export const LIST_BYTES_PER_SLAB: usize = CHUNK_BYTES / 16 + 1;

// @inline
export function listOf(cells: CellClass, scratch: usize): SlabList {
  return changetype<SlabList>(scratch + cells.listOffset);
}

// @inline
export function firstSpan(list: SlabList): Span {
  return changetype<Span>(changetype<usize>(list) + SPANS);
}

// @inline
export function firstChunk(list: SlabList): usize {
  return changetype<usize>(list) + CHUNKS;
}

/** Begins an empty list for the tile whose first row is x and whose first sum is `sum`. */
export function startList(table: StripTable, cells: CellClass, list: SlabList, x: i32, sum: i32): void {
  const bytes = table.summaryBytes;
  let span = firstSpan(list);
  for (let summaries = cells.summaries; isBefore(summaries, cells.summariesEnd); summaries = next(summaries)) {
    const ray = summaries.ray;
    const place = x + ray.origin;
    const phases = ray.stepX + ray.stepY;
    const first = max(0, (place - ray.stepX * ((sum + LANES - 1) / phases)) >> 4);
    const last = min(ray.groupCount - 1, (place + LANES - 1 - ray.stepX * (sum / phases)) >> 4);
    span.summaries = summaries;
    span.lastGroup = last;
    span.firstSummary = summaries.bits + first * bytes;
    span.lastSummary = summaries.bits + last * bytes;
    span = next(span);
  }
  list.unlisted = 0;
  list.nextWord = 0;
  list.chunksEnd = firstChunk(list);
  list.spansEnd = span;
  list.used = 0;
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

/**
 * Appends the next sixteen useful slabs. There always are more: a summary has spare bits past the largest value. If the
 * class has vectors, each four slabs must share their high byte, so a slab is repeated where the next would not.
 */
export function listChunk(table: StripTable, cells: CellClass, list: SlabList): void {
  const chunk = list.chunksEnd;
  const slabBytes = table.slabBytes;
  const hasVectors = isBefore(cells.vectors, cells.vectorsEnd);
  let unlisted = list.unlisted;
  let word = list.nextWord;
  let slab: usize = 0;
  for (let entry: usize = 0; entry < 16; entry++) {
    for (; unlisted === 0; word += 8) {
      if ((word & 8) === 0) v128.store(changetype<usize>(list), uselessSlabs(table, list, word), USELESS);
      unlisted = ~load<u64>(changetype<usize>(list) + (word & 8), USELESS);
    }
    const following = 8 * (word - 8) + <usize>ctz(unlisted);
    if (!hasVectors || (entry & 3) === 0 || following >> 8 === slab >> 8) {
      slab = following;
      unlisted &= unlisted - 1;
    }
    store<u8>(chunk + entry, slab, LOW_BYTES);
    store<u8>(chunk + entry, slab >> 8, HIGH_BYTES);
    store<usize>(chunk + 4 * entry, slab * slabBytes, OFFSETS);
  }
  list.unlisted = unlisted;
  list.nextWord = word;
  list.chunksEnd = chunk + CHUNK_BYTES;
}

/** Of four slabs, whose offsets are at `entry`: a bit for each that the group holds in full. */
// @inline
function fullOfFour(entry: usize, lines: usize, ignored: usize, phaseBytes: usize, rayBytes: usize): u32 {
  const a = lines + load<usize>(entry, 0);
  const b = lines + load<usize>(entry, 4);
  const c = lines + load<usize>(entry, 8);
  const d = lines + load<usize>(entry, 12);
  const full = i8x16.splat(-1);
  let held = full;
  let at: usize = 0;
  do {
    const free = v128.load(ignored + at);
    const inA = i32x4.eq(v128.or(v128.load(a + at), free), full);
    const inB = i32x4.eq(v128.or(v128.load(b + at), free), full);
    const inC = i32x4.eq(v128.or(v128.load(c + at), free), full);
    const inD = i32x4.eq(v128.or(v128.load(d + at), free), full);
    held = v128.and(held, i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(inA, inB), i16x8.narrow_i32x4_s(inC, inD)));
    at += phaseBytes;
  } while (at < rayBytes);
  return i32x4.bitmask(i32x4.eq(held, full));
}

/** After a tile: notes which of the slabs that it looked at are now full, in each group that it is leaving. */
export function summarise(list: SlabList): void {
  const used = list.used;
  for (let span = firstSpan(list); isBefore(span, list.spansEnd); span = next(span)) {
    const ray = span.summaries.ray;
    const phaseBytes = ray.phaseBytes;
    const rayBytes = <usize>(ray.stepX + ray.stepY) * phaseBytes;
    const lines = ray.lines + span.lastGroup * LANES;
    const ignored = span.summaries.ignored + span.lastGroup * LANES;
    for (let chunk = firstChunk(list); chunk < used; chunk += CHUNK_BYTES) {
      let full: u32 = 0;
      let entries = min(used, chunk + CHUNK_BYTES);
      do {
        entries -= 16;
        full = (full << 4) | fullOfFour(entries, lines, ignored, phaseBytes, rayBytes);
      } while (entries > chunk + OFFSETS);
      for (; full !== 0; full &= full - 1) {
        const entry = chunk + ctz(full);
        const slab = <usize>load<u8>(entry, LOW_BYTES) | ((<usize>load<u8>(entry, HIGH_BYTES)) << 8);
        setBit(span.lastSummary + (slab >> 3), <u32>slab);
      }
    }
  }
}
