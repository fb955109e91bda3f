// Single positions in normal play.
import { type Game, type Outcome, outcomeOfValue, type Position } from "../../games/game.js";
import type { Job } from "../../runtime/job.js";
import { GraphSolver, type SearchSettings } from "./solver.js";

/** Normal play. It remembers across calls, which must not overlap, and stays usable after one that fails. */
export interface Search {
  value(position: Position): Promise<number>;
  /** Stops at the first cold option of each position, so it may reach much further than `value`. */
  outcome(position: Position): Promise<Outcome>;
  close(): void;
}

export async function openSearch(game: Game, job: Job, settings: SearchSettings = {}): Promise<Search> {
  const solver = await GraphSolver.open(game, job, settings);
  async function solve(position: Position, needsValue: boolean): Promise<number> {
    const parts = game.independentParts?.(position) ?? [position];
    const values = await solver.solve(parts, needsValue || parts.length > 1);
    return values.reduce((total, value) => total ^ value, 0);
  }
  return {
    value: (position) => solve(position, true),
    outcome: async (position) => outcomeOfValue(await solve(position, false)),
    close: () => solver.close(),
  };
}
