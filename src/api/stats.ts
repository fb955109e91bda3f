import { admit } from "../runtime/admission.js";
import { type CheckpointOptions, subjectOf, withCheckpoint } from "../solve/checkpoints.js";
import { computeStats, type Stats } from "../solve/stats.js";
import { type GameInput, type RangeOptions, startRangeRun } from "./options.js";

/** The largest value, histogram, checksum and rare values of a range, without keeping its table. */
export async function stats(game: GameInput, options: RangeOptions & CheckpointOptions): Promise<Stats> {
  const run = startRangeRun(game, options);
  return admit(run.job, () =>
    withCheckpoint(
      options,
      () => subjectOf("stats", run, [run.from]),
      (checkpoint) => computeStats(run, checkpoint),
    ),
  );
}
