// A report is what a worker has found out about one heap from the values below some heap K: a row of `width`
// candidates, which are ascending u16 values. It claims two things:
//
//   - Some split gives each value that is below the last candidate and is not itself a candidate.
//   - A candidate with the bit ABSENT is the value of no split whose smaller part is at least heap - K + LEFT_OUT_MARGIN.
//
// Both are facts about the game. They hold whatever mask, list of parts or bound on the values the worker had.
import { MARKED_TOTALS } from "../splitting/drafts/marks";

export const ABSENT: u32 = 0x8000;
export const MOST_CANDIDATES: u32 = 32;
/** A group has at most 32 heaps, and its last run of totals may pass its end. */
export const LEFT_OUT_MARGIN: u32 = 32 + MARKED_TOTALS;
/** The allowance that pays for a whole round of the search. */
export const WHOLE_ROUND: u32 = 1024;
/** The room for rewards. More come only while the list of parts is far too short, and are dropped. */
export const REWARDS_PER_HEAP: u32 = 16;

export class Reports {
  /** The row of the heap `first`. The later heaps' rows follow. */
  rows: usize;
  first: u32;
  width: u32;
  /** K. */
  known: u32;

  // For a worker.
  /** A u16 for each candidate: how much of a round it may cost to show it absent. The first is always shown. */
  allowances: usize;
  /** A u32 for each reward: a part. See parts.ts. */
  rewards: usize;
  rewardCount: u32;
  rewardRoom: u32;
  /** The score that is not yet paid out as a reward. */
  unpaid: u32;
  /** A byte for each heap of a group: how many candidates it has so far. */
  counts: usize;

  // For the coordinator.
  /** For each count up to MOST_CANDIDATES, a u32: how many heaps have had so many candidates struck out. */
  strikes: usize;
  /** For the direct method: see splitting/direct.ts. */
  marks: usize;
  rareLimit: u32;
  /** Set if a row cannot be a report. */
  isMalformed: bool;
}

// @inline
export function rowOf(reports: Reports, slot: u32): usize {
  return reports.rows + (((slot - reports.first) * reports.width) << 1);
}
