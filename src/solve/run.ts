import type { Play } from "../engines/play.js";
import type { Game } from "../games/game.js";
import type { Job } from "../runtime/job.js";
import type { SolverCache } from "./cache.js";
import type { ReadableLine } from "./line/line.js";
import type { RecordInUse } from "./record/approach.js";

/** `wasm` and `reference` compute every value, using no formula and no period. */
export type Engine = "auto" | "wasm" | "reference";

/** A call's game and shared options, checked. */
export interface Run extends Play {
  readonly game: Game;
  /** The game came as an object, so its name does not tell its rules. */
  readonly isOwnGame: boolean;
  readonly engine: Engine;
  readonly misere: boolean;
  readonly job: Job;
  readonly cache?: SolverCache;
  /** Then `game` has one heap, and its heap n stands for the line's position n in `line.base`. */
  readonly line?: ReadableLine;
  /** Then answers come from it, and no table is computed from heap 0. */
  readonly record?: RecordInUse;
}

export interface RangeRun extends Run {
  readonly from: number;
  /** With a bound for each heap, the largest of them. */
  readonly to: number;
  readonly corner?: readonly number[];
}

/** A result's `to`: one number, unless each heap was given its own. For an order, its last antidiagonal or row. */
export function reportedTo({ to, corner, line }: RangeRun): number | number[] {
  if (!line?.order) return corner ? [...corner] : to;
  const [x, y] = line.positionAt(to);
  return line.order === "triangle" ? x : x + y;
}

export const MAX_HEAP: number = Number.MAX_SAFE_INTEGER - 1;
