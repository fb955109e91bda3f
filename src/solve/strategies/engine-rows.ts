// The rows that an engine computes, on which the strategies of engine.ts and period.ts are built.
import { engineFor, referenceFor, type TableEngine } from "../../engines/registry.js";
import { boxSize } from "../../engines/rows.js";
import type { Stream, StreamRequest } from "../../engines/stream.js";
import { misereSplitFault } from "../../games/guard.js";
import { factsOf } from "../../games/shapes/kinds.js";
import { PeriodProver } from "../../theory/period/index.js";
import type { RangeRun, Run } from "../run.js";
import { closeSupply, type RowSupply, type SourceSettings, watch } from "../source.js";
import type { StrategyFor } from "../strategy.js";

export const engineOf = ({ game, engine, misere }: Run): TableEngine =>
  engine === "reference" ? referenceFor(game) : engineFor(game, misere);

export async function openTable(run: Run, request: StreamRequest): Promise<Stream> {
  if (request.outcomes === "misere" && factsOf(run.game).splits) throw misereSplitFault(run.game);
  return engineOf(run).openTable(request);
}

/** The provenance and cost of the engine's table, which starts at heap 0 whatever `from` is. */
export function engineTable(run: RangeRun): Omit<StrategyFor<"rows">, "open"> {
  const { method, stepsPerRow } = engineOf(run);
  return { method, cost: stepsPerRow * boxSize(run.game, run.to) };
}

/** Unless the user has named an engine, a prover watches the rows for a period. */
export function engineRows(run: RangeRun, { outcomesOnly, resume }: SourceSettings): StrategyFor<"rows"> {
  const { game, engine, misere, job, to } = run;
  const { method, cost } = engineTable(run);
  async function open(): Promise<RowSupply> {
    const outcomes = misere ? "misere" : outcomesOnly && !factsOf(game).outcomesNeedValues ? "normal" : undefined;
    const stream = await openTable(run, { to, job, outcomes, resume: resume?.stream });
    let supply: RowSupply = { method, stream };
    // A prover must see every row, so a resumed stream has one only if the checkpoint holds what it saw.
    const watched = stream.position > 0 ? resume?.watched : new Uint8Array(0);
    if (engine !== "auto" || !watched) return supply;
    try {
      supply = { ...supply, prover: await PeriodProver.watch(game, job, outcomes !== undefined) };
      return watched.length > 0 ? await watch(supply, watched) : supply;
    } catch (error) {
      closeSupply(supply);
      throw error;
    }
  }
  return { method, cost, open };
}
