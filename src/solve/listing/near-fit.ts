// What can still be said of pairs that are no Beatty pair.
import { isLimit } from "../../errors.js";
import { type Deviation, measureDeviation } from "../../theory/fit/deviation.js";
import { fitShifted, type ShiftedFit } from "../../theory/fit/shifted.js";
import type { RangeRun } from "../run.js";
import { RowWatcher } from "./rows.js";
import { BYTES_PER_HELD_POSITION, openValue } from "./select.js";

export interface NearFit {
  /** A Beatty pair with a constant added, which gives all pairs but the first few. */
  readonly shifted: ShiftedFit | null;
  /** Where there is none, the line that the positions with x <= y follow. */
  readonly deviation: Deviation | null;
}

/** The pairs are held, so there are at most this many, and the box is no larger. */
const MOST_PAIRS = 2 ** 22;

const NOTHING: NearFit = { shifted: null, deviation: null };

async function fitInBox(run: RangeRun, value: number, mostPairs: number): Promise<NearFit> {
  const watcher = new RowWatcher(run);
  const [a, b]: number[][] = [[], []];
  for await (const batch of watcher.watch(openValue(run, value).batches)) {
    for (let at = 0; at < batch.length; at += 2) {
      if (batch[at] > batch[at + 1]) continue;
      a.push(batch[at]);
      b.push(batch[at + 1]);
    }
    // So many pairs fill an area, and follow no line.
    if (a.length > mostPairs) return NOTHING;
  }
  const shifted = watcher.lacksMirrorImages ? null : await fitShifted({ a, b }, run.to, run.job);
  return { shifted, deviation: shifted ? null : measureDeviation({ a, b }, run.to) };
}

/** A limit that only this second look meets must not cost the caller the answer that there is no Beatty pair. */
export async function fitNearly(run: RangeRun, value: number): Promise<NearFit> {
  const mostPairs = Math.min(MOST_PAIRS, Math.floor(run.job.memory / BYTES_PER_HELD_POSITION));
  try {
    return await fitInBox({ ...run, to: Math.min(run.to, mostPairs), corner: undefined }, value, mostPairs);
  } catch (error) {
    if (isLimit(error)) return NOTHING;
    throw error;
  }
}
