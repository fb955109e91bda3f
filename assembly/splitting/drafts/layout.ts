// What the kernels of the drafting method share. The host lays it out, and changes it only while no run is open.
import { SplitTable } from "../table";

/** The method serves only a `valueBound` up to this. */
export const DRAFT_VALUE_BOUND: u32 = 16384;

export class Drafting {
  // See match.ts.
  lows: usize;
  highs: usize;

  // See parts.ts.
  scores: usize;
  parts: usize;
  partCount: u32;
  partRoom: u32;
  /** Whether the list of parts has the first `listedRare` heaps of the rare list, so that all can be marked. */
  marksRare: bool;
  listedRare: u32;
  /** The score that saving one mark earns. */
  scorePerMark: f64;

  // See index.ts.
  drafts: usize;
  draftBytes: u32;
  groupHeaps: u32;
  groupCount: u32;

  /** See marks.ts. */
  rows: usize;
}

// @inline
export function draftingOf(table: SplitTable): Drafting {
  return changetype<Drafting>(table.drafts);
}
