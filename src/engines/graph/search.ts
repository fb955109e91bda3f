// Single positions in normal play.
import { type Game, type Outcome, outcomeOfValue, type Position } from "../../games/game.js";
import type { Job } from "../../runtime/job.js";
import { GraphSolver } from "./solver.js";

/** Normal play. It remembers across calls, which must not overlap, and stays usable after one that fails. */
export interface Search {
  value(position: Position): Promise<number>;
  /** Stops at the first cold option of each position, so it may reach much further than `value`. */
  outcome(position: Position): Promise<Outcome>;
  close(): void;
}

export interface SearchSettings {
  /** The most options to examine, over all calls; past it a call fails with LIMIT. */
  readonly effort?: number;
}

export async function openSearch(game: Game, job: Job, { effort }: SearchSettings = {}): Promise<Search> {
  const solver = await GraphSolver.open(game, job, { effort });
  return {
    value: async (position) => (await solver.solve([position], true))[0],
    outcome: async (position) => outcomeOfValue((await solver.solve([position], false))[0]),
    close: () => solver.close(),
  };
}
