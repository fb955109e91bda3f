// The near tier of the guess, and the mex. A near move leaves one heap, or a rare heap whose partner may be among the
// 16 heaps that are being guessed. Such moves are few, and seldom give the very value that the others have left.
//
// So all 16 heaps first take the least rank that their sets lack, and then the near moves are compared with those
// values. The heaps before the first match are final, so that match is real: its heap takes the next rank that its set
// lacks, and the comparison is made again.
//
// `nearMoves` has, for each move, 8 copies of the value of the rare part, or of 0 (u16); then twice the distance back
// to the other part (u32); then padding.
import { leastAbsent } from "../bitsets";
import { SplitTable } from "../table";
import { guessByMarks } from "./guess-by-marks";
import { LANES, rankAt, storeGuess, storeGuesses } from "./ranks";
import { ROW_BYTES, ranksInSets } from "./sets";

export const NEAR_MOVE_BYTES: u32 = 32;

/** Gives 16 slots the least rank that their sets lack. Returns a bit for each whose set lacks none. */
// @inline
function guessFromSets(table: SplitTable, sets: usize, from: u32): u32 {
  const all = i8x16.splat(-1);
  // Each lane's first chunk that is not full, and its number.
  let members = v128.load(sets);
  let chunk = i8x16.splat(0);
  for (let row = sets + ROW_BYTES, stop = sets + table.chunks * ROW_BYTES; row < stop; row += ROW_BYTES) {
    const isFull = i8x16.eq(members, all);
    members = v128.andnot(members, v128.andnot(isFull, v128.load(row)));
    chunk = i8x16.sub(chunk, isFull);
  }
  const trailingOnes = leastAbsent(members);
  const front = i16x8.add(i16x8.shl(i16x8.extend_low_i8x16_u(chunk), 3), i16x8.extend_low_i8x16_u(trailingOnes));
  const back = i16x8.add(i16x8.shl(i16x8.extend_high_i8x16_u(chunk), 3), i16x8.extend_high_i8x16_u(trailingOnes));
  storeGuesses(table, from, front, back);
  const last = i16x8.splat(i16(ranksInSets(table) - 1));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.gt_s(front, last), i16x8.gt_s(back, last)));
}

/** A bit for each of 16 slots that has a near move to the value that it now holds. */
// @inline
function matchNearMoves(table: SplitTable, from: u32): u32 {
  const values = table.values + (from << 1);
  const front = v128.load(values);
  const back = v128.load(values, 16);
  let frontMatches = i16x8.splat(0);
  let backMatches = frontMatches;
  for (let move = table.nearMoves, stop = table.nearMovesEnd; move < stop; move += NEAR_MOVE_BYTES) {
    const rare = v128.load(move);
    const partners = values - load<u32>(move, 16);
    frontMatches = v128.or(frontMatches, i16x8.eq(v128.xor(v128.load(partners), rare), front));
    backMatches = v128.or(backMatches, i16x8.eq(v128.xor(v128.load(partners, 16), rare), back));
  }
  return i8x16.bitmask(i8x16.narrow_i16x8_s(frontMatches, backMatches));
}

/** The least rank from `rank` on that one slot's set lacks, or one that the sets do not hold. */
// @inline
function nextAbsent(table: SplitTable, set: usize, rank: u32): u32 {
  for (let chunk = rank >> 3; chunk < table.chunks; rank = ++chunk << 3) {
    const absent = (u32(load<u8>(set + chunk * ROW_BYTES)) ^ 255) >> (rank & 7);
    if (absent) return rank + ctz(absent);
  }
  return rank;
}

/** Guesses 16 slots whose `sets` lack only the near moves. Returns their end, or a slot whose guess is the bound. */
// @inline
export function guessLanes(table: SplitTable, sets: usize, from: u32): u32 {
  let full = guessFromSets(table, sets, from);
  while (true) {
    const wrong = matchNearMoves(table, from) | full;
    if (wrong === 0) return from + LANES;
    const lane = ctz(wrong);
    const slot = from + lane;
    const rank = nextAbsent(table, sets + lane, rankAt(table, slot) + 1);
    if (rank < ranksInSets(table)) storeGuess(table, slot, rank);
    else if (!guessByMarks(table, slot)) return slot;
    full &= ~(1 << lane);
  }
}
