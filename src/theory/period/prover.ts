import type { State, Stream, Values } from "../../engines/stream.js";
import type { Game } from "../../games/game.js";
import { factsOf } from "../../games/shapes/kinds.js";
import { type Likeness, neededHeap, type Theorem } from "../../games/shapes/periodicity.js";
import type { Job } from "../../runtime/job.js";
import { PeriodicValues } from "../periodic-values.js";
import { Comparison, type ComparisonState, isSameQuestion, type Question } from "./comparison.js";
import { PeriodKernel } from "./kernel.js";
import { APPARENT_SCHEDULE, probeFrom, proofSchedule } from "./probes.js";
import { RepeatSearch, type RepeatSearchState } from "./repeat-search.js";
import { type Period, type PeriodResult, type ProvedPeriod, proofOf } from "./result.js";
import { StreamReader, type StreamReaderState } from "./stream-reader.js";
import { TableCopy } from "./table-copy.js";
import { WATCHED_HEAPS, WATCHED_SHARE } from "./tuning.js";

export interface ProverSettings {
  readonly theorem: Theorem | undefined;
  /** The last heap that a proof may need. */
  readonly to: number;
  /** What to compare in looking for an apparent period. Without it, none is looked for. */
  readonly apparent?: Likeness;
  /** The room for a copy of the table. */
  readonly copyBytes: number;
  /** Computes the table again, up to heap `to`. Without it, the copy must have room for all that is fed. */
  recompute?(to: number, resume: State | undefined): Promise<Stream>;
  /** Awaited after each step of a comparison, when the prover can be saved. */
  afterStep(done: number, total: number): Promise<void> | undefined;
}

/** Stored in checkpoints. */
export type ProverState = {
  /** The search for a period to prove. */
  readonly proofs?: RepeatSearchState;
  /** The search for an apparent one. */
  readonly patterns?: RepeatSearchState;
  readonly comparison?: ComparisonState;
  readonly proof?: ProvedPeriod;
  /** Every period whose preperiod + period is at most this has been considered. */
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

/** Is fed a table from heap 0 on, and proves its least period. What it finds does not depend on where blocks end. */
export class PeriodProver {
  private readonly copy: TableCopy;
  private readonly proofSearch: RepeatSearch | undefined;
  private readonly apparentSearch: RepeatSearch | undefined;
  /** The largest preperiod + period that a proof within `to` can have; 0 if there can be none. */
  private readonly longestProvable: number;
  private checkedUpTo: number;
  /** Set as soon as there is one, though it may need heaps past `to`. */
  proof: ProvedPeriod | undefined;
  private comparison: Comparison | undefined;
  /** A comparison that was cut short. It goes on if its question is asked again. */
  private interrupted: ComparisonState | undefined;
  /** How many more heaps `feed` takes. */
  private heapsToWatch: number = Number.POSITIVE_INFINITY;

  private constructor(
    private readonly kernel: PeriodKernel,
    private readonly settings: ProverSettings,
    saved: ProverState | undefined,
  ) {
    const { theorem, to, apparent } = settings;
    this.copy = new TableCopy(settings.copyBytes);
    this.proofSearch = theorem && new RepeatSearch(kernel, proofSchedule(theorem), theorem.likeness, saved?.proofs);
    this.apparentSearch = apparent && new RepeatSearch(kernel, APPARENT_SCHEDULE, apparent, saved?.patterns);
    const canProve = theorem && neededHeap(theorem, 0, 1) <= to;
    this.longestProvable = canProve ? Math.floor((to - theorem.extra) / theorem.starts) : 0;
    this.checkedUpTo = saved?.settled ?? 0;
    this.proof = saved?.proof;
    this.interrupted = saved?.comparison;
  }

  static async open(settings: ProverSettings, saved?: ProverState): Promise<PeriodProver> {
    return new PeriodProver(await PeriodKernel.open(), settings, saved);
  }

  /**
   * A prover for the first heaps of a table that the caller is computing anyway, to be used through `feed`, `hasGivenUp`
   * and `save`. `outcomes` says that the table holds outcomes. Undefined where no theorem speaks of such a table.
   */
  static async watch(game: Game, job: Job, outcomes: boolean): Promise<PeriodProver | undefined> {
    const theorem = game.valid ? undefined : factsOf(game).theorem?.(outcomes);
    if (theorem?.readsOutcomes !== outcomes) return undefined;
    // A block that a stream has given must reach its consumer, so `feed` may not throw for a cancellation.
    const steady = job.with({ signal: undefined });
    const afterStep = (): Promise<void> | undefined => (steady.shouldYield ? steady.yield() : undefined);
    const unlimited = Number.POSITIVE_INFINITY;
    const prover = await PeriodProver.open({ theorem, to: unlimited, copyBytes: unlimited, afterStep });
    const heapsThatFit = Math.floor((job.memory * WATCHED_SHARE) / Uint32Array.BYTES_PER_ELEMENT);
    prover.heapsToWatch = Math.min(WATCHED_HEAPS, heapsThatFit);
    return prover;
  }

  get hasGivenUp(): boolean {
    return this.heapsToWatch === 0;
  }

  /** `add` for a watched table. It gives the whole sequence, a few percent after the heaps that first prove its period. */
  async feed(block: Values): Promise<PeriodicValues | undefined> {
    const watched = block.subarray(0, this.heapsToWatch);
    this.heapsToWatch -= watched.length;
    await this.add(watched);
    const { proof } = this;
    return proof && new PeriodicValues(this.headOf(proof) as Values, proof.preperiod, proof.period, proof.saltus);
  }

  /** All of a watched table so far. Feeding it to a new prover restores this one. */
  save(): Values | undefined {
    return this.copy.head(this.copy.length);
  }

  /** No heap past this one is needed: `to`, or the end of the probe that covers the longest provable period. */
  get lastHeap(): number {
    const { theorem, to } = this.settings;
    if (!theorem || this.longestProvable === 0 || !Number.isFinite(to)) return to;
    return Math.max(to, probeFrom(proofSchedule(theorem), this.longestProvable).last);
  }

  get needsMore(): boolean {
    const { apparentSearch, settings } = this;
    return this.mayYetProve || (!this.proof && apparentSearch !== undefined && apparentSearch.position <= settings.to);
  }

  /** No period has a preperiod + period of this or less. */
  get excludedTo(): number {
    return this.proof ? this.proof.preperiod + this.proof.period - 1 : this.checkedUpTo;
  }

  private get mayYetProve(): boolean {
    return !this.proof && this.checkedUpTo < this.longestProvable;
  }

  /** Takes the next values of the table. It is done with the block before it first waits or calls `recompute`. */
  add(block: Values): Promise<void> {
    this.copy.append(block);
    this.proofSearch?.feed(block);
    this.apparentSearch?.feed(block);
    return this.checkCandidates();
  }

  /** A probe gives the least shift that can be a period, so the first one proved is the least period. */
  async checkCandidates(): Promise<void> {
    const { theorem } = this.settings;
    const answers = this.proofSearch?.answers;
    while (theorem && answers?.length && this.mayYetProve) {
      const [{ start, last, shift: period }] = answers;
      const found = period > 0 && (await this.compare({ period, last, likeness: theorem.likeness }));
      if (found) this.proof = proofOf(theorem, found, last);
      // An answer stays until it is checked, so that a run which is saved meanwhile takes it up again.
      this.checkedUpTo = start;
      answers.shift();
    }
  }

  /** What the table up to `to` shows, once no more of it is needed. */
  async result(ofOutcomes: boolean): Promise<PeriodResult> {
    const { proof } = this;
    const { theorem, to } = this.settings;
    if (proof && proof.checkedTo <= to)
      return ofOutcomes && !theorem?.readsOutcomes ? this.outcomePeriod(proof) : proof;
    const apparent = await this.apparentPeriod();
    return { proved: false, checkedTo: to, theorem: theorem?.name ?? null, ...(apparent && { apparent }) };
  }

  /** A copy of the values before the first repeat, if they were kept. */
  headOf({ preperiod, period }: Period): Values | undefined {
    return this.copy.head(preperiod + period);
  }

  /** All but the copy of the table, for `open`. */
  saveSearch(): ProverState {
    return {
      comparison: this.comparison?.save() ?? this.interrupted,
      proofs: this.proofSearch?.save(),
      patterns: this.apparentSearch?.save(),
      proof: this.proof,
      settled: this.checkedUpTo,
    };
  }

  close(): void {
    this.kernel.close();
  }

  /** The outcomes repeat with the values, so their least period divides that of the values. */
  private async outcomePeriod(proof: ProvedPeriod): Promise<ProvedPeriod> {
    const last = proof.preperiod + 2 * proof.period - 1;
    let least = await this.compare({ period: proof.period, last, likeness: "outcome" });
    for (const factor of primeFactors(proof.period)) {
      const shorter = await this.compare({ period: least.period / factor, last, likeness: "outcome" });
      if (shorter.preperiod <= proof.preperiod) least = shorter;
    }
    return { ...proof, ...least };
  }

  /** The latest candidate, if it holds twice over and through the last quarter of the table. */
  private async apparentPeriod(): Promise<Period | undefined> {
    const { to, apparent: likeness } = this.settings;
    const period = this.apparentSearch?.answers.findLast(({ last }) => last <= to)?.shift;
    if (!likeness || !period) return undefined;
    const found = await this.compare({ period, last: to, likeness });
    return to + 1 - found.preperiod >= Math.max(2 * period + 1, to / 4) ? found : undefined;
  }

  private async compare(question: Question): Promise<Period> {
    const { interrupted, copy } = this;
    const { last } = question;
    const recompute = copy.has(last) ? undefined : this.settings.recompute;
    const saved = recompute && interrupted && isSameQuestion(interrupted.question, question) ? interrupted : undefined;
    const streams: Stream[] = [];
    const readFrom = async (heap: number, state?: StreamReaderState): Promise<StreamReader> => {
      const stream = recompute ? await recompute(last, state?.stream) : copy.stream();
      streams.push(stream);
      return new StreamReader(stream, heap, state);
    };
    try {
      const earlier = await readFrom(0, saved?.earlier);
      const later = await readFrom(question.period, saved?.later);
      const comparison = new Comparison(this.kernel, question, earlier, later, saved?.found);
      this.comparison = comparison;
      while (comparison.heapsLeft > 0) {
        await comparison.advance();
        await this.settings.afterStep(last + 1 - comparison.heapsLeft, last + 1);
      }
      return comparison.found;
    } finally {
      // A cancelled run is saved later, when these streams are closed.
      if (this.comparison?.heapsLeft) this.interrupted = this.comparison.save();
      this.comparison = undefined;
      for (const stream of streams) stream.close();
    }
  }
}
