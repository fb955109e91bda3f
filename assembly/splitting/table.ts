// The table of values that the direct method, the guess and the proof share, and its list of rare heaps.
//
// Kernels address a heap by its slot. That is the heap's number while the table is whole, and less by an even amount
// once it slides, so slots fit 32 bits and keep their parity. The host lays out all the memory, and changes these
// fields only while no kernel runs.

/** Guess and prove serve only a `valueBound` up to this. */
export const SPARSE_VALUE_BOUND: u32 = 4096;
/** The value of slot 0 and the slots before it. No part is empty, and in guess and prove this matches no value. */
export const NO_HEAP: u32 = SPARSE_VALUE_BOUND;

export class SplitTable {
  /** See rules.ts. */
  rules: usize;
  /** A u16 for each slot. */
  values: usize;
  /** G(a) is also at mirror - 2a, so that both parts of neighbouring splits load in the same order. */
  mirror: usize;
  /** The largest part that the mirror has room for, and whose partner is sure to be in the table. */
  lastMirrored: u32;
  /** A power of two above every value. */
  valueBound: u32;
  /**
   * A heap's key is twice its value, plus the parity of its slot + `takeParity`. It is rare if its key has an even
   * number of bits in the mask. So under the mask 0, with which a table starts, every heap is rare, and none is listed.
   */
  mask: u32;
  /** The parity of the least take that splits. */
  takeParity: u32;
  /** The rare list: ascending pairs of u32, a heap and its value. Past `rareRoom` they are only counted. */
  rare: usize;
  rareCount: u32;
  rareRoom: u32;
  /** See schedule.ts. */
  schedule: usize;
  /** Only threads with a lower index have scratch for proofs, and take part in guess and prove. */
  proverCount: u32;

  /** A Drafting: see drafts/layout.ts. */
  drafts: usize;

  // The rest is for guess and prove, in the folder sparse. See ranks.ts.
  rankLows: usize;
  rankHighs: usize;
  commonValues: usize;

  // See sets.ts.
  chunks: u32;
  sets: usize;
  setsBytes: u32;

  // See guess.ts, guess-by-marks.ts, near.ts and decode.ts.
  isGuessedByHost: bool;
  firstGuess: u32;
  nearCount: u32;
  farStart: u32;
  sharedDistance: u32;
  marks: usize;
  guessesByMarks: u32;
  nearMoves: usize;
  nearMovesEnd: usize;
  decoders: usize;
  decodeList: usize;

  // See rings.ts.
  rings: usize;
  ringsMask: u32;
  ringLength: u32;
  ringCount: u32;
  ringChunks: usize;
  strays: usize;
  slotMask: u32;
  strayCounts: usize;
  rankBytes: usize;

  // See far.ts, terms.ts and screen.ts.
  farParts: usize;
  farPartCount: u32;
  farTerms: usize;
  sortedTerms: usize;
  ringOf: usize;
  rareBefore: usize;
  screensLastPart: bool;
  checks: usize;
  checksEnd: usize;

  // See planes.ts and prove.ts.
  planeOf: usize;
  planeRanks: usize;
  planeCount: u32;
  planeBytes: u32;
  hintRange: u32;
  proofScratch: usize;
  proofScratchBytes: u32;
}

// @inline
export function valueAt(values: usize, slot: u32): u32 {
  return load<u16>(values + (slot << 1));
}

// @inline
export function isRare(table: SplitTable, slot: u32, value: u32): bool {
  return (popcnt(((value << 1) | ((slot + table.takeParity) & 1)) & table.mask) & 1) === 0;
}

// @inline
export function rareHeap(rare: usize, index: u32): u32 {
  return load<u32>(rare + (index << 3));
}

// @inline
export function rareValue(rare: usize, index: u32): u32 {
  return load<u32>(rare + (index << 3), 4);
}

/** Appends a rare heap to the list. The count is stored last, since other threads may be reading the list. */
// @inline
export function noteIfRare(table: SplitTable, slot: u32, value: u32): void {
  if (!isRare(table, slot, value)) return;
  const count = table.rareCount;
  if (count < table.rareRoom) store<u64>(table.rare + (count << 3), u64(slot) | (u64(value) << 32));
  atomic.store<u32>(changetype<usize>(table) + offsetof<SplitTable>("rareCount"), count + 1);
}

/** Lists the rare heaps below `end` afresh. */
export function listRare(table: SplitTable, end: u32): void {
  table.rareCount = 0;
  for (let slot: u32 = 1; slot < end; slot++) noteIfRare(table, slot, valueAt(table.values, slot));
}

/** Copies the values of slots [from, to) into the mirror, as far as it has room. */
export function fillMirror(table: SplitTable, from: u32, to: u32): void {
  const values = table.values;
  const mirror = table.mirror;
  const end = min(to, table.lastMirrored + 1);
  let slot = from;
  for (; slot + 8 <= end; slot += 8) {
    const eight = v128.load(values + (slot << 1));
    v128.store(mirror - ((slot + 7) << 1), v128.shuffle<u16>(eight, eight, 7, 6, 5, 4, 3, 2, 1, 0));
  }
  for (; slot < end; slot++) store<u16>(mirror - (slot << 1), valueAt(values, slot));
}

export function copyBytes(target: usize, source: usize, bytes: u32): void {
  memory.copy(target, source, bytes);
}

/** Copies `count` values to bytes, 16 at a time, and says whether they all fit. */
export function packBytes(source: usize, count: u32, target: usize): bool {
  let bits = i16x8.splat(0);
  let at: u32 = 0;
  for (; at + 16 <= count; at += 16) {
    const first = v128.load(source + (at << 1));
    const second = v128.load(source + (at << 1), 16);
    bits = v128.or(bits, v128.or(first, second));
    v128.store(target + at, i8x16.narrow_i16x8_u(first, second));
  }
  let lastBits: u32 = 0;
  for (; at < count; at++) {
    lastBits |= valueAt(source, at);
    store<u8>(target + at, valueAt(source, at));
  }
  return lastBits < 256 && !v128.any_true(i16x8.shr_u(bits, 8));
}
