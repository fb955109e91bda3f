import type { Values } from "../../engines/stream.js";
import type { Likeness } from "../../games/shapes/periodicity.js";
import type { PeriodKernel } from "./kernel.js";
import type { Period } from "./result.js";
import type { StreamReader, StreamReaderState } from "./stream-reader.js";
import { VALUES_PER_CALL } from "./tuning.js";

/** From which heap on does this period hold, in the table up to heap `last`? */
export type Question = { readonly period: number; readonly last: number; readonly likeness: Likeness };

export const isSameQuestion = (a: Question, b: Question): boolean =>
  a.period === b.period && a.last === b.last && a.likeness === b.likeness;

/** Stored in checkpoints. */
export type ComparisonState = {
  readonly question: Question;
  readonly found: Period;
  readonly earlier: StreamReaderState;
  readonly later: StreamReaderState;
};

/** Answers a question exactly, value by value, from two readers of the table that are one period apart. */
export class Comparison {
  constructor(
    private readonly kernel: PeriodKernel,
    private readonly question: Question,
    private readonly earlier: StreamReader,
    private readonly later: StreamReader,
    /** The answer for the heaps compared so far. */
    public found: Period = { period: question.period, preperiod: 0, saltus: 0 },
  ) {}

  get heapsLeft(): number {
    return Math.max(0, this.question.last + 1 - this.later.position);
  }

  /** Reads at most one block of each stream. */
  async advance(): Promise<void> {
    const { earlier, later } = this;
    await earlier.refill();
    await later.refill();
    let count = Math.min(earlier.unread.length, later.unread.length, this.heapsLeft);
    for (; count > 0; count -= VALUES_PER_CALL) {
      const length = Math.min(count, VALUES_PER_CALL);
      this.compare(earlier.position, earlier.take(length), later.take(length));
    }
  }

  /** Only the last mismatch matters, so the values are compared from the end. `heap` is that of a[0]. */
  private compare(heap: number, a: Values, b: Values): void {
    const { likeness, period } = this.question;
    const saltus = likeness === "value-and-saltus" ? b[a.length - 1] - a[a.length - 1] : 0;
    let unlike = a.length;
    if (likeness === "value") unlike = this.kernel.unequalLength(a, b);
    else if (likeness === "outcome") while (unlike > 0 && (a[unlike - 1] === 0) === (b[unlike - 1] === 0)) unlike--;
    else while (unlike > 0 && b[unlike - 1] - a[unlike - 1] === saltus) unlike--;
    if (unlike > 0 || saltus !== this.found.saltus) this.found = { period, preperiod: heap + unlike, saltus };
  }

  save(): ComparisonState {
    return { question: this.question, found: this.found, earlier: this.earlier.save(), later: this.later.save() };
  }
}
