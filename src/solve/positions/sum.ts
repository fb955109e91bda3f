import { type Count, type GameInput, type RunOptions, readCount, startRun } from "../../api/options.js";
import { isLimit, NimberError } from "../../errors.js";
import { type BigPosition, type Game, type Option, outcomeOfValue, partsOf } from "../../games/game.js";
import type { Claim } from "../formulas.js";
import { doubtsAbout, type Method, withNotes } from "../provenance.js";
import type { Run } from "../run.js";
import { type Component, readPosition, safePosition, spellPosition, toBig } from "./components.js";
import { Evaluator } from "./evaluator.js";
import { listOptions } from "./table-solver.js";

export interface PositionOptions extends RunOptions {
  /** For a game on one heap: compute no heap above this, and look that far for a period in its place. */
  readonly to?: Count;
}

interface Part {
  readonly run: Run;
  readonly position: BigPosition;
}

export interface SumMove {
  readonly component: number;
  readonly option: Option<BigPosition>;
}

type Options = AsyncGenerator<Option<BigPosition>, void>;

/** Positions played side by side. Normal play adds their values; misere play has to search them as one. */
export class Sum {
  readonly parts: readonly Part[];
  /** Why some winning moves may be missing, if they may. */
  gap: NimberError | undefined;
  private readonly evaluators = new Map<Run, Evaluator>();
  private claims: Claim[] = [];

  constructor(components: readonly Component[], options: PositionOptions, moves: boolean) {
    if (components.length === 0) throw new NimberError("BAD_POSITION", "a sum needs at least one position");
    const runs = new Map<GameInput, Run>();
    this.parts = components.map((component) => {
      if (component?.game === undefined)
        throw new NimberError("BAD_POSITION", "each part of a sum is { game, position }");
      const { game, position } = component;
      const run = runs.get(game) ?? startRun(game, options);
      runs.set(game, run);
      return { run, position: readPosition(run.game, position) };
    });
    const to = options.to === undefined ? undefined : readCount(options.to, "--to");
    for (const run of runs.values()) {
      const positions = this.parts.filter((part) => part.run === run).map(({ position }) => position);
      this.evaluators.set(run, new Evaluator(run, { positions, moves, to }));
    }
  }

  /** The methods used, joined by "+", and the doubts that come with them. */
  provenance(): { method: string; notes?: readonly string[] } {
    const evaluators = [...this.evaluators.values()];
    const methods: Method[] = this.isOnePosition ? ["search"] : evaluators.flatMap(({ methods }) => [...methods]);
    const doubts = this.parts.flatMap(({ run }) => doubtsAbout(run.game, "search"));
    const gaps = this.gap ? [`Other winning moves may exist: ${this.gap.message}.`] : [];
    return {
      method: [...new Set(methods)].join("+"),
      ...withNotes([...doubts, ...evaluators.flatMap(({ notes }) => notes), ...gaps]),
    };
  }

  async evaluate(outcomeOnly: boolean): Promise<Claim> {
    if (this.isOnePosition) return { value: null, outcome: await this.withMisereSearch((outcomeOf) => outcomeOf()) };
    this.claims = [];
    for (const { run, position } of this.parts) {
      this.claims.push(await this.evaluatorOf(run).evaluate(position, outcomeOnly && this.parts.length === 1));
    }
    const unknown = this.parts.filter((_, index) => this.claims[index].value === null);
    const total = this.claims.reduce((sum, { value }) => sum ^ (value ?? 0n), 0n);
    if (unknown.length === 0) return { value: total, outcome: outcomeOfValue(total) };
    if (this.parts.length === 1) return this.claims[0];
    if (unknown.length === 1 && total === 0n) return { value: null, outcome: "N" };
    throw this.onlyOutcomeKnown(unknown[0]);
  }

  /** After `evaluate` has found the outcome N. `take` returns false when it has had enough. */
  async findMoves(take: (move: SumMove) => boolean): Promise<void> {
    if (this.isOnePosition) return this.findMisereMoves(take);
    const hasFound = await this.takeInTurn((component) => this.movesWithinReach(component), take);
    if (this.gap && !hasFound) throw this.gap;
  }

  async close(): Promise<void> {
    for (const evaluator of this.evaluators.values()) await evaluator.close();
  }

  private get isOnePosition(): boolean {
    return this.parts[0].run.misere && this.parts.length > 1;
  }

  private evaluatorOf(run: Run): Evaluator {
    return this.evaluators.get(run) as Evaluator;
  }

  private onlyOutcomeKnown({ run, position }: Part): NimberError {
    const cause = `only the outcome of ${run.game.name} at ${spellPosition(position)} is known`;
    return new NimberError("LIMIT", `${cause}, and this sum needs its value; --engine wasm tries harder`);
  }

  private valueOfOthers(component: number): bigint {
    return this.claims.reduce((total, { value }, index) => {
      if (index === component) return total;
      if (value === null) throw this.onlyOutcomeKnown(this.parts[index]);
      return total ^ value;
    }, 0n);
  }

  /** `outcomeOf` judges the sum, with one component replaced by an option if it is given them. */
  private async withMisereSearch<Result>(
    work: (outcomeOf: (component?: number, option?: Option) => Promise<"P" | "N">) => Promise<Result>,
  ): Promise<Result> {
    const pieces = this.parts.map(({ run, position }) => ({
      game: run.game,
      position: safePosition(run.game, position),
    }));
    const piecesOf = (game: Game, option: Option): typeof pieces =>
      partsOf(option).map((position) => ({ game, position }));
    const { openMisereSearch } = await import("../../engines/graph/index.js");
    const search = await openMisereSearch(this.parts[0].run.job);
    try {
      return await work((component = 0, option = pieces[component].position) =>
        search.outcome(pieces.toSpliced(component, 1, ...piecesOf(pieces[component].game, option))),
      );
    } finally {
      search.close();
    }
  }

  private async findMisereMoves(take: (move: SumMove) => boolean): Promise<void> {
    const { parts } = this;
    await this.withMisereSearch((outcomeOf) =>
      this.takeInTurn(async function* (component) {
        for await (const option of listOptions(parts[component].run, parts[component].position)) {
          if ((await outcomeOf(component, option)) === "P") yield toBig(option);
        }
      }, take),
    );
  }

  private async *movesWithinReach(component: number): Options {
    const { run, position } = this.parts[component];
    try {
      yield* this.evaluatorOf(run).movesTo(position, this.valueOfOthers(component));
    } catch (error) {
      if (!isLimit(error)) throw error;
      this.gap ??= error;
    }
  }

  /** A move from each component in turn, so that one with endless moves hides no other. Returns whether there was any. */
  private async takeInTurn(
    movesIn: (component: number) => Options,
    take: (move: SumMove) => boolean,
  ): Promise<boolean> {
    const { job } = this.parts[0].run;
    const open = new Map(this.parts.map((_, component) => [component, movesIn(component)]));
    let hasFound = false;
    while (open.size > 0) {
      for (const [component, options] of open) {
        if (job.shouldYield) await job.yield();
        const next = await options.next();
        hasFound ||= !next.done;
        if (next.done) open.delete(component);
        else if (!take({ component, option: next.value })) return true;
      }
    }
    return hasFound;
  }
}
