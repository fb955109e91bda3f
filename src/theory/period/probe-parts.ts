// Answers one probe from parts of the table that were read apart, in any order and on any machine. That is how an audit
// checks what a search has found, without reading the table once more from its start.
import type { Values } from "../../engines/stream.js";
import type { Likeness } from "../../games/shapes/periodicity.js";
import { FINGERPRINT_WORDS, type PeriodKernel } from "./kernel.js";
import type { Probe } from "./probes.js";
import { termsOf } from "./repeat-search.js";
import { VALUES_PER_CALL } from "./tuning.js";

/** It survives JSON. */
export interface ProbePart {
  readonly from: number;
  readonly length: number;
  /** The fingerprint of the part, and of each of its prefixes that ends at a multiple of the stride. */
  readonly print: string;
  readonly prefixes: number[];
  /** What it has of the probe's two edges: where in them that begins, and the terms. */
  readonly edges: [at: number, terms: number[]][];
}

export class ProbePartReader {
  private position: number;
  private print: bigint = 0n;
  private previous: number = 0;
  private readonly prefixes: number[] = [];
  private readonly edges: ProbePart["edges"] = [];

  /** Where differences are compared, `from` must be 0. */
  constructor(
    private readonly kernel: PeriodKernel,
    private readonly probe: Probe,
    private readonly likeness: Likeness,
    private readonly from: number,
  ) {
    this.position = from;
  }

  feed(values: Values): void {
    const { start, stride, window, last } = this.probe;
    for (let at = 0; at < values.length && this.position <= last; at += VALUES_PER_CALL) {
      const { position } = this;
      const piece = values.subarray(at, at + Math.min(VALUES_PER_CALL, last + 1 - position));
      const terms = termsOf(piece, this.likeness, this.previous);
      this.previous = piece[piece.length - 1];
      this.position += terms.length;
      const strides = Math.floor(this.position / stride) - Math.floor(position / stride);
      const prefixes = new Uint32Array(FINGERPRINT_WORDS * strides);
      this.print = this.kernel.extend(this.print, terms, stride - (position % stride), stride, prefixes);
      this.prefixes.push(...prefixes);
      for (const [side, first] of [start, start + window].entries()) {
        const [from, end] = [Math.max(first, position), Math.min(first + stride, this.position)];
        if (from < end)
          this.edges.push([side * stride + from - first, [...terms.subarray(from - position, end - position)]]);
      }
    }
  }

  get part(): ProbePart {
    const { from, prefixes, edges } = this;
    return { from, length: this.position - from, print: String(this.print), prefixes, edges };
  }
}

/** The least distance that can be a period, or 0. The parts must cover the table from heap 0 to the probe's last. */
export function answerProbe(
  kernel: PeriodKernel,
  { start, stride, window, last }: Probe,
  parts: readonly ProbePart[],
): number {
  const prefixes = new BigUint64Array(Math.floor((last + 1) / stride) + 1);
  const edges = new Uint32Array(2 * stride);
  let [print, position] = [0n, 0];
  for (const part of parts.toSorted((a, b) => a.from - b.from).filter(({ length }) => length > 0)) {
    if (part.from !== position) break;
    const first = Math.floor(position / stride) + 1;
    for (const [at, own] of new BigUint64Array(Uint32Array.from(part.prefixes).buffer).entries()) {
      prefixes[first + at] = kernel.joined(print, own, (first + at) * stride - position);
    }
    for (const [at, terms] of part.edges) edges.set(terms, at);
    print = kernel.joined(print, BigInt(part.print), part.length);
    position += part.length;
  }
  if (position !== last + 1) throw new Error(`no part of the table starts at heap ${position}`);
  return kernel.leastShift(new Uint32Array(prefixes.buffer), edges, start / stride, window / stride);
}
