// Proves guesses, a block of 1024 heaps at a time. A heap's guess is its value if each rare value below it has a
// witness: a move with that value. Most witnesses come from hints (see hints.ts), which are tested against planes.
//
// A thread claims a piece of several blocks, and may assume that all slots before its end are guessed. It changes no
// value, and reports the first slot that lacks a witness. Its `proofScratchBytes` of `proofScratch` hold, in order:
//
//   STRIP bytes                    the block's heaps that still need a witness for the current rank
//   RANK_BYTES                     see planes.ts
//   the needs                      see needs.ts
//   HINT_LIST_BYTES for each rank  its hints
//   `planeBytes` for each plane    from `hintRange` slots before PIECE_START, where they were last filled afresh
//   PLANE_TRAVEL bytes             room for them to move on

import { LONGEST_TAKE, lengthOf, unequalParts } from "../rules";
import {
  BLOCK_DONE,
  compareAndSet,
  FAILED,
  FILLED,
  LIMIT,
  NEXT_VALUE,
  NO_SLOT,
  PIECE_END,
  PIECE_LENGTH,
  PIECE_START,
  PROVING,
  read,
  reportFailure,
  THREAD_RECORD_BYTES,
  THREAD_RECORDS,
  write,
} from "../schedule";
import { SplitTable } from "../table";
import { searchLeftovers, tryHints } from "./hints";
import { findNeeds, heapsNeeding, NEEDS_EXTRA_BYTES } from "./needs";
import { BLOCK, extendPlanes, openPlanes, RANK_BYTES, STRIP } from "./planes";
import { HINT_LIST_BYTES, SEARCHES_PER_CALL } from "./tuning";

/** How many slots the planes can move on before they must be filled afresh: more than the longest piece. */
export const PLANE_TRAVEL: u32 = 1 << 19;
const RANK_BUFFER: u32 = STRIP;
const NEEDS: u32 = RANK_BUFFER + RANK_BYTES;
export const PROOF_FIXED_BYTES: u32 = NEEDS + NEEDS_EXTRA_BYTES;
export const PROOF_BYTES_PER_VALUE: u32 = STRIP + HINT_LIST_BYTES / 2;

// @inline
function hintsOf(table: SplitTable, scratch: usize, rank: u32): usize {
  return scratch + PROOF_FIXED_BYTES + table.valueBound * STRIP + rank * HINT_LIST_BYTES;
}

/** Where slot 0 of plane 0 would be, if they were filled afresh at `start`. */
// @inline
function planesOf(table: SplitTable, scratch: usize, start: u32): usize {
  return hintsOf(table, scratch, table.valueBound >> 1) - table.planeBytes + STRIP + table.hintRange - start;
}

/**
 * Proves a block whose needs are found, for the ranks from `rank` down. Returns the one to go on with, or BLOCK_DONE.
 */
function proveBlock(table: SplitTable, scratch: usize, planes: usize, from: u32, end: u32, rank: i32): i32 {
  const lastStrip = planes + from + BLOCK - STRIP;
  // A hint could split a small heap in equal parts, which the rule forbids. Their rank is 0, so 0 gets no list there.
  const mayBeEqual = unequalParts(table.rules) && from <= (table.hintRange << 1) + LONGEST_TAKE;
  for (let searches: u32 = 0; rank >= 0 && searches < SEARCHES_PER_CALL; rank--) {
    const list: usize = rank === 0 && mayBeEqual ? 0 : hintsOf(table, scratch, rank);
    const stop = list + 4 + (list ? lengthOf(list) << 2 : 0);
    if (!tryHints(heapsNeeding(table, scratch + NEEDS, rank), scratch, lastStrip, list + 4, stop)) continue;
    const proved = searchLeftovers(table, scratch, lastStrip, list, rank, from, end);
    if (proved < end) reportFailure(table.schedule, proved);
    end = proved;
    searches++;
  }
  return rank;
}

/**
 * Claims the next piece, if it is all guessed. The thread's record shows the claim first, so that the host never takes
 * a claimed piece for a proved one.
 */
function claimPiece(table: SplitTable, record: usize, scratch: usize): bool {
  const schedule = table.schedule;
  const piece = read(schedule, PIECE_LENGTH);
  const start = read(schedule, PROVING);
  const end = min(start + piece, min(read(schedule, LIMIT), read(schedule, FAILED)));
  if (start >= end || end > read(schedule, FILLED)) return false;
  write(schedule, record, start);
  if (!compareAndSet(schedule, PROVING, start, end)) {
    write(schedule, record, NO_SLOT);
    return false;
  }
  // Planes that end a little before the piece need only the slots between. In a new run they end at NO_SLOT.
  const origin = load<u32>(schedule + record, PIECE_START);
  const filled = load<u32>(schedule + record, PIECE_END);
  if (filled <= start && start - filled < table.hintRange && end - origin + BLOCK <= PLANE_TRAVEL) {
    extendPlanes(table, planesOf(table, scratch, origin), scratch + RANK_BUFFER, filled, start);
  } else {
    store<u32>(schedule + record, start, PIECE_START);
    openPlanes(table, planesOf(table, scratch, start), scratch + RANK_BUFFER, start);
  }
  store<u32>(schedule + record, end, PIECE_END);
  store<i32>(schedule + record, BLOCK_DONE, NEXT_VALUE);
  return true;
}

/** Goes on with the thread's piece, to the end of a block at most. It says whether there was anything to do. */
export function prove(table: SplitTable, threadIndex: u32): bool {
  const schedule = table.schedule;
  const record = THREAD_RECORDS + threadIndex * THREAD_RECORD_BYTES;
  const scratch = table.proofScratch + threadIndex * table.proofScratchBytes;
  if (read(schedule, record) === NO_SLOT && !claimPiece(table, record, scratch)) return false;
  const from = read(schedule, record);
  const pieceEnd = min(load<u32>(schedule + record, PIECE_END), read(schedule, FAILED));
  const end = min(from + BLOCK, pieceEnd);
  if (from < end) {
    const planes = planesOf(table, scratch, load<u32>(schedule + record, PIECE_START));
    let rank = load<i32>(schedule + record, NEXT_VALUE);
    if (rank < 0) {
      // Even a short block is read from the bytes of its last strip.
      extendPlanes(table, planes, scratch + RANK_BUFFER, from, from + BLOCK);
      rank = findNeeds(table, scratch + NEEDS, from, end) - 1;
    }
    rank = proveBlock(table, scratch, planes, from, end, rank);
    store<i32>(schedule + record, rank, NEXT_VALUE);
    if (rank >= 0) return true;
  }
  write(schedule, record, end < pieceEnd ? end : NO_SLOT);
  return true;
}
