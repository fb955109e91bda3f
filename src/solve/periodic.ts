// How the automatic engine comes by a proved period: by looking for one, or by watching a table go by.

import { PeriodicValues } from "../engines/periodic.js";
import type { Values } from "../engines/stream.js";
import type { Game } from "../games/game.js";
import { findPeriod, type ProvedPeriod } from "../theory/period/index.js";
import { theoremFor } from "../theory/period/theorems.js";
import { openEngine } from "./engines.js";
import type { Run } from "./run.js";

/** How far a period is looked for, unasked, in place of a heap or a table that is too large. */
export const PERIOD_SEARCH_TO: number = 2 ** 16;

export const hasPeriodTheorem = (game: Game): boolean => !game.valid && theoremFor(game, false) !== undefined;

const periodicValues = ({ preperiod, period, saltus }: ProvedPeriod, head: Values): PeriodicValues =>
  new PeriodicValues(head, preperiod, period, saltus);

/** The values, or in misere play the outcomes, of all heaps, if heaps up to `to` prove their period. */
export async function provePeriodic(
  { game, engine, misere, job }: Run,
  to: number,
): Promise<PeriodicValues | undefined> {
  const { result, table } = await findPeriod(game, {
    to,
    job,
    misere,
    of: "value",
    open: (request) => openEngine(game, engine, request),
  });
  return result.proved && table ? periodicValues(result, table) : undefined;
}
