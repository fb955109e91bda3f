import { NimberError } from "../../errors.js";
import type { Arguments } from "../arguments.js";
import { parseMoveSet, spellMoveSet } from "../one-heap/move-set.js";
import type { Count, OptionReader, OtherOptions, OtherRange } from "./options.js";
import { Scores } from "./scores.js";

export interface Score {
  /** The mover's takes less the opponent's, under best play. */
  readonly value: number;
  /** Every best amount to take, ascending. */
  readonly takes: number[];
}

export type ScorePeriod =
  | {
      readonly proved: true;
      /** The least period of the scores, and the least heap from which it holds. */
      readonly period: number;
      readonly preperiod: number;
      /** The least heap from which the largest move is always best. */
      readonly convergence: number;
      readonly checkedTo: number;
    }
  | { readonly proved: false; readonly checkedTo: number };

/** How many options `value` examines before it gives up, unless `to` says otherwise. */
const DEFAULT_WORK = 2 ** 30;

export class CumulativeSubtraction {
  readonly family = "cumulative-subtraction" as const;
  readonly name: string;
  private readonly takes: readonly number[];

  constructor(
    args: Arguments,
    private readonly read: OptionReader,
  ) {
    this.takes = parseMoveSet(args);
    this.name = `${this.family}:${spellMoveSet(this.takes)}`;
  }

  /** For a heap of any size, as long as it or the convergence is within `to`. */
  async value(heap: Count, options: OtherOptions & { readonly to?: Count } = {}): Promise<Score & { method: string }> {
    const wanted = this.read.heap(heap);
    const to = this.read.lastHeap(options.to ?? Math.ceil(DEFAULT_WORK / this.takes.length));
    const mayRepeat = this.read.allowsShortcuts(options);
    const scores = new Scores(this.takes, this.read.startJob(options));
    if (mayRepeat || wanted <= to) await scores.advance(Math.min(Number(wanted), to + 1), mayRepeat);
    const repeats = mayRepeat && scores.convergence !== undefined;
    if (wanted > to && !repeats) {
      const cause = mayRepeat ? "has no period proved" : "is computed only";
      throw new NimberError("LIMIT", `${this.name} ${cause} up to heap ${to}, and this heap is larger; raise --to`);
    }
    const { score, takes } = scores.best(wanted);
    return { value: score, takes, method: repeats ? "period" : "search" };
  }

  async *table(options: OtherRange): AsyncGenerator<Score & { readonly heap: number }> {
    const [from, to] = this.read.range(options);
    const mayRepeat = this.read.allowsShortcuts(options);
    const job = this.read.startJob(options);
    const scores = new Scores(this.takes, job);
    for (let heap = from; heap <= to; heap++) {
      await scores.advance(heap, mayRepeat);
      if (job.shouldYield) await job.yield();
      const { score, takes } = scores.best(BigInt(heap));
      yield { heap, value: score, takes };
    }
  }

  /** With no `to`, it runs until it has the proof, which always comes. */
  async period(options: OtherOptions & { readonly to?: Count } = {}): Promise<ScorePeriod> {
    const to = this.read.lastHeap(options.to);
    const scores = new Scores(this.takes, this.read.startJob(options));
    await scores.advance(to + 1, true);
    const { convergence, largest } = scores;
    if (convergence === undefined) return { proved: false, checkedTo: to };
    // Just below the convergence a smaller take is strictly better, which breaks the period one largest move earlier.
    const preperiod = convergence - largest;
    return {
      proved: true,
      period: scores.leastPeriod(),
      preperiod,
      convergence,
      checkedTo: convergence + 2 * largest - 1,
    };
  }
}
