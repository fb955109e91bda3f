// Builds the partial quotients of a game heap by heap. Most heaps take an element that is already there. For any other,
// candidates are verified and refined in turn until one has no failure, which need never happen.
import type { State } from "../../engines/stream.js";
import { isLimit } from "../../errors.js";
import type { Game } from "../../games/game.js";
import type { Theorem } from "../../games/shapes/periodicity.js";
import { Arena } from "./arena.js";
import type { Budget } from "./budget.js";
import { actionOf, type Candidate, type Heaps, orderOf, sizeOfP, TRIVIAL } from "./candidate.js";
import { HeapMoves, requireHeapGame } from "./heap-moves.js";
import { type Periodicity, provePeriod } from "./periodicity.js";
import { restrictedTo } from "./reduce.js";
import { refine, withNextHeap } from "./refine.js";
import { Verifier } from "./verifier.js";

/** The partial quotient of the heaps that have an action. With a periodicity, it is the whole quotient. */
export interface ProvedQuotient {
  readonly candidate: Candidate;
  readonly periodicity?: Periodicity;
}

/** A candidate that has been verified, for the heaps up to `heap`. Without a failure, it is their quotient. */
export interface Attempt {
  readonly heap: number;
  readonly order: number;
  readonly pSize: number;
  /** The least position about which it is wrong. */
  readonly failure?: readonly number[];
}

export interface BuildRequest {
  readonly to: number;
  readonly budget: Budget;
  readonly theorem: Theorem | undefined;
  /** The largest order of a candidate. */
  readonly mostOrder: number;
  /** No heap is begun once the heaps have this many options in all. */
  readonly mostOptions: number;
  /** What `save` gave in an earlier run. */
  readonly resume?: State;
  onAttempt?(attempt: Attempt): void;
}

/** A game with no quotient in reach passes this order within seconds, as a rule. */
export const DEFAULT_MAX_ORDER: number = 10_000;

/** The limit that ended a run before its last heap. "budget" is the memory, or the effort if that has a bound. */
export type Stop = "order" | "options" | "budget";

/** Stored in checkpoints. Heap n has the action `tables[tableOf[n]]`. */
type SavedCandidate = Omit<Candidate, "actions"> & { tables: Uint32Array[]; tableOf: Uint32Array };

function saveCandidate({ actions, ...rest }: Candidate): SavedCandidate {
  const numbers = new Map([...new Set(actions)].map((table, number) => [table, number]));
  return {
    ...rest,
    tables: [...numbers.keys()],
    tableOf: Uint32Array.from(actions, (table) => numbers.get(table) ?? 0),
  };
}

function loadCandidate({ tables, tableOf, ...rest }: SavedCandidate): Candidate {
  return { ...rest, actions: Array.from(tableOf, (number) => tables[number]) };
}

/** Looking for a period takes time in proportion to the heaps, so it waits until they have grown by this share. */
const GROWTH_BETWEEN_PROOFS = 1 / 16;

/** The caller closes it. */
export class QuotientBuilder {
  stop: Stop | undefined;
  private proved: Candidate & { readonly actions: Uint32Array[] } = { ...TRIVIAL, actions: [] };
  private readonly actionsByElement = new Map<number, Uint32Array>();
  /** A candidate for one more heap, not yet verified. */
  private pending: Candidate | undefined;
  private periodicity: Periodicity | undefined;
  private readonly verifier: Verifier;
  private nextProofAt: number = 0;

  private constructor(
    private readonly request: BuildRequest,
    private readonly moves: HeapMoves,
    private readonly arena: Arena,
  ) {
    this.verifier = new Verifier(arena, moves);
    const { proved, pending } = (request.resume ?? {}) as { proved?: SavedCandidate; pending?: SavedCandidate };
    if (proved) this.accept(loadCandidate(proved));
    this.pending = pending && loadCandidate(pending);
  }

  static async open(game: Game, request: BuildRequest): Promise<QuotientBuilder> {
    requireHeapGame(game);
    const moves = new HeapMoves(game, request.budget);
    return new QuotientBuilder(request, moves, await Arena.open(request.budget));
  }

  /** Tries one heap or one candidate. False once there is no more to do. */
  async step(): Promise<boolean> {
    const { to, budget } = this.request;
    const heap = this.proved.actions.length;
    if (heap >= this.nextProofAt) this.lookForPeriod();
    if (this.periodicity || heap > to) return false;
    budget.job.report(heap, to + 1);
    try {
      await this.moves.listUpTo(heap - 1);
      if (this.moves.countBefore(heap) >= this.request.mostOptions) this.stop = "options";
      else await this.moves.listUpTo(heap).then(() => (this.pending ? this.verify(this.pending) : this.addHeap()));
    } catch (error) {
      if (!isLimit(error)) throw error;
      // With no heap proved there is nothing to report.
      if (heap === 0) throw error;
      this.stop = "budget";
    }
    return !this.stop;
  }

  /** It does not depend on when the period was looked for, nor on how far an earlier run went. */
  async result(budget: Budget): Promise<ProvedQuotient> {
    const { to } = this.request;
    this.lookForPeriod();
    const { proved, periodicity } = this;
    if (periodicity && periodicity.provedAt <= to) {
      return { candidate: { ...proved, actions: proved.actions.slice(0, periodicity.provedAt + 1) }, periodicity };
    }
    return { candidate: proved.actions.length > to + 1 ? await restrictedTo(proved, to, budget) : proved };
  }

  /** Valid also after a step was cancelled. */
  save(): State {
    return { proved: saveCandidate(this.proved), pending: this.pending && saveCandidate(this.pending) };
  }

  close(): void {
    this.arena.close();
  }

  private lookForPeriod(): void {
    const { theorem } = this.request;
    this.periodicity ??= theorem && provePeriod(this.proved, theorem);
    this.nextProofAt = this.proved.actions.length * (1 + GROWTH_BETWEEN_PROOFS);
  }

  private async addHeap(): Promise<void> {
    const { proved, actionsByElement } = this;
    const action = await this.verifier.nextAction(proved, (element) => {
      if (!actionsByElement.has(element)) actionsByElement.set(element, actionOf(proved, element));
      return actionsByElement.get(element) as Uint32Array;
    });
    if (action) proved.actions.push(action);
    else this.pending = await withNextHeap(proved, this.moves, this.arena);
  }

  private async verify(candidate: Candidate): Promise<void> {
    const { mostOrder, onAttempt } = this.request;
    if (orderOf(candidate) > mostOrder) {
      this.stop = "order";
      return;
    }
    const heap = candidate.actions.length - 1;
    const failure: Heaps | undefined = await this.verifier.leastFailure(candidate, heap);
    if (!failure) this.accept(candidate);
    onAttempt?.({ heap, order: orderOf(candidate), pSize: sizeOfP(candidate), ...(failure && { failure }) });
    if (failure) this.pending = await refine(candidate, failure, this.moves, this.arena);
  }

  private accept(candidate: Candidate): void {
    this.proved = { ...candidate, actions: [...candidate.actions] };
    this.pending = undefined;
    this.actionsByElement.clear();
    for (const action of candidate.actions) this.actionsByElement.set(action[0], action);
  }
}
