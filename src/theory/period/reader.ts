import type { State, Stream, StreamRequest, Values } from "../../engines/stream.js";
import { isLimit } from "../../errors.js";
import type { Job } from "../../runtime/job.js";
import { Comparison, type ComparisonState, type Period, type Question } from "./comparison.js";
import { Cursor, type CursorState } from "./cursor.js";
import { Recording } from "./recording.js";
import type { Scanner } from "./scanner.js";

export type ReaderState = { readonly main?: CursorState; readonly comparison?: ComparisonState };

export interface ReaderPlan {
  readonly job: Job;
  readonly outcomes: StreamRequest["outcomes"];
  /** No heap past this one is asked for. */
  readonly last: number;
  /** The reading may stop long before `last`, so a table that would not fit is no reason to refuse it. */
  readonly mayStopEarly: boolean;
  open(request: StreamRequest): Promise<Stream>;
  /** Awaited wherever `save` may be called. */
  pause(done: number, total: number): Promise<void>;
}

const RECORDING_SHARE = 1 / 4;
const REPLAY_SHARE = 1 / 2;

const isSameQuestion = (a: Question, b: Question): boolean =>
  a.period === b.period && a.last === b.last && a.likeness === b.likeness;

/**
 * A game's table, read once from front to back and again for each comparison: from a recording while that fits, and
 * otherwise by computing it anew. The recording may have a quarter of the memory; two replays have half each.
 */
export class Reader {
  readonly recording: Recording;
  private readonly plan: ReaderPlan;
  private readonly scanner: Scanner;
  private main: Cursor | undefined;
  private comparison: Comparison | undefined;
  private parked: ReaderState;

  constructor(plan: ReaderPlan, scanner: Scanner, saved: ReaderState = {}) {
    this.plan = plan;
    this.scanner = scanner;
    this.parked = saved;
    this.recording = new Recording(saved.main?.position ? 0 : RECORDING_SHARE * plan.job.memory);
  }

  /** The heap that the next block starts with. */
  get position(): number {
    return (this.main ?? this.parked.main)?.position ?? 0;
  }

  private async openStream(to: number, resume: State | undefined, share: number): Promise<Stream> {
    const { job, outcomes, open, mayStopEarly } = this.plan;
    const request = { to, outcomes, resume, job: job.with({ memory: share * job.memory, onProgress: undefined }) };
    try {
      return await open(request);
    } catch (error) {
      if (!(mayStopEarly && isLimit(error))) throw error;
      return open({ ...request, to: Number.POSITIVE_INFINITY });
    }
  }

  /** Lent, like a stream's block. It is empty while a stream that could not be saved catches up. */
  async next(): Promise<Values> {
    const { main } = this.parked;
    // A table that is sure to be read to its end is refused now if its replays would be refused then.
    const share = this.plan.mayStopEarly ? 1 - RECORDING_SHARE : REPLAY_SHARE;
    this.main ??= new Cursor(await this.openStream(this.plan.last, main?.stream, share), 0, main);
    await this.main.refill();
    const block = this.main.take(this.main.unread.length);
    this.recording.append(block);
    return block;
  }

  private async cursorAt(from: number, last: number, saved: CursorState | undefined): Promise<Cursor> {
    if (this.recording.reaches(last)) return new Cursor(this.recording.replay(), from);
    if (this.main) this.parked = this.save();
    this.close();
    return new Cursor(await this.openStream(last, saved?.stream, REPLAY_SHARE), from, saved);
  }

  async compare(question: Question): Promise<Period> {
    const { comparison: unfinished } = this.parked;
    const isResumed = unfinished && isSameQuestion(unfinished.question, question);
    const saved = isResumed && !this.recording.reaches(question.last) ? unfinished : undefined;
    const cursors: Cursor[] = [];
    try {
      cursors.push(await this.cursorAt(0, question.last, saved?.earlier));
      cursors.push(await this.cursorAt(question.period, question.last, saved?.later));
      const comparison = new Comparison(this.scanner, question, cursors, saved?.found);
      this.comparison = comparison;
      while (comparison.heapsLeft > 0) {
        await comparison.advance();
        await this.plan.pause(question.last + 1 - comparison.heapsLeft, question.last + 1);
      }
      return comparison.found;
    } finally {
      // An interrupted run is saved after its streams are closed.
      this.parked = { ...this.parked, comparison: this.comparison?.heapsLeft ? this.comparison.save() : unfinished };
      this.comparison = undefined;
      for (const cursor of cursors) cursor.close();
    }
  }

  save(): ReaderState {
    return {
      main: this.main?.save() ?? this.parked.main,
      comparison: this.comparison?.save() ?? this.parked.comparison,
    };
  }

  close(): void {
    this.main?.close();
    this.main = undefined;
  }
}
