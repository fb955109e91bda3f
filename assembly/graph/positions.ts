// The hash table from keys to entries. A bucket is one cache line: 12 tag bytes, its count at byte 12, and from byte 16
// the addresses of 12 entries. One vector compare finds the candidates, so a lookup reads one bucket and one entry.
// A tag is one byte of a key's hash. A full bucket overflows into the next, and nothing is ever removed.
import { CELL_BYTES, FLAGS, keyBytes, UNKNOWN } from "./layout";

@unmanaged
export class PositionTable {
  buckets: usize;
  /** The number of buckets, a power of two, less one. */
  mask: u32;
  /** Where the next entry goes. The host keeps room there. */
  nextEntry: usize;
  entries: u32;
}

export const BUCKET_BYTES: usize = 64;
const SLOTS: u32 = 12;
const COUNT: usize = 12;
const ADDRESSES: usize = 16;

/** 2^64 over the golden ratio. */
const GOLDEN: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

// @inline
function hashOf(key: usize, bytes: usize): u64 {
  let hash: u64 = 0;
  for (let at: usize = 0; at < bytes; at += 4) hash = (rotl<u64>(hash, 29) ^ load<u32>(key + at)) * GOLDEN;
  return (hash ^ (hash >> 32)) * GOLDEN;
}

// @inline
function tagOf(hash: u64): i8 {
  return <i8>(hash >> 56);
}

// @inline
function firstBucketOf(hash: u64): u32 {
  return <u32>(hash >> 28);
}

/** A key starts with its length, so keys of different lengths differ in their first word. */
// @inline
function sameKey(a: usize, b: usize, bytes: usize): bool {
  for (let at: usize = 0; at < bytes; at += 4) if (load<u32>(a + at) !== load<u32>(b + at)) return false;
  return true;
}

/** The entry with this key, or 0. */
// @inline
function find(buckets: usize, mask: u32, key: usize, bytes: usize, hash: u64): usize {
  const tags = i8x16.splat(tagOf(hash));
  let index = firstBucketOf(hash);
  let count = SLOTS;
  while (count === SLOTS) {
    const bucket = buckets + (index++ & mask) * BUCKET_BYTES;
    count = load<u8>(bucket, COUNT);
    let matches = i8x16.bitmask(i8x16.eq(v128.load(bucket), tags)) & ((1 << count) - 1);
    for (; matches !== 0; matches &= matches - 1) {
      const entry = load<u32>(bucket + (ctz(matches) << 2), ADDRESSES);
      if (sameKey(entry + CELL_BYTES, key, bytes)) return entry;
    }
  }
  return 0;
}

function place(buckets: usize, mask: u32, entry: usize, hash: u64): void {
  let index = firstBucketOf(hash);
  while (<u32>load<u8>(buckets + (index & mask) * BUCKET_BYTES, COUNT) === SLOTS) index++;
  const bucket = buckets + (index & mask) * BUCKET_BYTES;
  const count = <usize>load<u8>(bucket, COUNT);
  store<i8>(bucket + count, tagOf(hash));
  store<u32>(bucket + (count << 2), entry, ADDRESSES);
  store<u8>(bucket, count + 1, COUNT);
}

function add(table: PositionTable, key: usize, bytes: usize, hash: u64): usize {
  const entry = table.nextEntry;
  store<u32>(entry, UNKNOWN);
  for (let at: usize = 0; at < bytes; at += 4) store<u32>(entry + at, load<u32>(key + at), CELL_BYTES);
  table.nextEntry = entry + CELL_BYTES + bytes;
  table.entries++;
  place(table.buckets, table.mask, entry, hash);
  return entry;
}

/**
 * Turns the batch [from, to) into an option list at `list`. A batch is an option list in which a word with no address
 * is followed by a key. Needs room for every key to be new.
 */
export function intern(table: PositionTable, from: usize, to: usize, list: usize): void {
  const buckets = table.buckets;
  const mask = table.mask;
  for (let at = from; at < to; list += 4) {
    let part = load<u32>(at);
    at += 4;
    if (part <= FLAGS) {
      const bytes = keyBytes(at);
      const hash = hashOf(at, bytes);
      const entry = find(buckets, mask, at, bytes, hash);
      part |= <u32>(entry !== 0 ? entry : add(table, at, bytes, hash));
      at += bytes;
    }
    store<u32>(list, part);
  }
}

/** Enters everything in the buckets at [from, to) into a larger table. */
export function rehash(from: usize, to: usize, buckets: usize, mask: u32): void {
  for (let bucket = from; bucket < to; bucket += BUCKET_BYTES) {
    for (let slot: usize = 0; slot < <usize>load<u8>(bucket, COUNT); slot++) {
      const entry = load<u32>(bucket + (slot << 2), ADDRESSES);
      place(buckets, mask, entry, hashOf(entry + CELL_BYTES, keyBytes(entry + CELL_BYTES)));
    }
  }
}
