// What a game's formula says, and how far it is trusted.
import { RowCursor } from "../engines/rows.js";
import { type BigPosition, type Game, type OutcomeFormula, outcomeOfValue } from "../games/game.js";
import type { RangeRun, Run } from "./run.js";
import type { Claim } from "./strategy.js";

export function formulaOf(game: Game, misere: boolean): OutcomeFormula | undefined {
  return misere ? game.formula?.misere : game.formula;
}

/** Whether the formula may answer where the rules could. */
export function trustsFormula({ game, engine }: Run): boolean {
  return engine === "auto" && (game.formula?.status ?? "conjecture") !== "conjecture";
}

/** What the formula says of a position, if it holds there. */
export function claimOf(game: Game, misere: boolean, position: BigPosition): Claim | undefined {
  const value = misere ? undefined : game.formula?.value?.(position);
  if (value !== undefined) return { value, outcome: outcomeOfValue(value) };
  const outcome = formulaOf(game, misere)?.outcome?.(position);
  return outcome && { value: outcome === "P" && !misere ? 0n : null, outcome };
}

/** The first row whose first heap is `to`, if there is a trusted formula to ask about it. */
function cornerOf(run: RangeRun): BigPosition | undefined {
  const cursor = trustsFormula(run) ? new RowCursor(run.game, run.to, run.to) : undefined;
  return cursor && !cursor.isPastEnd ? cursor.position.map(BigInt) : undefined;
}

/** The value of the table's far corner, if a formula gives it: a range whose values grow too large is refused early. */
export function cornerValue(run: RangeRun): bigint | undefined {
  const corner = run.misere ? undefined : cornerOf(run);
  return corner && run.game.formula?.value?.(corner);
}

/** Whether the formula speaks of the far corner of the table, and so is worth asking about every row. */
export function formulaFillsTable(run: RangeRun, outcomesOnly: boolean): boolean {
  if (!outcomesOnly && !run.misere) return cornerValue(run) !== undefined;
  const corner = cornerOf(run);
  return corner !== undefined && claimOf(run.game, run.misere, corner) !== undefined;
}
