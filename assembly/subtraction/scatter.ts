// Fills a tile's rows for any values. Setting a bit takes a load and a store; so each heap first gets a row of bytes,
// in which an option is a single store, and these are packed into bits at the end. The tile is taken in strips, each
// the heaps of one cache line of the table, so that the byte rows being written stay in the L1 cache.
//
// `here` and the moves [first, end) are as in gather.ts. A thread's scratch is the offset list of `markListedStrip`,
// then TILE_HEAPS byte rows, `stride` bytes apart. The byte rows must be zeroes, and are left so.
import { TILE_HEAPS } from "./tiles-layout";
import { OFFSET_LIST_BYTES, SCATTER_CHUNK_MOVES } from "./tuning";

const CHUNK_BYTES: usize = 4 * SCATTER_CHUNK_MOVES;
const CACHE_LINE: usize = 64;
/** Up to this ceiling, an offset into the 32 byte rows of a strip of u16 has 16 bits. */
export const MAX_LISTED_CEILING: u32 = 2048;

// @inline
export function scratchBytes(rowBytes: u32): usize {
  return OFFSET_LIST_BYTES + TILE_HEAPS * rowBytes * 8;
}

/** Marks the values packed in `word`, each in the next row, and gives the row after them. */
// @inline
function markWord<T>(row: usize, stride: usize, word: u64): usize {
  const low = <u32>word;
  const high = <u32>(word >> 32);
  if (sizeof<T>() === 1) {
    markBytes(row, low);
    markBytes(row + 1024, high);
    return row + 2048;
  }
  if (sizeof<T>() === 4) return mark(mark(row, stride, low), stride, high);
  row = mark(mark(row, stride, low & 0xffff), stride, low >> 16);
  return mark(mark(row, stride, high & 0xffff), stride, high >> 16);
}

// @inline
function mark(row: usize, stride: usize, value: u32): usize {
  store<u8>(row + value, 0xff);
  return row + stride;
}

/** A table of bytes always has a stride of 256, so the rows are constant offsets. */
// @inline
function markBytes(row: usize, four: u32): void {
  store<u8>(row + (four & 0xff), 0xff);
  store<u8>(row + ((four >> 8) & 0xff), 0xff, 256);
  store<u8>(row + ((four >> 16) & 0xff), 0xff, 512);
  store<u8>(row + (four >> 24), 0xff, 768);
}

/**
 * Marks the options of the heaps in 64 bytes of table, whose rows stay in the L1 cache. Each word is loaded well before
 * it is used, since many processors hold a load back until the addresses of all earlier stores are known.
 */
function markStrip<T>(here: usize, first: usize, end: usize, rows: usize, stride: usize): void {
  let source = here - load<u32>(first) * sizeof<T>();
  let a = load<u64>(source);
  let b = load<u64>(source, 8);
  for (let move = first; move < end; move += 4) {
    const next = here - load<u32>(min(move + 4, end - 4)) * sizeof<T>();
    let c = load<u64>(source, 16);
    let row = markWord<T>(rows, stride, a);
    a = load<u64>(source, 24);
    row = markWord<T>(row, stride, b);
    b = load<u64>(source, 32);
    row = markWord<T>(row, stride, c);
    c = load<u64>(source, 40);
    row = markWord<T>(row, stride, a);
    a = load<u64>(source, 48);
    row = markWord<T>(row, stride, b);
    b = load<u64>(source, 56);
    row = markWord<T>(row, stride, c);
    c = load<u64>(next);
    row = markWord<T>(row, stride, a);
    a = c;
    c = load<u64>(next, 8);
    markWord<T>(row, stride, b);
    b = c;
    source = next;
  }
}

/** Marks the bytes at the u16 offsets in [list, listEnd), eight loads ahead of their stores. */
// @inline
function markOffsets(rows: usize, list: usize, listEnd: usize): void {
  for (let at = list; at < listEnd; at += 16) {
    const a = load<u16>(at);
    const b = load<u16>(at, 2);
    const c = load<u16>(at, 4);
    const d = load<u16>(at, 6);
    const e = load<u16>(at, 8);
    const f = load<u16>(at, 10);
    const g = load<u16>(at, 12);
    const h = load<u16>(at, 14);
    store<u8>(rows + a, 0xff);
    store<u8>(rows + b, 0xff);
    store<u8>(rows + c, 0xff);
    store<u8>(rows + d, 0xff);
    store<u8>(rows + e, 0xff);
    store<u8>(rows + f, 0xff);
    store<u8>(rows + g, 0xff);
    store<u8>(rows + h, 0xff);
  }
}

/** As markStrip<u16>, but vectors first list each option's offset in the rows, which leaves less to do for a store. */
function markListedStrip(here: usize, first: usize, end: usize, rows: usize, stride: usize, list: usize): void {
  const eightRows = i16x8.splat(<i16>(stride * 8));
  const starts0 = i16x8.mul(i16x8(0, 1, 2, 3, 4, 5, 6, 7), i16x8.splat(<i16>stride));
  const starts1 = i16x8.add(starts0, eightRows);
  const starts2 = i16x8.add(starts1, eightRows);
  const starts3 = i16x8.add(starts2, eightRows);
  for (let move = first; move < end; ) {
    const last = min(end, move + (OFFSET_LIST_BYTES / CACHE_LINE) * 4);
    let listEnd = list;
    for (; move < last; move += 4, listEnd += CACHE_LINE) {
      const source = here - load<u32>(move) * 2;
      v128.store(listEnd, i16x8.add(v128.load(source), starts0));
      v128.store(listEnd, i16x8.add(v128.load(source, 16), starts1), 16);
      v128.store(listEnd, i16x8.add(v128.load(source, 32), starts2), 32);
      v128.store(listEnd, i16x8.add(v128.load(source, 48), starts3), 48);
    }
    markOffsets(rows, list, listEnd);
  }
}

/** WASM has no prefetch, but loads with no stores between them miss the cache side by side. */
function prefetch<T>(here: usize, first: usize, end: usize): u32 {
  let bytes: u32 = 0;
  for (let move = first; move < end; move += 4) {
    const source = here - load<u32>(move) * sizeof<T>();
    bytes |= <u32>load<u8>(source) | load<u8>(source, 64) | load<u8>(source, 128);
    if (sizeof<T>() > 1) bytes |= <u32>load<u8>(source, 192) | load<u8>(source, 255);
  }
  return bytes;
}

/** Adds the byte rows at `byteRows` to the bit rows at `rows`, and clears them. */
// @inline
function packRows(byteRows: usize, rows: usize, rowBytes: u32): void {
  const zero = i8x16.splat(0);
  for (const end = rows + TILE_HEAPS * rowBytes; rows < end; rows += 8, byteRows += 64) {
    const low = i8x16.bitmask(v128.load(byteRows)) | (i8x16.bitmask(v128.load(byteRows, 16)) << 16);
    const high = i8x16.bitmask(v128.load(byteRows, 32)) | (i8x16.bitmask(v128.load(byteRows, 48)) << 16);
    store<u64>(rows, load<u64>(rows) | <u64>(<u32>low) | ((<u64>high) << 32));
    v128.store(byteRows, zero);
    v128.store(byteRows, zero, 16);
    v128.store(byteRows, zero, 32);
    v128.store(byteRows, zero, 48);
  }
}

/** `isListed` needs a table of u16 and a ceiling of at most MAX_LISTED_CEILING. */
export function scatter<T>(
  here: usize,
  first: usize,
  end: usize,
  scratch: usize,
  rows: usize,
  rowBytes: u32,
  isListed: bool,
): void {
  const byteRows = scratch + OFFSET_LIST_BYTES;
  const stride = rowBytes * 8;
  for (let chunk = first; chunk < end; chunk += CHUNK_BYTES) {
    const chunkEnd = min(end, chunk + CHUNK_BYTES);
    // The store only keeps the loads from being optimised away. The offset list is free between strips.
    store<u32>(scratch, prefetch<T>(here, chunk, chunkEnd));
    for (let lane: usize = 0; lane < TILE_HEAPS; lane += CACHE_LINE / sizeof<T>()) {
      const strip = here + lane * sizeof<T>();
      const marks = byteRows + lane * stride;
      if (sizeof<T>() === 2 && isListed) markListedStrip(strip, chunk, chunkEnd, marks, stride, scratch);
      else markStrip<T>(strip, chunk, chunkEnd, marks, stride);
    }
  }
  packRows(byteRows, rows, rowBytes);
}
