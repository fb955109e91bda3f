// Answers by computing a table, with the engine that the registry has for the game.
import { hasValues } from "../../engines/play.js";
import { boundsOf, boxSize } from "../../engines/rows.js";
import type { Estimate } from "../../engines/stream.js";
import { collect, pickRows } from "../collect.js";
import { largestBox } from "../positions.js";
import type { RangeRun } from "../run.js";
import type { Source } from "../source.js";
import type { Approach, ColdSource, PositionSolver, PositionsQuestion, StrategyFor } from "../strategy.js";
import {
  coldRequest,
  engineCold,
  engineOf,
  engineRows,
  engineSource,
  engineTable,
  openTable,
  requireTable,
} from "./engine-rows.js";
import { heapRangeFor, heapSolver, periodicSolver, tableServes } from "./heap-solver.js";

let boxSolverModule: typeof import("./box-solver.js") | undefined;

/** Importing it again would take longer than a cached answer does. */
async function loadBoxSolver(): Promise<NonNullable<typeof boxSolverModule>> {
  boxSolverModule ??= await import("./box-solver.js");
  return boxSolverModule;
}

/** From the table of a range of heaps, or from a period that is proved on the way. */
async function openHeapSolver(range: RangeRun, { positions, moves }: PositionsQuestion): Promise<PositionSolver> {
  async function readValues(source: Source): Promise<(heap: number) => number> {
    if (moves) {
      const values = await collect(range, source);
      return (heap) => values[heap - range.from];
    }
    const picked = await pickRows(
      source,
      positions.map(([heap]) => Number(heap)),
    );
    return (heap) => picked.get(heap) as number;
  }
  const kept = await range.cache?.heaps(range);
  if (kept?.periodic) return periodicSolver(range, kept.periodic);
  if (kept) return heapSolver(range, kept.method, { at: (heap) => BigInt(kept.values[Number(heap)]) });
  const source = await engineSource(range, { stopsAtPeriod: true });
  const valueAt = await source.use(readValues);
  if (source.periodic) return periodicSolver(range, source.periodic);
  return heapSolver(range, source.method, { at: (heap) => BigInt(valueAt(Number(heap))) });
}

export const byEngine: Approach = {
  rows: (run, settings) => [engineRows(run, settings)],

  streams: (run) => [{ ...engineTable(run), open: async () => (request) => openTable(run, request) }],

  cold(run) {
    const method = "kernel";
    async function open(): Promise<ColdSource | undefined> {
      const batches = await engineCold(run);
      return batches && { method, batches };
    }
    const { findCold, estimateCold } = engineOf(run);
    async function estimate(): Promise<Estimate | undefined> {
      requireTable(run);
      return estimateCold?.(coldRequest(run));
    }
    return findCold
      ? [{ method, cost: boxSize(run.game, boundsOf(run)), open, ...(estimateCold && { estimate }) }]
      : [];
  },

  positions(run, question) {
    const heaps = heapRangeFor(run, question);
    if (!tableServes(run, question) || heaps?.isTooLarge) return [];
    const { method, stepsPerRow, findCold } = engineOf(run);
    const cost = stepsPerRow * largestBox(question.positions);
    if (heaps) return [{ method, cost, open: () => openHeapSolver(heaps.range, question) }];
    const forValues: StrategyFor<"positions"> = {
      method,
      cost,
      open: async () => (await loadBoxSolver()).boxSolver(run, question),
    };
    if (!findCold || !hasValues(run)) return [forValues];
    const openForOutcomes = async (): Promise<PositionSolver> => {
      const { evaluate } = (await loadBoxSolver()).boxSolver(run, question, true);
      return {
        method,
        evaluate: async (position, outcomeOnly) => (outcomeOnly ? undefined : evaluate(position, true)),
      };
    };
    return [forValues, { method, cost, tier: "last resort", open: openForOutcomes }];
  },
};
