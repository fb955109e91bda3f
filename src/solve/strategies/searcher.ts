import type { SearchSettings } from "../../engines/graph/solver.js";
import { addsUp, hasValues } from "../../engines/play.js";
import type { Position } from "../../games/game.js";
import type { Run } from "../run.js";

/** One game searched from its rules, by whichever search the engine and the play convention call for. */
export interface Searcher {
  /** In misere play, or with a block, 0 for a cold position and 1 for any other. */
  value(position: Position): Promise<number>;
  /** Whether these positions, played side by side, are cold. It may need less search than their values. */
  isCold(parts: readonly Position[]): Promise<boolean>;
  close(): void;
}

export async function sumOfValues(searcher: Pick<Searcher, "value">, parts: readonly Position[]): Promise<number> {
  let total = 0;
  for (const part of parts) total ^= await searcher.value(part);
  return total;
}

export async function openSearcher(run: Run, settings?: SearchSettings): Promise<Searcher> {
  const { game, engine, job } = run;
  const { openSearch, openSumSearch } = await import("../../engines/graph/index.js");
  if (!addsUp(run)) {
    const search = await openSumSearch(job, run, settings);
    const isCold: Searcher["isCold"] = async (parts) =>
      (await search.outcome(parts.map((position) => ({ game, position })))) === "P";
    const value: Searcher["value"] = async (position) =>
      hasValues(run) ? search.value([{ game, position }]) : Number(!(await isCold([position])));
    return { value, isCold, close: () => search.close() };
  }
  if (engine === "reference") {
    const { RulesSolver } = await import("../../reference/rules.js");
    const solver = new RulesSolver(game, job);
    return {
      value: (position) => solver.value(position),
      isCold: async (parts) => (await sumOfValues(solver, parts)) === 0,
      close() {},
    };
  }
  const search = await openSearch(game, job, settings);
  return {
    value: (position) => search.value(position),
    isCold: async (parts) =>
      parts.length === 1 ? (await search.outcome(parts[0])) === "P" : (await sumOfValues(search, parts)) === 0,
    close: () => search.close(),
  };
}
