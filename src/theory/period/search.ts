import type { Values } from "../../engines/stream.js";
import { type Answer, Recurrences, type RecurrencesState, type Schedule } from "./recurrences.js";
import type { Scanner } from "./scanner.js";
import type { Likeness, Theorem } from "./theorems.js";

/** A window as long as the theorem's, so that a true repeat is a proof. */
export function proofSchedule({ starts, extra }: Theorem): Schedule {
  return { growth: 1 / (32 * starts), leastStep: 32, windowAt: (start) => (starts - 1) * start + starts + extra + 1 };
}

/** A period is apparent when it holds over the last quarter of a table. */
export const APPARENT_SCHEDULE: Schedule = { growth: 1 / 12, leastStep: 1, windowAt: (start) => Math.ceil(start / 3) };

export type SearchState = {
  readonly recurrences: RecurrencesState;
  readonly previous: number;
  readonly answers: readonly Answer[];
};

/** Suggests periods of the values, of the outcomes, or of the steps from each value to the next. */
export class Search {
  readonly likeness: Likeness;
  /** Oldest first. */
  readonly answers: Answer[];
  private readonly recurrences: Recurrences;
  private previous: number;

  constructor(scanner: Scanner, schedule: Schedule, likeness: Likeness, saved?: SearchState) {
    this.likeness = likeness;
    this.answers = [...(saved?.answers ?? [])];
    this.recurrences = new Recurrences(scanner, schedule, saved?.recurrences);
    this.previous = saved?.previous ?? 0;
  }

  feed(block: Values): void {
    this.answers.push(...this.recurrences.feed(this.termsOf(block)));
  }

  private termsOf(block: Values): Values {
    if (this.likeness === "value") return block;
    if (this.likeness === "outcome") return outcomesOf(block);
    const steps = new Uint32Array(block.length);
    for (let at = 0; at < block.length; at++) {
      steps[at] = block[at] - this.previous;
      this.previous = block[at];
    }
    return steps;
  }

  save(): SearchState {
    return { recurrences: this.recurrences.save(), previous: this.previous, answers: [...this.answers] };
  }
}

function outcomesOf(values: Values): Uint8Array {
  const outcomes = new Uint8Array(values.length);
  for (let at = 0; at < values.length; at++) outcomes[at] = values[at] === 0 ? 0 : 1;
  return outcomes;
}
