import { loadPlanner } from "#planner";
import { admit } from "../runtime/admission.js";
import type { CheckpointOptions } from "../solve/checkpoints.js";
import type { Stats } from "../solve/stats.js";
import {
  type Bound,
  type GameInput,
  type LineOptions,
  type RangeOptions,
  type ReportedBound,
  startLineRun,
} from "./options.js";

/** The largest value, histogram, checksum and rare values of a range, without keeping its table. */
export async function stats<To extends Bound>(
  game: GameInput,
  options: RangeOptions<To> & LineOptions & CheckpointOptions,
): Promise<Stats<ReportedBound<To>>> {
  const { checkpoint, every } = options ?? {};
  const run = await startLineRun(game, options);
  const { computeStats, subjectOf, withCheckpoint } = await loadPlanner();
  return admit(run.job, () =>
    withCheckpoint(
      { checkpoint, every },
      () => subjectOf("stats", run, [run.from]),
      (opened) => computeStats(run, opened) as Promise<Stats<ReportedBound<To>>>,
    ),
  );
}
