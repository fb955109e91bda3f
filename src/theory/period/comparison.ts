import type { Values } from "../../engines/stream.js";
import type { Cursor, CursorState } from "./cursor.js";
import { type Scanner, SLICE } from "./scanner.js";
import type { Likeness } from "./theorems.js";

/** G(n + period) = G(n) + saltus from n = preperiod on. */
export type Period = { readonly period: number; readonly preperiod: number; readonly saltus: number };

/** From which heap on does this period hold, in the table up to heap `last`? */
export type Question = { readonly period: number; readonly last: number; readonly likeness: Likeness };

export type ComparisonState = {
  readonly question: Question;
  readonly found: Period;
  readonly earlier: CursorState;
  readonly later: CursorState;
};

/** Answers a question exactly, value by value, from two readings of the table that are one period apart. */
export class Comparison {
  /** True of the heaps compared so far. */
  found: Period;
  private readonly scanner: Scanner;
  private readonly question: Question;
  private readonly earlier: Cursor;
  private readonly later: Cursor;

  constructor(scanner: Scanner, question: Question, [earlier, later]: readonly Cursor[], found?: Period) {
    this.scanner = scanner;
    this.question = question;
    this.earlier = earlier;
    this.later = later;
    this.found = found ?? { period: question.period, preperiod: 0, saltus: 0 };
  }

  get heapsLeft(): number {
    return Math.max(0, this.question.last + 1 - this.later.position);
  }

  /** Reads at most one block of each stream. */
  async advance(): Promise<void> {
    const { earlier, later } = this;
    await earlier.refill();
    await later.refill();
    let count = Math.min(earlier.unread.length, later.unread.length, this.heapsLeft);
    for (; count > 0; count -= SLICE) {
      const length = Math.min(count, SLICE);
      this.compare(earlier.position, earlier.take(length), later.take(length));
    }
  }

  private compare(heap: number, a: Values, b: Values): void {
    const { likeness, period } = this.question;
    const saltus = likeness === "value-and-saltus" ? b[a.length - 1] - a[a.length - 1] : 0;
    let unlike = a.length;
    if (likeness === "value") unlike = this.scanner.unequalLength(a, b);
    else if (likeness === "outcome") while (unlike > 0 && (a[unlike - 1] === 0) === (b[unlike - 1] === 0)) unlike--;
    else while (unlike > 0 && b[unlike - 1] - a[unlike - 1] === saltus) unlike--;
    if (unlike > 0 || saltus !== this.found.saltus) this.found = { period, preperiod: heap + unlike, saltus };
  }

  save(): ComparisonState {
    return { question: this.question, found: this.found, earlier: this.earlier.save(), later: this.later.save() };
  }
}
