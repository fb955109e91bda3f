import { isLimit } from "../../errors.js";
import { type BigPosition, type Option, outcomeOfValue, partsOf, tableHeaps } from "../../games/game.js";
import { oneHeapShapeOf, shapeSplits } from "../engines.js";
import { type Claim, claimOf, formulaOf, trustsFormula } from "../formulas.js";
import { doubtsAbout, type Method } from "../provenance.js";
import type { Run } from "../run.js";
import { isSafe, toBig } from "./components.js";
import { openOneHeapSolver } from "./one-heap-solver.js";
import { openSearchSolver } from "./search-solver.js";
import type { Needs, PositionSolver } from "./solver.js";
import { listOptions, openTableSolver } from "./table-solver.js";

function openSolver(run: Run, needs: Needs): Promise<PositionSolver> | PositionSolver {
  const { game, misere } = run;
  const fitsShape = game.shape && needs.positions.every((position) => position.length === tableHeaps(game));
  const prefersSearch = game.shape?.kind === "sieve" && game.shape.prefersSearch;
  if (!fitsShape || prefersSearch || (misere && shapeSplits(game))) return openSearchSolver(run, needs);
  const shape = oneHeapShapeOf(game);
  return shape ? openOneHeapSolver(run, shape, needs) : openTableSolver(run, needs);
}

/**
 * Answers for some positions of one game. A proved or checked formula goes first; what it leaves open is computed; and
 * where that is out of reach, an outcome or a conjecture stands in. It records every method that it used.
 */
export class Evaluator {
  readonly methods = new Set<Method>();
  private readonly run: Run;
  private readonly needs: Omit<Needs, "hasFallback">;
  private solver: Promise<PositionSolver> | undefined;

  constructor(run: Run, needs: Omit<Needs, "hasFallback">) {
    this.run = run;
    this.needs = needs;
  }

  get notes(): string[] {
    return [...this.methods].flatMap((method) => doubtsAbout(this.run.game, method));
  }

  /** With `outcomeOnly`, no work is spent on the value. */
  async evaluate(position: BigPosition, outcomeOnly: boolean): Promise<Claim> {
    const { misere } = this.run;
    const claim = this.claim(position);
    const isEnough = claim && (claim.value !== null || outcomeOnly || misere);
    if (isEnough && trustsFormula(this.run)) return this.byFormula(claim);
    try {
      return await this.compute(position, outcomeOnly || misere);
    } catch (error) {
      if (!isLimit(error)) throw error;
      if (claim) return this.byFormula(claim);
      // The search for an outcome has cut-offs, and may get through where that for the value did not.
      if (outcomeOnly || misere || this.run.game.shape || !isSafe(position)) throw error;
      return this.compute(position, true);
    }
  }

  /** Every move to an option of value `target`; in misere play the target is 0. An option may come twice. */
  async *movesTo(position: BigPosition, target: bigint): AsyncGenerator<Option<BigPosition>> {
    const isTrusted = trustsFormula(this.run);
    if (!isTrusted || !(yield* this.movesByFormula(position, target))) {
      try {
        const solver = await this.openSolver();
        this.methods.add(solver.method);
        yield* solver.movesTo(position, target);
      } catch (error) {
        const mayGuess = isLimit(error) && !isTrusted && this.run.engine === "auto";
        if (!mayGuess || !(yield* this.movesByFormula(position, target))) throw error;
      }
    }
  }

  async close(): Promise<void> {
    (await this.solver?.catch(() => undefined))?.close();
  }

  private claim(position: BigPosition): Claim | undefined {
    const { game, engine, misere } = this.run;
    return engine === "auto" ? claimOf(game, misere, position) : undefined;
  }

  private byFormula(claim: Claim): Claim {
    this.methods.add("formula");
    return claim;
  }

  private openSolver(): Promise<PositionSolver> {
    const hasFallback = this.needs.positions.every((position) => this.claim(position));
    this.solver ??= Promise.resolve(openSolver(this.run, { ...this.needs, hasFallback }));
    return this.solver;
  }

  private async compute(position: BigPosition, outcomeOnly: boolean): Promise<Claim> {
    const solver = await this.openSolver();
    const value = outcomeOnly ? ((await solver.isCold(position)) ? 0n : null) : await solver.value(position);
    this.methods.add(solver.method);
    return { value: this.run.misere ? null : value, outcome: outcomeOfValue(value ?? 1) };
  }

  /** What the formula says of an option, as a value; 1 for any outcome N in a search for cold options. */
  private claimedValue(option: Option<BigPosition>, target: bigint): bigint | undefined {
    const claims = partsOf(option).map((part) => this.claim(part));
    if (claims.length === 1 && claims[0] && target === 0n) return claims[0].outcome === "P" ? 0n : 1n;
    let total = 0n;
    for (const claim of claims) {
      if (!claim || claim.value === null) return undefined;
      total ^= claim.value;
    }
    return this.run.misere ? undefined : total;
  }

  /** Returns false if the formula could not judge every option. */
  private async *movesByFormula(position: BigPosition, target: bigint): AsyncGenerator<Option<BigPosition>, boolean> {
    const { game, misere } = this.run;
    const winning = target === 0n ? formulaOf(game, misere)?.winningMoves?.(position) : undefined;
    const listed = winning ?? (misere ? undefined : game.formula?.movesTo?.(position, target));
    if (listed) {
      this.methods.add("formula");
      yield* listed;
      return true;
    }
    if (!this.claim(position)) return false;
    for await (const small of listOptions(this.run, position)) {
      const option = toBig(small);
      const value = this.claimedValue(option, target);
      if (value === undefined) return false;
      if (value !== target) continue;
      this.methods.add("formula");
      yield option;
    }
    return true;
  }
}
