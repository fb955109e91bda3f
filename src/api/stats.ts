import { loadPlanner, loadStats } from "#planner";
import { admit } from "../runtime/admission.js";
import type { CheckpointOptions } from "../solve/checkpoints.js";
import type { Stats } from "../solve/stats.js";
import type { Bound, Count, GameInput, RecordOption, ReportedBound, SequenceOptions } from "./options.js";
import { startSequenceRun } from "./sequence-run.js";

/** The largest value, histogram, checksum and rare values of a range, without keeping its table. */
export async function stats<To extends Bound = Count>(
  game: GameInput,
  options: Omit<SequenceOptions<To>, "order"> & CheckpointOptions & RecordOption,
): Promise<Stats<ReportedBound<To>>> {
  const { checkpoint, every } = options ?? {};
  const run = await startSequenceRun(game, options && { ...options, order: undefined });
  const [{ subjectOf, withCheckpoint }, { computeStats }] = await Promise.all([loadPlanner(), loadStats()]);
  return admit(run.job, () =>
    withCheckpoint(
      { checkpoint, every },
      () => subjectOf("stats", run, [run.from]),
      (opened) => computeStats(run, opened) as Promise<Stats<ReportedBound<To>>>,
    ),
  );
}
