import { admit } from "../runtime/admission.js";
import { MAX_HEAP } from "../solve/run.js";
import type { Verdict } from "../solve/verify/result.js";
import { type ExpectedRows, verifyRows } from "../solve/verify/rows.js";
import { verifyAgainstGame, verifyItself } from "../solve/verify/tables.js";
import { type Count, type GameInput, type RunOptions, resolveGame, startRangeRun } from "./options.js";

export interface VerifyOptions extends RunOptions {
  /** Needed unless `against` is a list, which otherwise is compared whole. */
  readonly to?: Count;
  readonly from?: Count;
  /** Another game, or rows of a position's heaps and its value. Without it, the game is checked against itself. */
  readonly against?: GameInput | ExpectedRows;
}

const isRows = (against: VerifyOptions["against"]): against is ExpectedRows =>
  typeof against === "object" && against !== null && (Symbol.iterator in against || Symbol.asyncIterator in against);

/** Compares a game's rules, kernel and formula; or its table with another game's, or with a list of values. */
export async function verify(game: GameInput, options: VerifyOptions): Promise<Verdict> {
  const against = options?.against;
  const run = startRangeRun(game, {
    ...options,
    to: options?.to ?? ((isRows(against) ? MAX_HEAP : undefined) as Count),
  });
  if (isRows(against)) return admit(run.job, () => verifyRows(run, against, run));
  if (against === undefined) return admit(run.job, () => verifyItself(run));
  const other = resolveGame(against);
  return admit(run.job, () => verifyAgainstGame(run, other));
}
