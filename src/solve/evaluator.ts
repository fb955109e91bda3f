import { hasValues, isPlain } from "../engines/play.js";
import { type BigPosition, type Option, tableHeaps } from "../games/game.js";
import { parseGame } from "../games/spec.js";
import { claimOf } from "./formulas.js";
import { planOnDemand } from "./planner.js";
import type { Method } from "./provenance.js";
import type { Run } from "./run.js";
import {
  Attempts,
  type Claim,
  firstAnswer,
  type PositionSolver,
  type PositionsQuestion,
  type StrategyFor,
} from "./strategy.js";

/** With more heaps, a search that knows their order not to matter visits far less than a table does. */
export const MOST_FITTED_HEAPS: number = 6;

/**
 * A catalog game on any number of heaps has a kernel only for the heaps of its tables. Where its formula is of no use,
 * this is the same game with tables that hold the positions.
 */
function withTablesFor(run: Run, positions: readonly BigPosition[]): Run {
  const { game } = run;
  const count = positions[0].length;
  if (isPlain(run) || run.isOwnGame || game.heaps !== "any" || count === tableHeaps(game)) return run;
  if (count < 1 || count > MOST_FITTED_HEAPS || !game.shape) return run;
  const bare = game.name.replace(/[:,]heaps=\d+$/, "");
  return { ...run, game: parseGame(`${bare}${bare.includes(":") ? "," : ":"}heaps=${count}`) };
}

/** Answers for some positions of one game, each by the first strategy of one plan that can. */
export class Evaluator {
  /** Every method that an answer has rested on. */
  readonly methods = new Set<Method>();
  private readonly plan: Iterable<StrategyFor<"positions">>;
  private readonly opened = new Map<StrategyFor<"positions">, Promise<PositionSolver | undefined>>();

  constructor(
    private readonly run: Run,
    question: Omit<PositionsQuestion, "hasLastResort">,
  ) {
    const hasLastResort = (): boolean =>
      run.engine === "auto" && question.positions.every((position) => claimOf(run, position));
    this.plan = planOnDemand("positions", withTablesFor(run, question.positions), { hasLastResort, ...question });
  }

  /** With `outcomeOnly`, no work is spent on the value. */
  evaluate(position: BigPosition, outcomeOnly: boolean): Promise<Claim> {
    return firstAnswer(this.plan, async (strategy) => {
      const solver = await this.open(strategy);
      const claim = await solver?.evaluate(position, outcomeOnly || !hasValues(this.run));
      if (solver && claim) this.methods.add(solver.method);
      return claim;
    });
  }

  /** Every move to an option of value `target`; in misere play the target is 0. An option may come twice. */
  async *movesTo(position: BigPosition, target: bigint): AsyncGenerator<Option<BigPosition>> {
    const attempts = new Attempts(this.plan);
    for (const strategy of attempts) {
      try {
        const solver = await this.open(strategy);
        if (!solver?.movesTo) continue;
        if (!solver.isPartial) this.methods.add(solver.method);
        const options = solver.movesTo(position, target);
        for (let next = await options.next(); next.value !== false; next = await options.next()) {
          this.methods.add(solver.method);
          if (next.done) return;
          yield next.value;
        }
      } catch (error) {
        attempts.failed(error);
      }
    }
    throw attempts.failure;
  }

  async close(): Promise<void> {
    for (const solver of this.opened.values()) (await solver.catch(() => undefined))?.close?.();
  }

  /** Each strategy is opened once, for all the positions. */
  private open(strategy: StrategyFor<"positions">): Promise<PositionSolver | undefined> {
    const solver = this.opened.get(strategy) ?? strategy.open();
    this.opened.set(strategy, solver);
    return solver;
  }
}
