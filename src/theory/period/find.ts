import type { State, Stream, StreamRequest, Values } from "../../engines/stream.js";
import { NimberError } from "../../errors.js";
import { type Game, tableHeaps } from "../../games/game.js";
import { splitsHeaps } from "../../games/shapes/one-heap.js";
import type { Job } from "../../runtime/job.js";
import type { Period } from "./comparison.js";
import { Reader, type ReaderState } from "./reader.js";
import { probeFrom } from "./recurrences.js";
import { type PeriodResult, type ProvedPeriod, proofOf } from "./result.js";
import { Scanner } from "./scanner.js";
import { APPARENT_SCHEDULE, proofSchedule, Search, type SearchState } from "./search.js";
import { neededHeap, type Theorem, theoremFor } from "./theorems.js";

export interface PeriodRequest {
  /** A period is proved exactly when its theorem needs no heap past this one. Infinity searches until one is. */
  readonly to: number;
  readonly job: Job;
  readonly of: "value" | "outcome";
  /** Misere play has outcomes only, whatever `of` says. */
  readonly misere?: boolean;
  /** It is asked for a few percent more than `to`, and past memory for several streams in turn. */
  open(request: StreamRequest): Promise<Stream>;
  readonly resume?: State;
  /** Called between blocks, and with `isLast` once the search has ended or been cancelled. `save` is only lent. */
  onEdge?(save: () => State, isLast: boolean): void | Promise<void>;
}

export interface PeriodFinding {
  readonly result: PeriodResult;
  /**
   * With a proof, and if they were kept: the values of heaps 0..preperiod+period-1. For a period of outcomes, only
   * whether each is 0 counts. Each reading makes a copy.
   */
  readonly table?: Values;
}

type FinderState = {
  readonly reader: ReaderState;
  readonly proofs?: SearchState;
  readonly patterns?: SearchState;
  readonly proof?: ProvedPeriod;
  readonly settled: number;
};

function primeFactors(count: number): number[] {
  const factors: number[] = [];
  let rest = count;
  for (let factor = 2; factor * factor <= rest; factor++) {
    for (; rest % factor === 0; rest /= factor) factors.push(factor);
  }
  return rest > 1 ? [...factors, rest] : factors;
}

class Finder {
  readonly reader: Reader;
  private readonly request: PeriodRequest;
  private readonly theorem: Theorem | undefined;
  private readonly proofs: Search | undefined;
  private readonly patterns: Search | undefined;
  /** The largest preperiod + period that a proof within `to` can have, and the largest ruled out so far. */
  private readonly reach: number;
  private settled: number;
  private proof: ProvedPeriod | undefined;

  constructor(theorem: Theorem | undefined, scanner: Scanner, request: PeriodRequest) {
    const { to, job, of, misere, open } = request;
    const saved = request.resume as FinderState | undefined;
    this.request = request;
    this.theorem = theorem;
    this.proof = saved?.proof;
    this.settled = saved?.settled ?? 0;
    const canProve = theorem && neededHeap(theorem, 0, 1) <= to;
    this.reach = canProve ? Math.floor((to - theorem.extra) / theorem.starts) : 0;
    this.proofs = theorem && new Search(scanner, proofSchedule(theorem), theorem.likeness, saved?.proofs);
    // A repeated state is proved about as soon as it shows. Only games that can split in three are known for a saltus.
    if (!theorem || theorem.name === "Guy-Smith") {
      const likeness = of === "outcome" ? of : theorem?.starts === 2 ? "value" : "value-and-saltus";
      this.patterns = new Search(scanner, APPARENT_SCHEDULE, likeness, saved?.patterns);
    }
    const readsOutcomes = theorem?.readsOutcomes ?? of === "outcome";
    const plan = {
      job,
      open,
      outcomes: readsOutcomes ? (misere ? ("misere" as const) : ("normal" as const)) : undefined,
      last: canProve && Number.isFinite(to) ? Math.max(to, probeFrom(proofSchedule(theorem), this.reach).last) : to,
      mayStopEarly: theorem !== undefined,
      pause: (done: number, total: number) => this.pause(done, total),
    };
    this.reader = new Reader(plan, scanner, saved?.reader);
  }

  readonly save = (): FinderState => {
    const { reader, proofs, patterns, proof, settled } = this;
    return { reader: reader.save(), proofs: proofs?.save(), patterns: patterns?.save(), proof, settled };
  };

  private async pause(done: number, total: number): Promise<void> {
    const { job, onEdge } = this.request;
    job.report(Math.min(done, total), total);
    await onEdge?.(this.save, false);
    if (job.shouldYield) await job.yield();
  }

  async run(): Promise<PeriodFinding> {
    const { reader, request, theorem } = this;
    const { to } = request;
    await this.checkSuggestions();
    while (!this.proof && (this.settled < this.reach || (this.patterns && reader.position <= to))) {
      const block = await reader.next();
      this.proofs?.feed(block);
      this.patterns?.feed(block);
      await this.checkSuggestions();
      await this.pause(reader.position, to + 1);
    }
    if (this.proof && this.proof.checkedTo <= to) {
      const isDerived = request.of === "outcome" && !theorem?.readsOutcomes;
      const result = isDerived ? await this.ofOutcomes(this.proof) : this.proof;
      return {
        result,
        get table() {
          return reader.recording.head(result.preperiod + result.period);
        },
      };
    }
    const apparent = await this.apparentPeriod();
    return { result: { proved: false, checkedTo: to, theorem: theorem?.name ?? null, ...(apparent && { apparent }) } };
  }

  /** A probe gives the least shift that can be a period, so the first one proved is the least period. */
  private async checkSuggestions(): Promise<void> {
    const { theorem, proofs } = this;
    while (theorem && proofs?.answers.length && !this.proof && this.settled < this.reach) {
      const [{ start, last, shift: period }] = proofs.answers;
      const found = period > 0 && (await this.reader.compare({ period, last, likeness: theorem.likeness }));
      if (found) this.proof = proofOf(theorem, found, last);
      this.settled = start;
      proofs.answers.shift();
    }
  }

  /** The outcomes repeat with the values, so their least period divides that of the values. */
  private async ofOutcomes(proof: ProvedPeriod): Promise<ProvedPeriod> {
    const last = proof.preperiod + 2 * proof.period - 1;
    let least = await this.reader.compare({ period: proof.period, last, likeness: "outcome" });
    for (const factor of primeFactors(proof.period)) {
      const shorter = await this.reader.compare({ period: least.period / factor, last, likeness: "outcome" });
      if (shorter.preperiod <= proof.preperiod) least = shorter;
    }
    return { ...proof, ...least };
  }

  private async apparentPeriod(): Promise<Period | undefined> {
    const { to } = this.request;
    const period = this.patterns?.answers.findLast(({ last }) => last <= to)?.shift;
    if (!this.patterns || !period) return undefined;
    const found = await this.reader.compare({ period, last: to, likeness: this.patterns.likeness });
    return to + 1 - found.preperiod >= Math.max(2 * period + 1, to / 4) ? found : undefined;
  }
}

function refuseUnanswerable(game: Game, theorem: Theorem | undefined, { to, misere }: PeriodRequest): void {
  const refusal = (cause: string): NimberError => new NimberError("UNSUPPORTED", cause);
  if (tableHeaps(game) !== 1) throw refusal(`a period is for games on one heap, and ${game.name} has several`);
  if (game.valid) throw refusal(`a period needs a value at every heap, and ${game.name} rules some heaps out`);
  if (misere && game.shape?.kind === "splitting" && splitsHeaps(game.shape)) {
    throw refusal(
      `${game.name} splits heaps, and in misere play the outcomes of the parts do not decide that of a sum`,
    );
  }
  if (!theorem && !Number.isFinite(to)) {
    throw refusal(`no theorem can prove a period of ${game.name}; give --to N to look for an apparent one`);
  }
}

/** The least period and preperiod of a one-heap game's values or outcomes, as soon as a theorem proves them. */
export async function findPeriod(game: Game, asked: PeriodRequest): Promise<PeriodFinding> {
  const request: PeriodRequest = asked.misere ? { ...asked, of: "outcome" } : asked;
  const theorem = theoremFor(game, request.of === "outcome");
  refuseUnanswerable(game, theorem, request);
  const scanner = await Scanner.open();
  const finder = new Finder(theorem, scanner, request);
  try {
    const finding = await finder.run();
    await request.onEdge?.(finder.save, true);
    return finding;
  } catch (error) {
    if (error instanceof NimberError && error.code === "ABORTED") await request.onEdge?.(finder.save, true);
    throw error;
  } finally {
    finder.reader.close();
    scanner.close();
  }
}
