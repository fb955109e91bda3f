// Answers by a proved period, looked for before any table. A period that shows on the way is the Source's business.

import { describeVariant } from "../../engines/play.js";
import { errorWithFacts, NimberError } from "../../errors.js";
import { findPeriod, type ProvedPeriod } from "../../theory/period/index.js";
import { PeriodicValues } from "../../theory/periodic-values.js";
import { bytesOfPeriod } from "../cache.js";
import { spellPosition } from "../positions.js";
import type { Run } from "../run.js";
import type { Approach, PositionSolver, Strategy } from "../strategy.js";
import { openTable } from "./engine-rows.js";
import { heapRangeFor, mayBePeriodic, periodicSolver } from "./heap-solver.js";

/** How far a period is looked for, unasked, in place of a heap or a table that is too large. */
const SEARCH_TO = 2 ** 16;
const method = "period";

type Proved = { readonly result: ProvedPeriod; readonly values: PeriodicValues };

/** The values, or in misere play the outcomes, of all heaps, if heaps up to `to` prove their period. */
async function findPeriodic(run: Run, to: number): Promise<Proved | undefined> {
  const { game, misere, job } = run;
  const { result, table } = await findPeriod(game, {
    to,
    job,
    misere,
    of: "value",
    open: (request) => openTable(run, request),
  });
  if (!result.proved || !table) return undefined;
  return { result, values: new PeriodicValues(table, result.preperiod, result.period, result.saltus) };
}

export async function provePeriodic(run: Run, to: number): Promise<Proved | undefined> {
  const name = `period ${to}`;
  const kept = run.cache?.recall<{ proved?: Proved }>(run, name);
  if (kept) return kept.proved;
  const proved = await findPeriodic(run, to);
  run.cache?.keep(run, name, { proved }, bytesOfPeriod(proved?.values));
  return proved;
}

/** For heaps up to `to`, if the engine refuses their table. */
function offerFallback<Answer>(
  run: Run,
  to: number,
  answerBy: (periodic: PeriodicValues) => Answer,
): Strategy<Answer>[] {
  async function open(): Promise<Answer | undefined> {
    const proved = await provePeriodic(run, SEARCH_TO);
    return proved && answerBy(proved.values);
  }
  return mayBePeriodic(run) && to > SEARCH_TO ? [{ method, cost: SEARCH_TO, tier: "fallback", open }] : [];
}

/** The only way to a heap that is too large to compute, so it says why it fails. */
async function reachByPeriod(run: Run, heap: bigint, to: number): Promise<PositionSolver> {
  const problem = (): string => `heap ${spellPosition([heap])} is too large to compute`;
  const refusal = (cause: string): NimberError => new NimberError("LIMIT", `${problem()}, and ${cause}`);
  if (run.engine !== "auto") throw refusal(`--engine ${run.engine} uses no period`);
  if (!mayBePeriodic(run)) throw refusal(`no theorem can prove a period of ${run.game.name}${describeVariant(run)}`);
  const proved = await provePeriodic(run, to);
  if (proved) return periodicSolver(run, proved.values);
  const message = `${problem()}, and ${run.game.name} has no period proved up to ${to}; a larger --to looks further`;
  throw errorWithFacts("LIMIT", message, { kind: "no-period", checkedTo: to });
}

export const byPeriod: Approach = {
  rows(run, { resume }) {
    if (!resume?.periodic || run.engine !== "auto")
      return offerFallback(run, run.to, (periodic) => ({ method, periodic }));
    const { head, preperiod, period, saltus } = resume.periodic;
    const periodic = new PeriodicValues(head, preperiod, period, saltus);
    return [{ method, cost: 0, open: async () => ({ method, periodic }) }];
  },

  positions(run, question) {
    const heaps = heapRangeFor(run, question);
    if (!heaps) return [];
    if (!heaps.isTooLarge) return offerFallback(run, heaps.range.to, (periodic) => periodicSolver(run, periodic));
    const to = question.to ?? SEARCH_TO;
    return [{ method, cost: Math.min(to, heaps.range.to) + 1, open: () => reachByPeriod(run, heaps.largest, to) }];
  },
};
