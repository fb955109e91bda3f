// The rows that an engine computes, on which the strategies of engine.ts and period.ts are built.
import { addsUp, countsOptions, hasValues, isPlain, isPlainMisere, splitFault } from "../../engines/play.js";
import {
  type Extra,
  engineFor,
  generalEngineFor,
  referenceFor,
  SEARCH_STEPS,
  type TableEngine,
} from "../../engines/registry.js";
import { boundsOf, boxSize } from "../../engines/rows.js";
import type { ColdBatches, Estimate, Stream, StreamRequest } from "../../engines/stream.js";
import type { Game } from "../../games/game.js";
import { factsOf } from "../../games/shapes/kinds.js";
import { PeriodProver } from "../../theory/period/index.js";
import type { RangeRun, Run } from "../run.js";
import { closeSupply, type RowSupply, Source, type SourceSettings, watch } from "../source.js";
import type { StrategyFor } from "../strategy.js";

type Boxed = Run & Pick<RangeRun, "corner">;

/** What a run adds to each request. A corner that is a cube's, or a block of 1, asks nothing more of an engine. */
export function extrasOf(run: Boxed): Pick<StreamRequest, Extra> {
  const { corner, pass, block } = run;
  return {
    ...(corner?.some((bound) => bound !== corner[0]) && { corner }),
    ...(pass && { pass }),
    ...(countsOptions(run) && { block }),
  };
}

const loadSumTable = () => import("../../engines/graph/sum-table.js");

const sumSearch = (game: Game): TableEngine => ({
  method: "search",
  stepsPerRow: SEARCH_STEPS,
  openTable: async (request) => (await loadSumTable()).openSumTable(game, request),
});

/** The engine for a run, with only the functions that heed all of its extras. */
export function engineOf(run: Boxed): TableEngine {
  const { game, engine, misere } = run;
  if (isPlainMisere(run) && factsOf(game).splits) return sumSearch(game);
  const extras = Object.keys(extrasOf(run)) as Extra[];
  const shapeless = (): Run["game"] => ({ ...game, shape: undefined });
  if (engine === "reference") return referenceFor(extras.length > 0 ? shapeless() : game);
  if (game.sortsOptions && countsOptions(run)) return engineFor(shapeless(), misere);
  const usual = engineFor(game, misere);
  if (extras.length === 0) return usual;
  const heeds = (honoured: readonly Extra[] = []): boolean => extras.every((extra) => honoured.includes(extra));
  const { findCold, estimateCold } = heeds(usual.honours?.findCold) ? usual : ({} as Partial<TableEngine>);
  if (!heeds(usual.honours?.openTable))
    return { ...generalEngineFor(game), ...(findCold && { findCold, estimateCold }) };
  return { ...usual, findCold, estimateCold, valuesAt: heeds(usual.honours?.valuesAt) ? usual.valuesAt : undefined };
}

/** A table that holds the positions at or below `corner`: just those, unless only a cube has a kernel. */
export function leastRange(run: Run, corner: readonly number[]): RangeRun {
  const cube: RangeRun = { ...run, from: 0, to: Math.max(...corner), corner: undefined };
  const box = { ...cube, corner };
  return run.engine !== "reference" && engineOf(box).method === engineOf(cube).method ? box : cube;
}

/** Whether the theorems of the game's shape speak of the run's table. */
export const hasPeriodTheorems = (run: Run): boolean => isPlain(run) && (addsUp(run) || !factsOf(run.game).splits);

/** What to ask an engine for. Where the run has no values, that is outcomes. */
export function outcomesFor(run: Run, wanted: boolean): StreamRequest["outcomes"] {
  if (run.misere) return "misere";
  return wanted || !hasValues(run) ? "normal" : undefined;
}

/** Refuses a game whose table would have to hold sums with a pass or a block. */
export function requireTable(run: Run): void {
  if (!isPlain(run) && factsOf(run.game).splits) throw splitFault(run.game, run);
}

/** `request` need not have the run's extras. */
export async function openTable(run: Boxed, request: StreamRequest): Promise<Stream> {
  requireTable(run);
  const whole = { ...request, ...extrasOf(run) };
  const stream = await engineOf(run).openTable(whole);
  return isPlainMisere(run) && !run.game.shape ? (await loadSumTable()).untilSplit(stream, run.game, whole) : stream;
}

/** The provenance and cost of the engine's table, which starts at heap 0 whatever `from` is. */
export function engineTable(run: RangeRun): Omit<StrategyFor<"rows">, "open"> {
  const { method, stepsPerRow } = engineOf(run);
  return { method, cost: stepsPerRow * boxSize(run.game, boundsOf(run)) };
}

/** Unless the user has named an engine, a prover watches the rows for a period. */
export function engineRows(run: RangeRun, { outcomesOnly, resume }: SourceSettings): StrategyFor<"rows"> {
  const { game, engine, job, to } = run;
  const { method, cost } = engineTable(run);
  const outcomes = outcomesFor(run, Boolean(outcomesOnly) && !factsOf(game).outcomesNeedValues);
  async function estimate(): Promise<Estimate | undefined> {
    requireTable(run);
    return engineOf(run).estimateTable?.({ to, job, outcomes, ...extrasOf(run) });
  }
  async function open(): Promise<RowSupply> {
    const stream = await openTable(run, { to, job, outcomes, resume: resume?.stream });
    let supply: RowSupply = { method: stream.isSearch ? "search" : method, stream };
    // A prover must see every row, so a resumed stream has one only if the checkpoint holds what it saw.
    const watched = stream.position > 0 ? resume?.watched : new Uint8Array(0);
    if (engine !== "auto" || !hasPeriodTheorems(run) || !watched) return supply;
    try {
      supply = { ...supply, prover: await PeriodProver.watch(game, job, outcomes !== undefined) };
      return watched.length > 0 ? await watch(supply, watched) : supply;
    } catch (error) {
      closeSupply(supply);
      throw error;
    }
  }
  return { method, cost, open, estimate };
}

export const engineSource = (run: RangeRun, settings: SourceSettings): Promise<Source> =>
  Source.open(run, [engineRows(run, settings)], settings);

/** What an engine is asked for the cold positions of a range. */
export function coldRequest(run: RangeRun): StreamRequest {
  return { to: run.to, job: run.job, outcomes: outcomesFor(run, true), ...extrasOf(run) };
}

/** The cold positions, if the engine has a way to them that is cheaper than the table. */
export async function engineCold(run: RangeRun): Promise<ColdBatches | undefined> {
  requireTable(run);
  return engineOf(run).findCold?.(coldRequest(run));
}
