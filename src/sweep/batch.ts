// The task that turns one piece of a sweep into rows, on whichever thread or machine it has reached. A small subtraction
// game has a fast path, which skips parsing its name and setting up an engine.

import { loadPlanner } from "#planner";
import { readBounds, resolveGame } from "../api/options.js";
import { isPlain, variantOf } from "../engines/play.js";
import { type ErrorCode, messageOf, NimberError } from "../errors.js";
import { subtractionName } from "../games/one-heap/subtraction.js";
import { factsOf } from "../games/shapes/kinds.js";
import type { RowWriter } from "../io/format.js";
import type { Task } from "../runtime/executor.js";
import { Job } from "../runtime/job.js";
import { SMALL_SUBTRACTION_BYTES, SmallSubtraction } from "../theory/period/small-subtraction.js";
import { type Check, checkOf } from "./check.js";
import { Odometer } from "./loops.js";
import { type Plan, readPlan, rowWriter, templateOf } from "./plan.js";
import type { ListedGame, Piece } from "./sources.js";
import { Stencil } from "./stencil.js";
import { GAME_TASKS } from "./tasks.js";
import type { Template } from "./template.js";

/** It stops after `limitMs`, at the end of a game, so that the rest of its piece can be shared out. */
export type Batch = { readonly plan: Plan; readonly piece: Piece; readonly limitMs: number };

/** How many games ran, how many have an error, and how many fail `check`; without that, have no proof or a mismatch. */
export type RowCounts = { games: number; failed: number; negative: number };

export type BatchResult = RowCounts & {
  text: string;
  /** How many of the piece's steps the text covers. */
  steps: number;
  milliseconds: number;
  /** A fault of the sweep itself, such as a condition that divides by zero. An Error would not survive the way back. */
  fault?: { readonly code: ErrorCode; readonly message: string };
};

/** The most steps of one batch. */
export const MOST_STEPS: number = 32_768;
/** Reading the clock after each of the smallest games would slow them. */
const STEPS_PER_CLOCK_CHECK = 16;

class BatchRun {
  readonly done: BatchResult = { text: "", steps: 0, milliseconds: 0, games: 0, failed: 0, negative: 0 };
  private readonly plan: Plan;
  private readonly writer: RowWriter;
  private readonly stencil: Stencil;
  private readonly check: Check | undefined;
  private readonly deadline: number;

  constructor(
    { plan, limitMs }: Batch,
    private readonly job: Job,
    parameters: readonly string[],
    private readonly small: SmallSubtraction | undefined,
  ) {
    this.plan = plan;
    this.writer = rowWriter(plan, parameters);
    this.stencil = new Stencil(this.writer, parameters.length);
    this.check = checkOf(plan, parameters);
    this.deadline = performance.now() + limitMs;
  }

  private async isOutOfTime(): Promise<boolean> {
    await this.job.yield();
    return performance.now() > this.deadline;
  }

  async runList(games: readonly ListedGame[]): Promise<void> {
    for (const game of games) {
      await this.addGame([], typeof game === "string" ? game : (game.name ?? ""), () => game);
      this.done.steps++;
      if (await this.isOutOfTime()) return;
    }
  }

  async runLoops(template: Template, place: readonly number[], steps: number): Promise<void> {
    const { done } = this;
    const odometer = new Odometer(template.loops, place);
    const { values } = odometer;
    for (; ; odometer.advance(1)) {
      let shouldCheckClock =
        done.steps % STEPS_PER_CLOCK_CHECK === 0 && (this.job.shouldYield || performance.now() > this.deadline);
      if (odometer.hasValues && template.admits(values) && !this.addSmall(values, template.subtractionSet(values))) {
        await this.addGame(values, template.text, () => template.fill(values));
        shouldCheckClock = true;
      }
      if (++done.steps === steps || (shouldCheckClock && (await this.isOutOfTime()))) return;
    }
  }

  addText(row: string): void {
    this.done.text += this.stencil.take() + row;
  }

  private addResult(values: readonly number[], name: string, result: unknown): void {
    this.done.games++;
    if (this.check?.(values, result)) return;
    this.addText(this.writer.result(values, name, result));
    if (this.check || GAME_TASKS[this.plan.task].isNo(result)) this.done.negative++;
  }

  /** The fast path. False if the game is not a small subtraction game, and so needs `addGame`. */
  private addSmall(values: readonly number[], moves: readonly number[] | undefined, name?: string): boolean {
    const { to, of, misere } = this.plan;
    const result = moves && this.small?.period(moves, to as number, misere || of === "outcome", misere);
    if (!moves || !result) return false;
    if (name === undefined && !this.check && result.proved && this.stencil.add(values, moves, result))
      this.done.games++;
    else this.addResult(values, name ?? subtractionName(moves), result);
    return true;
  }

  /** An error row names the game as far as it is known: by `firstName`, by the filled template, or by its parsed name. */
  private async addGame(values: readonly number[], firstName: string, getGame: () => ListedGame): Promise<void> {
    const { task, to, of, engine, misere } = this.plan;
    let name = firstName;
    try {
      const input = getGame();
      if (typeof input === "string") name = input;
      else if ("unreadable" in input) throw new NimberError("BAD_FILE", input.unreadable);
      const game = resolveGame(input);
      const isOwnGame = typeof input !== "string";
      name = game.name;
      // A rule has its shape only once the planner is there.
      await loadPlanner();
      const { takes } = factsOf(game);
      if (takes && !isOwnGame && !game.caveat && this.addSmall(values, takes(), name)) return;
      const run = { game, isOwnGame, engine, misere, ...variantOf(this.plan), job: this.job };
      this.addResult(values, name, await GAME_TASKS[task].run({ ...run, from: 0, ...readBounds(game, to) }, of));
    } catch (error) {
      this.job.throwIfCancelled();
      this.addText(this.writer.failure(values, name, messageOf(error)));
      this.done.games++;
      this.done.failed++;
    }
  }
}

async function runBatch(batch: Batch, signal?: AbortSignal): Promise<BatchResult> {
  const { plan, piece } = batch;
  const started = performance.now();
  const template = templateOf(plan);
  const job = new Job({ threads: 1, memory: plan.memory, signal });
  const hasFastPath =
    plan.task === "period" && isPlain(plan) && plan.engine !== "reference" && plan.memory >= SMALL_SUBTRACTION_BYTES;
  const small = hasFastPath ? await SmallSubtraction.open() : undefined;
  const run = new BatchRun(batch, job, template?.parameters ?? [], small);
  try {
    if (piece.games) await run.runList(piece.games);
    else if (template) await run.runLoops(template, piece.place, piece.steps);
  } catch (error) {
    if (!(error instanceof NimberError) || error.code === "ABORTED") throw error;
    run.done.fault = { code: error.code, message: error.message };
  } finally {
    small?.close();
  }
  run.addText("");
  return { ...run.done, milliseconds: performance.now() - started };
}

/** Reads the plan as it would a user's options, and admits games by name only. */
function readBatch({ plan, piece, limitMs }: Batch): Batch {
  const isSound = piece.games
    ? piece.games.length === piece.steps && piece.games.every((game) => typeof game === "string")
    : typeof plan.template === "string" && piece.place.every(Number.isSafeInteger);
  if (!isSound || !Number.isInteger(piece.steps) || piece.steps < 1 || piece.steps > MOST_STEPS) {
    throw new Error("the job is not a piece of a sweep");
  }
  return { plan: readPlan(plan.template, plan, plan.format), piece, limitMs: Number(limitMs) };
}

export const sweepTask: Task<Batch, BatchResult> = { name: "sweep", readBatch, run: runBatch };
