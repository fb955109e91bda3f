// Computes a game's table in order to feed it to a prover, and shares out the memory between the two.
import { addsUp, describeVariant, hasValues, isPlain, splitFault, type Variant } from "../../engines/play.js";
import type { State, Stream, StreamRequest, Values } from "../../engines/stream.js";
import { isLimit, NimberError } from "../../errors.js";
import { type Game, tableHeaps } from "../../games/game.js";
import { factsOf } from "../../games/shapes/kinds.js";
import type { Likeness, Theorem } from "../../games/shapes/periodicity.js";
import type { Job } from "../../runtime/job.js";
import { PeriodProver, type ProverState } from "./prover.js";
import type { PeriodResult } from "./result.js";
import { StreamReader, type StreamReaderState } from "./stream-reader.js";
import { COPY_SHARE } from "./tuning.js";

export interface PeriodRequest extends Variant {
  /** A period is proved exactly when its theorem needs no heap past this one. Infinity searches until one is. */
  readonly to: number;
  readonly job: Job;
  readonly of: "value" | "outcome";
  /** Misere play, like a block, has outcomes only, whatever `of` says. */
  readonly misere?: boolean;
  /** It is asked for a few percent more than `to`, and past memory for several streams in turn. */
  open(request: StreamRequest): Promise<Stream>;
  readonly resume?: State;
  /** The search reads no heap past this one, even if a period that `to` would prove then goes unseen. */
  readonly readsTo?: number;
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
  /** Without a proof: no period that the theorem speaks of has a preperiod + period of this or less. */
  readonly excludedTo?: number;
}

/** Stored in checkpoints. `main` is the stream that feeds the prover. */
export type SavedSearch = Omit<ProverState, "comparison"> & {
  readonly reader: Pick<ProverState, "comparison"> & { readonly main?: StreamReaderState };
};

/** A comparison past the copy computes the table twice at once. */
const COMPARISON_SHARE = 1 / 2;

function refuseUnanswerable(game: Game, theorem: Theorem | undefined, request: PeriodRequest): void {
  const { to, misere } = request;
  const refusal = (cause: string): NimberError => new NimberError("UNSUPPORTED", cause);
  if (tableHeaps(game) !== 1) throw refusal(`a period is for games on one heap, and ${game.name} has several`);
  if (game.valid) throw refusal(`a period needs a value at every heap, and ${game.name} rules some heaps out`);
  if (misere && isPlain(request) && factsOf(game).splits) {
    throw refusal(
      `${game.name} splits heaps, and in misere play the outcomes of the parts do not decide that of a sum; \`quotient\` proves such a period`,
    );
  }
  if (!addsUp(request) && factsOf(game).splits) throw splitFault(game, request);
  if (!theorem && !Number.isFinite(to)) {
    throw refusal(
      `no theorem can prove a period of ${game.name}${describeVariant(request)}; give --to N to look for an apparent one`,
    );
  }
}

/** What an apparent period is looked for in, if one is. */
export function apparentLikeness(theorem: Theorem | undefined, of: PeriodRequest["of"]): Likeness | undefined {
  // A repeated state is proved about as soon as it shows.
  if (theorem && theorem.name !== "Guy-Smith") return undefined;
  if (of === "outcome") return of;
  // Of the splitting games, only those that can split in three are known for a saltus.
  return theorem?.starts === 2 ? "value" : "value-and-saltus";
}

/** The streams of one search: the main one, which feeds the prover, or else the two of a comparison. */
class TableStreams {
  private main: StreamReader | undefined;

  constructor(
    private readonly request: PeriodRequest,
    private readonly theorem: Theorem | undefined,
    /** Where the main stream is while it is closed. */
    private savedMain: StreamReaderState | undefined,
  ) {}

  /** The heap that the next block starts with. */
  get position(): number {
    return (this.main ?? this.savedMain)?.position ?? 0;
  }

  /** Lent, like a stream's block. It is empty while a stream that could not be saved catches up. */
  async next(lastHeap: number): Promise<Values> {
    // With no theorem the table is read to its end, so it is refused now if its comparison would be refused then.
    const share = this.theorem ? 1 - COPY_SHARE : COMPARISON_SHARE;
    this.main ??= new StreamReader(await this.open(lastHeap, this.savedMain?.stream, share), 0, this.savedMain);
    await this.main.refill();
    return this.main.take(this.main.unread.length);
  }

  /** The main stream gives up its memory, until `next` opens it again. */
  openForComparison(to: number, resume: State | undefined): Promise<Stream> {
    this.savedMain = this.save();
    this.close();
    return this.open(to, resume, COMPARISON_SHARE);
  }

  save(): StreamReaderState | undefined {
    return this.main?.save() ?? this.savedMain;
  }

  close(): void {
    this.main?.close();
    this.main = undefined;
  }

  private async open(to: number, resume: State | undefined, share: number): Promise<Stream> {
    const { job, of, misere, open } = this.request;
    const readsOutcomes = this.theorem?.readsOutcomes ?? of === "outcome";
    const outcomes = readsOutcomes ? (misere ? "misere" : "normal") : undefined;
    const part = job.with({ memory: share * job.memory, onProgress: undefined });
    try {
      return await open({ to, outcomes, resume, job: part });
    } catch (error) {
      // A proof may come long before `to`, so a table that would not fit is no reason to refuse it.
      if (!(this.theorem && isLimit(error))) throw error;
      return open({ to: Number.POSITIVE_INFINITY, outcomes, resume, job: part });
    }
  }
}

/** The least period and preperiod of a one-heap game's values or outcomes, as soon as a theorem proves them. */
export async function findPeriod(game: Game, asked: PeriodRequest): Promise<PeriodFinding> {
  const request: PeriodRequest = hasValues(asked) ? asked : { ...asked, of: "outcome" };
  const { to, job, of, onEdge, readsTo = Number.POSITIVE_INFINITY } = request;
  const theorem = isPlain(request) ? factsOf(game).theorem?.(of === "outcome") : undefined;
  refuseUnanswerable(game, theorem, request);

  const saved = request.resume as SavedSearch | undefined;
  const streams = new TableStreams(request, theorem, saved?.reader.main);
  const save = (): SavedSearch => {
    const { comparison, ...searches } = prover.saveSearch();
    return { reader: { main: streams.save(), comparison }, ...searches };
  };
  const afterStep = async (done: number, total: number): Promise<void> => {
    job.report(Math.min(done, total), total);
    await onEdge?.(save, false);
    if (job.shouldYield) await job.yield();
  };
  const prover: PeriodProver = await PeriodProver.open(
    {
      theorem,
      to,
      apparent: apparentLikeness(theorem, of),
      // A resumed search does not see the start of the table.
      copyBytes: streams.position > 0 ? 0 : COPY_SHARE * job.memory,
      recompute: (last, resume) => streams.openForComparison(last, resume),
      afterStep,
    },
    saved && { ...saved, comparison: saved.reader.comparison },
  );

  try {
    const { lastHeap } = prover;
    await prover.checkCandidates();
    while (prover.needsMore && streams.position <= readsTo) {
      await prover.add(await streams.next(lastHeap));
      await afterStep(streams.position, to + 1);
    }
    const result = await prover.result(of === "outcome");
    await onEdge?.(save, true);
    if (!result.proved) return { result, excludedTo: theorem && prover.excludedTo };
    return {
      result,
      get table() {
        return prover.headOf(result);
      },
    };
  } catch (error) {
    if (error instanceof NimberError && error.code === "ABORTED") await onEdge?.(save, true);
    throw error;
  } finally {
    streams.close();
    prover.close();
  }
}
