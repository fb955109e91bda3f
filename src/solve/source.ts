import { boundsOf, cornerOf, firstRow, requireWalkable, rowCount } from "../engines/rows.js";
import type { State, Stream, TableCounts, Values } from "../engines/stream.js";
import type { PeriodProver } from "../theory/period/index.js";
import type { PeriodicValues } from "../theory/periodic-values.js";
import { refuseEndlessPlay } from "./endless.js";
import type { Milestone } from "./milestones.js";
import type { Method } from "./provenance.js";
import type { RangeRun } from "./run.js";
import { firstAnswer, type Strategy } from "./strategy.js";

/** Stored in checkpoints: the stream and what its prover has seen, or the period that has replaced them. */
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

/** Where rows come from: a stream, perhaps with a prover that has seen all its rows so far; or a proved period. */
export type RowSupply =
  | { readonly method: Method; readonly stream: Stream; readonly prover?: PeriodProver; readonly periodic?: undefined }
  | {
      readonly method: "period";
      readonly periodic: PeriodicValues;
      readonly stream?: undefined;
      readonly prover?: undefined;
    };

/**
 * The rows of a table, in lent blocks. It feeds them to the prover, and turns to the period once one is proved. It also
 * reports progress, and gives the event loop its turn.
 */
export class Source {
  /** The row of the next value. */
  private row: number;

  private constructor(
    private readonly run: RangeRun,
    private readonly settings: SourceSettings,
    private supply: RowSupply,
    /** The row of heap `from`. */
    readonly start: number,
    /** One past the last row. */
    readonly end: number,
  ) {
    this.row = settings.resume?.position ?? start;
  }

  /** By the first strategy that answers. */
  static async open(run: RangeRun, plan: Iterable<Strategy<RowSupply>>, settings: SourceSettings): Promise<Source> {
    const { game, job, from } = run;
    requireWalkable(game, boundsOf(run));
    // Such a game is from the catalog, so its play ends, and its formula need not wait for the shape that this reads.
    if (!game.prefersFormula) refuseEndlessPlay(game, cornerOf(game, boundsOf(run)));
    const supply = await firstAnswer(plan);
    try {
      const start = await firstRow(game, job, from);
      return new Source(run, settings, supply, start, start + (await rowCount(game, job, boundsOf(run), from)));
    } catch (error) {
      closeSupply(supply);
      throw error;
    }
  }

  /** Final once the last row is read. */
  get method(): Method {
    return this.supply.method;
  }

  /** Set once a period is proved. Later rows come from it. */
  get periodic(): PeriodicValues | undefined {
    return this.supply.periodic;
  }

  get position(): number {
    return this.row;
  }

  /** The next block will start at `row`, which is not before `position`. */
  skipTo(row: number): void {
    this.row = row;
  }

  async next(): Promise<Values | undefined> {
    const { job } = this.run;
    while (this.row < this.end && !(this.periodic && this.settings.stopsAtPeriod)) {
      if (job.shouldYield) await job.yield();
      const { stream, prover, periodic } = this.supply;
      stream?.skipTo?.(this.row);
      const start = stream?.position ?? this.row;
      const block = periodic ? periodic.blockAt(start, this.end - start) : await stream.next();
      if (!block) break;
      if (prover) {
        this.supply = await watch(this.supply, block);
        // A period closes the stream, which takes its block back.
        if (this.periodic) continue;
      }
      const end = start + block.length;
      job.report(end, this.end);
      if (end <= this.row) continue;
      const wanted = block.subarray(this.row - start);
      this.row = end;
      return wanted;
    }
    return undefined;
  }

  /** The statistics of all the rows, if the stream can count them itself. Then no row is left to read. */
  async count(): Promise<(TableCounts & { readonly milestones?: readonly Milestone[] }) | undefined> {
    const { stream, prover } = this.supply;
    const counts = this.row === this.start && !prover ? await stream?.count?.() : undefined;
    if (counts) this.row = this.end;
    return counts;
  }

  save(): SourceState {
    const { stream, prover, periodic } = this.supply;
    if (!periodic) return { position: this.row, stream: stream.save?.(), watched: prover?.save() };
    const { head, preperiod, period, saltus } = periodic;
    return { position: this.row, periodic: { head, preperiod, period, saltus } };
  }

  close(): void {
    closeSupply(this.supply);
  }

  /** Runs `work`, and then closes. */
  async use<Result>(work: (source: Source) => Promise<Result>): Promise<Result> {
    try {
      return await work(this);
    } finally {
      this.close();
    }
  }
}

export function closeSupply({ stream, prover }: RowSupply): void {
  stream?.close();
  prover?.close();
}

/** Shows rows to the prover, and gives the supply to go on with: a period, or no prover once it has given up. */
export async function watch(supply: RowSupply, rows: Values): Promise<RowSupply> {
  const periodic = await supply.prover?.feed(rows);
  if (periodic) {
    closeSupply(supply);
    return { method: "period", periodic };
  }
  if (!supply.prover?.hasGivenUp) return supply;
  supply.prover.close();
  return { ...supply, prover: undefined };
}
