import type { Values } from "../../engines/stream.js";
import type { Game } from "../../games/game.js";
import type { Job } from "../../runtime/job.js";
import { Comparison } from "./comparison.js";
import { Cursor } from "./cursor.js";
import { Recording } from "./recording.js";
import { type ProvedPeriod, proofOf } from "./result.js";
import { Scanner } from "./scanner.js";
import { proofSchedule, Search } from "./search.js";
import { type Theorem, theoremFor } from "./theorems.js";

export interface WatchRequest {
  readonly job: Job;
  /** The stream holds outcomes, in normal or misere play. */
  readonly outcomes?: boolean;
  /** How much of the stream may be kept. Past that, the watcher gives up and costs nothing more. */
  readonly bytes: number;
}

export interface WatchedPeriod {
  readonly result: ProvedPeriod;
  /** The stream's first preperiod + period values. */
  readonly table: Values;
}

/** Looks for a proved period in a stream that someone else reads, from heap 0 on. */
export class PeriodWatcher {
  private readonly theorem: Theorem;
  private readonly job: Job;
  private readonly scanner: Scanner;
  private readonly recording: Recording;
  private readonly search: Search;

  constructor(theorem: Theorem, scanner: Scanner, { job, bytes }: WatchRequest) {
    this.theorem = theorem;
    this.job = job;
    this.scanner = scanner;
    this.recording = new Recording(bytes);
    this.search = new Search(scanner, proofSchedule(theorem), theorem.likeness);
  }

  /** Gives the period a few percent after the blocks so far first prove it. */
  async feed(block: Values): Promise<WatchedPeriod | undefined> {
    const { theorem, recording, search } = this;
    recording.append(block);
    if (!recording.isWhole) return undefined;
    search.feed(block);
    for (const { shift: period, last } of search.answers.splice(0)) {
      if (period === 0) continue;
      const cursors = [0, period].map((from) => new Cursor(recording.replay(), from));
      const comparison = new Comparison(this.scanner, { period, last, likeness: theorem.likeness }, cursors);
      while (comparison.heapsLeft > 0) {
        await comparison.advance();
        if (this.job.shouldYield) await this.job.yield();
      }
      const result = proofOf(theorem, comparison.found, last);
      if (result) return { result, table: recording.head(result.preperiod + period) as Values };
    }
    return undefined;
  }

  /** All that it has been fed, if that fitted: feeding it to a new watcher restores this one. */
  save(): Values | undefined {
    return this.recording.head(this.recording.length);
  }

  close(): void {
    this.scanner.close();
  }
}

/** Undefined where no theorem speaks of the stream. Close it when done. */
export async function periodWatcher(game: Game, request: WatchRequest): Promise<PeriodWatcher | undefined> {
  const { outcomes = false } = request;
  const theorem = theoremFor(game, outcomes);
  if (!theorem || theorem.readsOutcomes !== outcomes) return undefined;
  return new PeriodWatcher(theorem, await Scanner.open(), request);
}
