// Finds where a stream repeats itself, in one pass and in about the square root of its length in memory.
//
// To answer a probe takes only the fingerprints of the stream's prefixes at every stride, and one stride of values from
// each end of the window: see `leastShift` in assembly/period. The cost does not depend on the values, so the nearly
// periodic runs of octal games, which make direct searches quadratic, do no harm.
import type { Values } from "../../engines/stream.js";
import type { Likeness } from "../../games/shapes/periodicity.js";
import { FINGERPRINT_WORDS, type PeriodKernel } from "./kernel.js";
import { LEAST_STRIDE, type Probe, probeAfter, type Schedule } from "./probes.js";
import { VALUES_PER_CALL } from "./tuning.js";

/** What a probe found: `shift` is the least distance that can be a period, or 0 if its window is new. */
export type Answer = { readonly start: number; readonly last: number; readonly shift: number };

type Fingerprints = {
  /** How many values have been fed. */
  position: number;
  /** The fingerprint of them all. */
  print: bigint;
  stride: number;
  /** The fingerprint of the prefix that ends at each multiple of `stride` up to `position`. */
  prefixes: Uint32Array;
  /** Those not yet answered, oldest first. `edges` is the stride of values at `start`, then that at `start + window`. */
  probes: (Probe & { readonly edges: Uint32Array })[];
};

/** Stored in checkpoints. */
export type RepeatSearchState = {
  readonly recurrences: Fingerprints;
  readonly previous: number;
  readonly answers: readonly Answer[];
};

export function everyNth(prefixes: Uint32Array, step: number, count: number): Uint32Array {
  const kept = new Uint32Array(FINGERPRINT_WORDS * count);
  for (let index = 0; index < count; index++) {
    const at = FINGERPRINT_WORDS * index;
    for (let word = 0; word < FINGERPRINT_WORDS; word++) kept[at + word] = prefixes[at * step + word];
  }
  return kept;
}

export function outcomesOf(values: Values): Uint8Array {
  const outcomes = new Uint8Array(values.length);
  for (let at = 0; at < values.length; at++) outcomes[at] = values[at] === 0 ? 0 : 1;
  return outcomes;
}

/**
 * The sequence that has an ordinary period just when the values have one under `likeness`. `previous` is the value before
 * the block, or 0.
 */
export function termsOf(block: Values, likeness: Likeness, previous: number): Values {
  if (likeness === "value") return block;
  if (likeness === "outcome") return outcomesOf(block);
  const differences = new Uint32Array(block.length);
  for (let at = 0; at < block.length; at++) differences[at] = block[at] - (at > 0 ? block[at - 1] : previous);
  return differences;
}

/** Looks for repeats of the values, of the outcomes, or of the differences between each value and the next. */
export class RepeatSearch {
  /** Oldest first. The caller removes those that it has dealt with. */
  readonly answers: Answer[];
  private readonly state: Fingerprints;
  /** The last value fed, where differences are taken. */
  private previous: number;

  constructor(
    private readonly kernel: PeriodKernel,
    private readonly schedule: Schedule,
    readonly likeness: Likeness,
    saved?: RepeatSearchState,
  ) {
    const prefixes = new Uint32Array(FINGERPRINT_WORDS);
    const fresh = { position: 0, print: 0n, stride: LEAST_STRIDE, prefixes, probes: [] };
    this.state = saved ? structuredClone(saved.recurrences) : fresh;
    this.answers = [...(saved?.answers ?? [])];
    this.previous = saved?.previous ?? 0;
  }

  get position(): number {
    return this.state.position;
  }

  /** It depends on the values alone, and not on where their blocks ended. */
  save(): RepeatSearchState {
    const prefixes = this.state.prefixes.slice(0, this.prefixWords(this.position));
    return {
      recurrences: structuredClone({ ...this.state, prefixes }),
      previous: this.previous,
      answers: [...this.answers],
    };
  }

  /** Adds to `answers` those of the probes that end in this block. */
  feed(values: Values): void {
    const block = termsOf(values, this.likeness, this.previous);
    if (this.likeness === "value-and-saltus") this.previous = values.at(-1) ?? this.previous;
    const { state } = this;
    const { probes } = state;
    const end = state.position + block.length;
    // The newest probe is always one that has not started yet.
    for (let start = probes.at(-1)?.start ?? 0; start < end; start = probes[probes.length - 1].start) {
      const probe = probeAfter(this.schedule, start);
      probes.push(Object.assign(probe, { edges: new Uint32Array(2 * probe.stride) }));
    }
    for (const { start, stride, window, edges } of probes) {
      this.keepEdge(block, start, edges, 0);
      this.keepEdge(block, start + window, edges, stride);
    }
    while (state.position < end) {
      const [probe] = probes;
      this.widenStride(probe.stride);
      const from = block.length - (end - state.position);
      this.fingerprint(block.subarray(from, from + Math.min(VALUES_PER_CALL, probe.last + 1 - state.position)));
      while (probes[0].last < state.position) this.answers.push(this.answerOldest());
    }
  }

  /** Copies what the block has of the stride from heap `start` into the half of `edges` at `offset`. */
  private keepEdge(block: Values, start: number, edges: Uint32Array, offset: number): void {
    const from = start - this.state.position;
    const to = Math.min(block.length, from + edges.length / 2);
    for (let at = Math.max(0, from); at < to; at++) edges[offset + at - from] = block[at];
  }

  private widenStride(stride: number): void {
    const { state } = this;
    if (stride === state.stride) return;
    state.prefixes = everyNth(state.prefixes, stride / state.stride, Math.floor(state.position / stride) + 1);
    state.stride = stride;
  }

  /** How many words of `prefixes` the first `count` values fill. */
  private prefixWords(count: number): number {
    return FINGERPRINT_WORDS * (Math.floor(count / this.state.stride) + 1);
  }

  private fingerprint(values: Values): void {
    const { state } = this;
    const { position, stride } = state;
    const from = this.prefixWords(position);
    const to = this.prefixWords(position + values.length);
    if (to > state.prefixes.length) {
      const larger = new Uint32Array(2 * to);
      larger.set(state.prefixes);
      state.prefixes = larger;
    }
    const lead = stride - (position % stride);
    state.print = this.kernel.extend(state.print, values, lead, stride, state.prefixes.subarray(from, to));
    state.position += values.length;
  }

  private answerOldest(): Answer {
    const [{ start, stride, window, last, edges }] = this.state.probes.splice(0, 1);
    this.widenStride(stride);
    const prefixes = this.state.prefixes.subarray(0, this.prefixWords(start + window));
    return { start, last, shift: this.kernel.leastShift(prefixes, edges, start / stride, window / stride) };
  }
}
