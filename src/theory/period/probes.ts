// Where a table is probed for repeats. That depends on the schedule alone: not on blocks, nor on where a run ends.
import type { Theorem } from "../../games/shapes/periodicity.js";
import { APPARENT_PROBE_GAP, LEAST_PROOF_PROBE_GAP, PROOF_PROBE_GAP } from "./tuning.js";

/**
 * Asks at what least distance back a window of `window` values occurs too, for the windows that begin in the `stride`
 * heaps after `start`. It reads up to heap `last`, and sees every period whose preperiod + period is at most `start`.
 */
export type Probe = { readonly start: number; readonly stride: number; readonly window: number; readonly last: number };

export interface Schedule {
  /** How much later than the one before a probe starts: `leastGap` heaps, and this share of those that that one reads. */
  readonly gap: number;
  readonly leastGap: number;
  /** How many values a window that starts here must have. */
  windowAt(start: number): number;
}

/** Each window is as long as the theorem's, so that a true repeat is a proof. */
export function proofSchedule({ starts, extra }: Theorem): Schedule {
  const windowAt = (start: number): number => (starts - 1) * start + starts + extra + 1;
  return { gap: PROOF_PROBE_GAP / starts, leastGap: LEAST_PROOF_PROBE_GAP, windowAt };
}

/** A period is apparent when it holds over the last quarter of a table. */
export const APPARENT_SCHEDULE: Schedule = {
  gap: APPARENT_PROBE_GAP,
  leastGap: 1,
  windowAt: (start) => Math.ceil(start / 3),
};

export const LEAST_STRIDE: number = 4;

const roundUp = (count: number, unit: number): number => Math.ceil(count / unit) * unit;

export function probeAfter({ gap, leastGap, windowAt }: Schedule, previousStart: number): Probe {
  const earliest = previousStart + leastGap + Math.floor((previousStart + windowAt(previousStart)) * gap);
  // A power of two near the square root of the heaps read, so that each stride is a multiple of the one before.
  const stride = Math.max(LEAST_STRIDE, 2 ** ((earliest + windowAt(earliest)).toString(2).length >> 1));
  const start = roundUp(earliest, stride);
  const window = roundUp(windowAt(start + stride), stride);
  return { start, stride, window, last: start + window + stride - 1 };
}

/** The first probe that starts at `start` or later. */
export function probeFrom(schedule: Schedule, start: number): Probe {
  let probe = probeAfter(schedule, 0);
  while (probe.start < start) probe = probeAfter(schedule, probe.start);
  return probe;
}
