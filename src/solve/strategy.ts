// What the planner deals in: the questions that a call can ask, and the strategies that are offered for them.
import type { ColdBatches, Estimate, Stream, StreamRequest } from "../engines/stream.js";
import { isLimit } from "../errors.js";
import type { BigPosition, Option, Outcome } from "../games/game.js";
import type { Method } from "./provenance.js";
import type { RangeRun, Run } from "./run.js";
import type { RowSupply, SourceSettings } from "./source.js";

/**
 * When a strategy has its turn. A "usual" one comes first. If that is refused as too large, the other usual ones would
 * only be slower, so they are passed over for a "fallback", which is as good an answer but may not find one, and then a
 * "last resort", which gives less: a conjecture, or an outcome without its value.
 */
export const TIERS: readonly ["usual", "fallback", "last resort"] = ["usual", "fallback", "last resort"];

export interface Strategy<Answer> {
  /** Its provenance. A table may turn to "period" on the way, so an answer has the last word. */
  readonly method: Method;
  /** An order of magnitude, in steps: what a kernel spends on one row. 0 for an answer that needs no table. */
  readonly cost: number;
  /** "usual", unless it says otherwise. */
  readonly tier?: (typeof TIERS)[number];
  /** All the work is in here, so offering a strategy is free. Undefined means that it has nothing to say after all. */
  open(): Promise<Answer | undefined>;
  /** For `explain`, where the engine has a cost model. */
  estimate?(): Promise<Estimate | undefined>;
  /** It finds cold positions by the plan for rows. */
  readonly readsRows?: boolean;
}

/** `value` is null where only the outcome is known, as it always is in misere play or with a block. */
export interface Claim {
  readonly value: bigint | null;
  readonly outcome: Outcome;
}

/** `method` is final once the batches have ended. */
export interface ColdSource {
  readonly method: Method;
  readonly batches: ColdBatches;
}

export interface PositionsQuestion {
  readonly positions: readonly BigPosition[];
  /** Whether their moves will be asked for, and so the values of their options. */
  readonly moves: boolean;
  /** The user's bound on heaps to compute. */
  readonly to: number | undefined;
  /** Whether a formula will answer if computing fails, which should then fail soon rather than work for long. */
  hasLastResort(): boolean;
}

/** Answers for the positions of a PositionsQuestion. */
export interface PositionSolver {
  readonly method: Method;
  /** It may not hold at a position, so a result names it only once it has said something. */
  readonly isPartial?: boolean;
  /** With `outcomeOnly`, no work is spent on the value. */
  evaluate(position: BigPosition, outcomeOnly: boolean): Promise<Claim | undefined>;
  /** The options of value `target`, which is 0 in misere play. One may come twice. Returns whether it gave them all. */
  movesTo?(position: BigPosition, target: bigint): AsyncGenerator<Option<BigPosition>, boolean>;
  close?(): void;
}

/** Answers at once, where it can: for a prepared solver, whose caller cannot wait. */
export interface Oracle {
  claim(position: BigPosition): Claim | undefined;
  /** A null among them is no option, and is skipped. */
  coldOptions(position: BigPosition): Iterable<Option<BigPosition> | null> | undefined;
}

/** One position of a sum. */
export interface Part {
  readonly run: Run;
  readonly position: BigPosition;
}

export interface SumMove {
  readonly component: number;
  readonly option: Option<BigPosition>;
  /** The move is the pass, and so `option` is the first part as it stands. */
  readonly pass?: true;
}

/** Judges a sum as a whole, where the values of its parts do not decide it. */
export interface SumSolver {
  /** The sum as it stands, or after one move. */
  evaluate(outcomeOnly: boolean, move?: SumMove): Promise<Claim | undefined>;
  /** The options of one part that leave the sum cold. */
  winningMovesIn(component: number): AsyncGenerator<Option<BigPosition>, void>;
  close?(): void;
}

/** Each question: what is asked, and what a strategy gives for it. */
export interface Questions {
  /** The rows of a table. */
  rows: [asked: [run: RangeRun, settings: SourceSettings], answer: RowSupply];
  /** One heap's values from 0, as often as a search for their period wants to read them. */
  streams: [asked: [run: RangeRun, outcomesOnly: boolean], answer: (request: StreamRequest) => Promise<Stream>];
  cold: [asked: [run: RangeRun], answer: ColdSource];
  positions: [asked: [run: Run, question: PositionsQuestion], answer: PositionSolver];
  /** The positions outside a prepared table. */
  oracle: [asked: [run: RangeRun], answer: Oracle];
  /** `to` is the user's bound on heaps to compute. */
  wholeSum: [asked: [parts: readonly Part[], to?: number], answer: SumSolver];
}

export type Asked<Question extends keyof Questions> = Questions[Question][0];
export type StrategyFor<Question extends keyof Questions> = Strategy<Questions[Question][1]>;

export type Planner = <Question extends "rows" | "cold">(
  question: Question,
  ...asked: Asked<Question>
) => Iterable<StrategyFor<Question>>;

/** One way to solve games. For each question that it knows, it offers the strategies that fit the game, if any. */
export type Approach = {
  readonly [Question in keyof Questions]?: (...asked: Asked<Question>) => StrategyFor<Question>[];
};

/** Goes through a plan by the rule of TIERS, and keeps the first refusal, which is the one to report. */
export class Attempts<Answer> {
  private refusal: unknown;

  constructor(private readonly plan: Iterable<Strategy<Answer>>) {}

  *[Symbol.iterator](): Generator<Strategy<Answer>> {
    for (const strategy of this.plan) if (!this.refusal || (strategy.tier ?? "usual") !== "usual") yield strategy;
  }

  /** Takes note of a LIMIT, and throws any other error. */
  failed(error: unknown): void {
    if (!isLimit(error)) throw error;
    this.refusal ??= error;
  }

  /** What to throw when none has answered. */
  get failure(): unknown {
    return this.refusal ?? new Error("no strategy was offered for this question");
  }
}

/** The first answer that a plan gives. `ask` may go on to put a further question to what a strategy opens. */
export async function firstAnswer<Answer, Result = Answer>(
  plan: Iterable<Strategy<Answer>>,
  ask: (strategy: Strategy<Answer>) => Promise<Result | undefined> = (strategy) =>
    strategy.open() as Promise<Result | undefined>,
): Promise<Result> {
  const attempts = new Attempts(plan);
  for (const strategy of attempts) {
    try {
      const result = await ask(strategy);
      if (result !== undefined) return result;
    } catch (error) {
      attempts.failed(error);
    }
  }
  throw attempts.failure;
}
