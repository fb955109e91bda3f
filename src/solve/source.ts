import { PeriodicValues } from "../engines/periodic.js";
import { firstRow, requireWalkable, rowCount } from "../engines/rows.js";
import type { State, Stream, Values } from "../engines/stream.js";
import { isLimit } from "../errors.js";
import { PeriodProver } from "../theory/period/index.js";
import { methodOfEngine, openEngine } from "./engines.js";
import { type FormulaStream, formulaFillsTable, openFormulaStream } from "./formulas.js";
import { hasPeriodTheorem, PERIOD_SEARCH_TO, provePeriodic } from "./periodic.js";
import type { Method } from "./provenance.js";
import type { RangeRun } from "./run.js";

/** Stored in checkpoints: the stream and what has been watched of it, or the period that has replaced them. */
export type SourceState = {
  readonly position: number;
  readonly stream?: State;
  readonly watched?: Values;
  readonly periodic?: Pick<PeriodicValues, "head" | "preperiod" | "period" | "saltus">;
};

export interface SourceSettings {
  /** Any value but 0 may stand for a position that is not cold. */
  readonly outcomesOnly?: boolean;
  /** For a reader that goes on from `periodic` by itself: the rows end once a period is proved. */
  readonly stopsAtPeriod?: boolean;
  readonly resume?: SourceState;
}

/** About how many heaps a kernel computes while a formula gives one. */
const KERNEL_HEAPS_PER_CLAIM = 1000;

/** A kernel outruns a formula, unless it must try each of an endless set of vectors, or first reach a distant range. */
function isKernelSlow({ game: { shape }, from, to }: RangeRun): boolean {
  if (!shape || (shape.kind === "lattice" && typeof shape.vectors === "function")) return true;
  return from > KERNEL_HEAPS_PER_CLAIM * (to - from + 1);
}

/**
 * The rows of a table, by the best method: this is where a formula, a proved period, a kernel or the search is chosen.
 * It reports progress, and gives the event loop its turn.
 */
export class Source {
  /** Final once the last row is read. */
  method: Method;
  /** The row of the next value. Raise it to skip rows. */
  position: number = 0;
  /** The row of heap `from`. */
  start: number = 0;
  /** One past the last row. */
  end: number = 0;
  /** Set once a period is proved. Later rows come from it. */
  periodic: PeriodicValues | undefined;
  private readonly run: RangeRun;
  private readonly settings: SourceSettings;
  private stream: (Stream & Partial<FormulaStream>) | undefined;
  private watch: PeriodProver | undefined;

  private constructor(run: RangeRun, settings: SourceSettings) {
    this.run = run;
    this.method = methodOfEngine(run);
    this.settings = settings;
  }

  static async open(run: RangeRun, settings: SourceSettings = {}): Promise<Source> {
    const { game, job, from, to } = run;
    requireWalkable(game, to);
    const source = new Source(run, settings);
    try {
      await source.choose();
      source.start = await firstRow(game, job, from);
      source.end = source.start + (await rowCount(game, job, to, from));
      source.position = settings.resume?.position ?? source.start;
      return source;
    } catch (error) {
      source.close();
      throw error;
    }
  }

  /** Lent, like a stream's block. */
  async next(): Promise<Values | undefined> {
    const { job } = this.run;
    while (this.position < this.end && !(this.periodic && this.settings.stopsAtPeriod)) {
      if (job.shouldYield) await job.yield();
      this.stream?.skipTo?.(this.position);
      const start = this.stream?.position ?? this.position;
      const block = this.periodic?.blockAt(start, this.end - start) ?? (await this.stream?.next());
      if (!block) break;
      if (this.watch) {
        await this.watchBlock(block);
        // A period closes the stream, which takes its block back.
        if (this.periodic) continue;
      }
      const end = start + block.length;
      job.report(end, this.end);
      if (end <= this.position) continue;
      const wanted = block.subarray(this.position - start);
      this.position = end;
      return wanted;
    }
    return undefined;
  }

  save(): SourceState {
    const { position, periodic } = this;
    if (periodic) {
      const { head, preperiod, period, saltus } = periodic;
      return { position, periodic: { head, preperiod, period, saltus } };
    }
    return { position, stream: this.stream?.save?.(), watched: this.watch?.save() };
  }

  close(): void {
    this.stream?.close();
    this.watch?.close();
    this.stream = this.watch = undefined;
  }

  private async choose(): Promise<void> {
    const { run } = this;
    const { outcomesOnly = false, resume } = this.settings;
    const { game, engine, misere, job, to } = run;
    if (resume?.periodic && engine === "auto") {
      const { head, preperiod, period, saltus } = resume.periodic;
      return this.usePeriod(new PeriodicValues(head, preperiod, period, saltus));
    }
    if (isKernelSlow(run) && formulaFillsTable(run, outcomesOnly)) {
      this.method = "formula";
      this.stream = await openFormulaStream(run, outcomesOnly);
      return;
    }
    // The outcomes of a splitting game follow from its values, and only the values prove a period.
    const outcomes = misere ? "misere" : outcomesOnly && game.shape?.kind !== "splitting" ? "normal" : undefined;
    try {
      this.stream = await openEngine(game, engine, { to, job, outcomes, resume: resume?.stream });
    } catch (error) {
      const mayNeedNoRoom = isLimit(error) && engine === "auto" && hasPeriodTheorem(game) && to > PERIOD_SEARCH_TO;
      const periodic = mayNeedNoRoom && (await provePeriodic(run, PERIOD_SEARCH_TO).catch(() => undefined));
      job.throwIfCancelled();
      if (periodic) return this.usePeriod(periodic);
      throw error;
    }
    const watched = this.stream.position > 0 ? resume?.watched : new Uint8Array(0);
    this.watch = watched && engine === "auto" ? await PeriodProver.watch(game, job, outcomes !== undefined) : undefined;
    if (watched?.length) await this.watchBlock(watched);
  }

  private async watchBlock(block: Values): Promise<void> {
    const periodic = await this.watch?.feed(block);
    if (periodic) this.usePeriod(periodic);
    else if (this.watch?.hasGivenUp) {
      this.watch.close();
      this.watch = undefined;
    }
  }

  private usePeriod(periodic: PeriodicValues): void {
    this.close();
    this.periodic = periodic;
    this.method = "period";
  }
}

export async function withSource<Result>(
  run: RangeRun,
  settings: SourceSettings,
  work: (source: Source) => Promise<Result>,
): Promise<Result> {
  const source = await Source.open(run, settings);
  try {
    return await work(source);
  } finally {
    source.close();
  }
}
