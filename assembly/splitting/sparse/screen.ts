// A far tier that does a third of the sums, and then makes up for the rest.
//
// With many rare heaps, most ranks below a guess are given by a dozen splits, and one would do. So a screened part adds
// a rare heap only to the chunks for which it was needed in a sample. The sets may then lack ranks that they should
// hold. The least four that a set lacks are its candidates, and those are compared with every split, at one load for 16
// heaps.
//
// The part leaves each set with every rank but the candidates that no split gave. That is exact up to the last
// candidate, and a heap whose guess lies beyond it finds its set full and is guessed by marks.
//
// Ranks are compared as bytes, from `rankBytes` (see rings.ts), where a rare heap has NO_RANK. A rare heap whose own
// rank could turn that into a candidate is added to every chunk instead, and is not compared. The code must have one
// take that splits, and the sets at most MOST_SCREENED_CHUNKS.
//
//   checks  for each rare heap that is compared, the distance to its partner (u32) and four copies of its rank (u8)
import { leastAbsent } from "../bitsets";
import { SplitTable } from "../table";
import { LANES, NO_BAND, NO_RANK, rankAt } from "./ranks";
import { rankBytesOf } from "./rings";
import { ROW_BYTES, STEP } from "./sets";
import { addToChunks, distanceOf, isAddedTo, rankOfTerm, TERM_BYTES, termOf } from "./terms";

export const MOST_SCREENED_CHUNKS: u32 = NO_RANK >> 3;
export const CHECK_BYTES: u32 = 8;

/** Marks a rank that a term gives which is added to its chunk already. It is below every other mark. */
const COVERED: u32 = 0;
const UNMARKED: u32 = 0xffffffff;

/**
 * Chooses further terms from [first, end) for the sums, so that they give every rank that all of them give below the
 * value of `slot`. It prefers partners from frequent chunks, whose rings come first. It overwrites `marks`.
 */
export function chooseTerms(table: SplitTable, first: u32, end: u32, slot: u32): void {
  const terms = table.farTerms;
  const marks = table.marks;
  const ringOf = table.ringOf;
  const lows = table.rankLows + slot;
  const highs = table.rankHighs + slot;
  const own = min(rankAt(table, slot), table.chunks << 3);
  memory.fill(marks, 255, (own + 1) << 2);
  for (let index = first; index < end; index++) {
    const term = termOf(terms, index);
    const band: u32 = load<u8>(highs - distanceOf(term));
    if (band === NO_BAND) continue;
    const partner = (band << 4) | load<u8>(lows - distanceOf(term));
    const rank = min(partner ^ rankOfTerm(term), own);
    // A stray's splits are always added.
    const ring: u32 = load<u8>(ringOf + (partner >> 3));
    const mark = select<u32>(COVERED, (ring << 16) | index, (u32(isAddedTo(term, rank >> 3)) | u32(ring === 0)) !== 0);
    store<u32>(marks + (rank << 2), min(mark, load<u32>(marks + (rank << 2))));
  }
  for (let rank: u32 = 0; rank < own; rank++) {
    const mark = load<u32>(marks + (rank << 2));
    if (mark !== COVERED && mark !== UNMARKED) addToChunks(termOf(terms, mark & 0xffff), 1 << (rank >> 3));
  }
}

/** Writes `checks` for the terms [first, end), and adds the terms that cannot be compared to every chunk. */
export function writeChecks(table: SplitTable, first: u32, end: u32): void {
  let check = table.checks;
  for (let term = termOf(table.farTerms, first); term < termOf(table.farTerms, end); term += TERM_BYTES) {
    if (rankOfTerm(term) + (table.chunks << 3) > NO_RANK) {
      addToChunks(term, 0xffffffff);
      continue;
    }
    store<u32>(check, distanceOf(term));
    store<u32>(check, rankOfTerm(term) * 0x01010101, 4);
    check += CHECK_BYTES;
  }
  table.checksEnd = check;
}

/** Adds a rank to each of 16 sets that lacks it, and takes it from each that has it. */
function toggle(sets: usize, stop: usize, ranks: v128): void {
  const seven = i8x16.splat(7);
  const next = i8x16.splat(8);
  const bits = i8x16.swizzle(i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0), v128.and(ranks, seven));
  const lasts = v128.or(ranks, seven);
  for (let last = seven; sets < stop; sets += ROW_BYTES, last = i8x16.add(last, next)) {
    v128.store(sets, v128.xor(v128.load(sets), v128.and(bits, i8x16.eq(lasts, last))));
  }
}

/** Adds to each of 16 sets the least rank that it lacks, and returns those; for a full set, the first beyond it. */
function takeCandidates(sets: usize, stop: usize): v128 {
  const all = i8x16.splat(-1);
  const next = i8x16.splat(8);
  let members = v128.load(sets);
  let skipped = i8x16.splat(0);
  for (let row = sets + ROW_BYTES; row < stop; row += ROW_BYTES) {
    const isFull = i8x16.eq(members, all);
    members = v128.andnot(members, v128.andnot(isFull, v128.load(row)));
    skipped = i8x16.add(skipped, v128.and(isFull, next));
  }
  const ranks = i8x16.add(skipped, leastAbsent(members));
  toggle(sets, stop, ranks);
  return ranks;
}

function checkLanes(table: SplitTable, sets: usize, slot: u32): void {
  const stop = sets + table.chunks * ROW_BYTES;
  const first = takeCandidates(sets, stop);
  const second = takeCandidates(sets, stop);
  const third = takeCandidates(sets, stop);
  const fourth = takeCandidates(sets, stop);
  const bytes = rankBytesOf(table, slot);
  let hasFirst = i8x16.splat(0);
  let hasSecond = hasFirst;
  let hasThird = hasFirst;
  let hasFourth = hasFirst;
  for (let check = table.checks, last = table.checksEnd; check < last; check += CHECK_BYTES) {
    const ranks = v128.xor(v128.load(bytes - load<u32>(check)), v128.load32_splat(check, 4));
    hasFirst = v128.or(hasFirst, i8x16.eq(ranks, first));
    hasSecond = v128.or(hasSecond, i8x16.eq(ranks, second));
    hasThird = v128.or(hasThird, i8x16.eq(ranks, third));
    hasFourth = v128.or(hasFourth, i8x16.eq(ranks, fourth));
  }
  for (let row = sets; row < stop; row += ROW_BYTES) v128.store(row, i8x16.splat(-1));
  // A candidate that a split gives becomes NO_RANK, which is in no chunk.
  toggle(sets, stop, v128.or(first, hasFirst));
  toggle(sets, stop, v128.or(second, hasSecond));
  toggle(sets, stop, v128.or(third, hasThird));
  toggle(sets, stop, v128.or(fourth, hasFourth));
}

/** Completes the `sets` of a step, to which the chosen terms have been added. */
export function checkCandidates(table: SplitTable, sets: usize, step: u32): void {
  for (let lane: u32 = 0; lane < STEP; lane += LANES) checkLanes(table, sets + lane, step + lane);
}
