// Finds where a stream repeats itself, in one pass and in about the square root of its length in memory.
//
// A probe asks: at what least distance back does the long window that starts here occur too? It needs only the
// fingerprints of the stream's prefixes at every stride, and one stride of values from each end of the window. Its cost
// does not depend on the values, so the nearly periodic runs of octal games, which make direct searches quadratic, do no
// harm. Where the probes lie depends on nothing but the schedule: not on blocks, nor on where a run ends.
// A probe never misses a true repeat, but its answer is only a suggestion.
import type { Values } from "../../engines/stream.js";
import { type Scanner, SLICE } from "./scanner.js";

export interface Schedule {
  /** How much later than the one before a probe starts, as a share of the values that one covers. */
  readonly growth: number;
  /** Closer probes would cost more than the heaps that they save. */
  readonly leastStep: number;
  /** How many values a window that starts here must have. */
  windowAt(start: number): number;
}

/** It covers the heaps up to `last`, and sees every period whose preperiod + period is at most `start`. */
export type Probe = { readonly start: number; readonly stride: number; readonly window: number; readonly last: number };
export type Answer = { readonly start: number; readonly last: number; readonly shift: number };

export type RecurrencesState = {
  position: number;
  print: bigint;
  stride: number;
  /** Two words for each multiple of `stride` up to `position`. */
  prefixes: Uint32Array;
  /** Oldest first. The newest has not started yet. */
  probes: (Probe & { readonly edges: Uint32Array })[];
};

const LEAST_STRIDE = 4;
const roundUp = (count: number, unit: number): number => Math.ceil(count / unit) * unit;

function probeAfter(schedule: Schedule, previousStart: number): Probe {
  const earliest =
    previousStart +
    schedule.leastStep +
    Math.floor((previousStart + schedule.windowAt(previousStart)) * schedule.growth);
  const reach = earliest + schedule.windowAt(earliest);
  const stride = Math.max(LEAST_STRIDE, 2 ** (reach.toString(2).length >> 1));
  const start = roundUp(earliest, stride);
  const window = roundUp(schedule.windowAt(start + stride), stride);
  return { start, stride, window, last: start + window + stride - 1 };
}

/** The first probe that starts at `start` or later. */
export function probeFrom(schedule: Schedule, start: number): Probe {
  let probe = probeAfter(schedule, 0);
  while (probe.start < start) probe = probeAfter(schedule, probe.start);
  return probe;
}

function everyNth(prefixes: Uint32Array, step: number, count: number): Uint32Array {
  if (step === 1) return prefixes.subarray(0, 2 * count);
  const kept = new Uint32Array(2 * count);
  for (let index = 0; index < count; index++) {
    kept[2 * index] = prefixes[2 * index * step];
    kept[2 * index + 1] = prefixes[2 * index * step + 1];
  }
  return kept;
}

export class Recurrences {
  private readonly scanner: Scanner;
  private readonly schedule: Schedule;
  private readonly state: RecurrencesState;

  constructor(scanner: Scanner, schedule: Schedule, saved?: RecurrencesState) {
    this.scanner = scanner;
    this.schedule = schedule;
    const fresh = { position: 0, print: 0n, stride: LEAST_STRIDE, prefixes: new Uint32Array(2), probes: [] };
    this.state = saved ? structuredClone(saved) : fresh;
  }

  save(): RecurrencesState {
    return structuredClone(this.state);
  }

  /** The answers of the probes that end in this block. A shift of 0 says that the window is new. */
  feed(block: Values): Answer[] {
    const { state } = this;
    const { probes } = state;
    const end = state.position + block.length;
    for (let start = probes.at(-1)?.start ?? 0; start < end; start = probes[probes.length - 1].start) {
      const probe = probeAfter(this.schedule, start);
      probes.push(Object.assign(probe, { edges: new Uint32Array(2 * probe.stride) }));
    }
    for (const { start, stride, window, edges } of probes) {
      this.capture(block, start, edges, 0);
      this.capture(block, start + window, edges, stride);
    }
    const answers: Answer[] = [];
    while (state.position < end) {
      const [probe] = probes;
      this.widenStride(probe.stride);
      const from = block.length - (end - state.position);
      this.fingerprint(block.subarray(from, from + Math.min(SLICE, probe.last + 1 - state.position)));
      while (probes[0].last < state.position) answers.push(this.answerOldest());
    }
    return answers;
  }

  /** Copies what the block has of the stride from heap `start` into one half of `edges`. */
  private capture(block: Values, start: number, edges: Uint32Array, half: number): void {
    const from = start - this.state.position;
    const to = Math.min(block.length, from + edges.length / 2);
    for (let at = Math.max(0, from); at < to; at++) edges[half + at - from] = block[at];
  }

  private widenStride(stride: number): void {
    const { state } = this;
    if (stride === state.stride) return;
    state.prefixes = everyNth(state.prefixes, stride / state.stride, Math.floor(state.position / stride) + 1);
    state.stride = stride;
  }

  private fingerprint(values: Values): void {
    const { state } = this;
    const { position, stride } = state;
    const [from, to] = [position, position + values.length].map((count) => 2 * (Math.floor(count / stride) + 1));
    if (to > state.prefixes.length) {
      const larger = new Uint32Array(2 * to);
      larger.set(state.prefixes);
      state.prefixes = larger;
    }
    const lead = stride - (position % stride);
    state.print = this.scanner.extend(state.print, values, lead, stride, state.prefixes.subarray(from, to));
    state.position += values.length;
  }

  private answerOldest(): Answer {
    const [{ start, stride, window, last, edges }] = this.state.probes.splice(0, 1);
    this.widenStride(stride);
    const prefixes = this.state.prefixes.subarray(0, 2 * ((start + window) / stride + 1));
    return { start, last, shift: this.scanner.leastShift(prefixes, edges, start / stride, window / stride) };
  }
}
