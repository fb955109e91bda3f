// Rebuilds a repeat search from parts of the table that were read apart, in any order and on any machine. That is how an
// audit checks what a search has found and kept, without reading the table once more from its start.
import type { Values } from "../../engines/stream.js";
import type { Theorem } from "../../games/shapes/periodicity.js";
import { FINGERPRINT_WORDS, type PeriodKernel } from "./kernel.js";
import { type Probe, probeAfter, probeFrom, proofSchedule } from "./probes.js";
import { type Answer, everyNth, type RepeatSearchState, termsOf } from "./repeat-search.js";
import { VALUES_PER_CALL } from "./tuning.js";

/** The probes from the one that starts at `settled`, or from the first, to the first that starts after `count` values. */
export function probesSince(theorem: Theorem, settled: number, count: number): Probe[] {
  const schedule = proofSchedule(theorem);
  const probes = [probeFrom(schedule, settled)];
  for (let [{ start }] = probes; start < count; start = probes[probes.length - 1].start) {
    probes.push(probeAfter(schedule, start));
  }
  return probes;
}

/** It survives JSON. */
export interface SearchPart {
  readonly from: number;
  readonly length: number;
  readonly lastValue: number;
  /** The fingerprint of the part, and of each of its prefixes that ends at a multiple of the first probe's stride. */
  readonly print: string;
  readonly prefixes: number[];
  /** What it has of the probes' edges: which probe, where in its edges that begins, and the terms. */
  readonly edges: [probe: number, at: number, terms: number[]][];
}

export class SearchPartReader {
  private position: number;
  private print: bigint = 0n;
  private lastValue: number = 0;
  private readonly prefixes: number[] = [];
  private readonly edges: SearchPart["edges"] = [];

  /** Where differences are compared, `from` must be 0. */
  constructor(
    private readonly kernel: PeriodKernel,
    private readonly theorem: Theorem,
    private readonly probes: readonly Probe[],
    private readonly from: number,
  ) {
    this.position = from;
  }

  feed(values: Values): void {
    const [{ stride }] = this.probes;
    for (let at = 0; at < values.length; at += VALUES_PER_CALL) {
      const { position } = this;
      const piece = values.subarray(at, at + VALUES_PER_CALL);
      const terms = termsOf(piece, this.theorem.likeness, this.lastValue);
      this.lastValue = piece[piece.length - 1];
      this.position += terms.length;
      const strides = Math.floor(this.position / stride) - Math.floor(position / stride);
      const prefixes = new Uint32Array(FINGERPRINT_WORDS * strides);
      this.print = this.kernel.extend(this.print, terms, stride - (position % stride), stride, prefixes);
      this.prefixes.push(...prefixes);
      for (const [index, probe] of this.probes.entries()) {
        this.keepEdge(terms, index, probe.start, 0);
        this.keepEdge(terms, index, probe.start + probe.window, probe.stride);
      }
    }
  }

  get part(): SearchPart {
    const { from, lastValue, prefixes, edges } = this;
    return { from, length: this.position - from, lastValue, print: String(this.print), prefixes, edges };
  }

  /** `terms` are the latest, and the edge is a stride of heaps from `first` on. */
  private keepEdge(terms: Values, probe: number, first: number, offset: number): void {
    const start = this.position - terms.length;
    const from = Math.max(first, start);
    const end = Math.min(first + this.probes[probe].stride, this.position);
    if (from < end) this.edges.push([probe, offset + from - first, [...terms.subarray(from - start, end - start)]]);
  }
}

/**
 * What a RepeatSearch would save after these parts, which cover the table from heap 0. Its `answers` are those of all
 * the given probes that the table completes.
 */
export function joinSearchParts(
  kernel: PeriodKernel,
  theorem: Theorem,
  probes: readonly Probe[],
  parts: readonly SearchPart[],
): RepeatSearchState {
  const finest = probes[0].stride;
  const count = parts.reduce((sum, { length }) => sum + length, 0);
  const prefixes = new BigUint64Array(Math.floor(count / finest) + 1);
  const withEdges = probes.map((probe) => ({ ...probe, edges: new Uint32Array(2 * probe.stride) }));
  let [print, position, previous] = [0n, 0, 0];
  for (const part of parts.toSorted((a, b) => a.from - b.from)) {
    if (part.from !== position) throw new Error(`no part of the table starts at heap ${position}`);
    const first = Math.floor(position / finest) + 1;
    for (const [at, own] of new BigUint64Array(Uint32Array.from(part.prefixes).buffer).entries()) {
      prefixes[first + at] = kernel.joined(print, own, (first + at) * finest - position);
    }
    for (const [probe, at, terms] of part.edges) withEdges[probe].edges.set(terms, at);
    print = kernel.joined(print, BigInt(part.print), part.length);
    position += part.length;
    if (theorem.likeness === "value-and-saltus") previous = part.lastValue;
  }
  const prefixesAt = (stride: number): Uint32Array =>
    everyNth(new Uint32Array(prefixes.buffer), stride / finest, Math.floor(count / stride) + 1);
  const answers = withEdges
    .filter(({ last }) => last < count)
    .map(({ start, stride, window, last, edges }): Answer => {
      return { start, last, shift: kernel.leastShift(prefixesAt(stride), edges, start / stride, window / stride) };
    });
  const { stride } = probes.find(({ last }) => last >= count - 1) as Probe;
  const recurrences = {
    position,
    print,
    stride,
    prefixes: prefixesAt(stride),
    probes: withEdges.slice(answers.length),
  };
  return { recurrences, previous, answers };
}
