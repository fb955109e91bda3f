import { loadPlanner } from "#planner";
import { hasValues } from "../engines/play.js";
import { admit } from "../runtime/admission.js";
import type { CheckpointOptions } from "../solve/checkpoints.js";
import type { PeriodReport } from "../solve/period.js";
import type { PeriodRequest } from "../theory/period/index.js";
import {
  type Count,
  type GameInput,
  type LineOptions,
  type RecordOption,
  type RunOptions,
  readChoice,
  readLastHeap,
} from "./options.js";
import { startWithRecord } from "./sequence-run.js";

export interface PeriodOptions extends RunOptions, LineOptions, CheckpointOptions, RecordOption {
  /** The last heap that a proof may need. Without it, the search runs until it has a proof or is cancelled. */
  readonly to?: Count;
  /** The values, unless it says otherwise. Misere play and a block have outcomes only. */
  readonly of?: PeriodRequest["of"];
}

export const readPeriodKind = (of: PeriodOptions["of"]): PeriodRequest["of"] =>
  readChoice(of ?? "value", "--of", ["value", "outcome"]);

/** The least period of a one-heap game, and the least heap from which it holds, if a theorem proves them. */
export async function period(game: GameInput, asked: PeriodOptions = {}): Promise<PeriodReport> {
  const [started, options] = await startWithRecord(game, asked, true);
  const to = readLastHeap(options.to) ?? Number.POSITIVE_INFINITY;
  const of = readPeriodKind(options.of);
  const { checkpoint, every, along } = options;
  const lines = along === undefined ? undefined : await import("../solve/line/index.js");
  const run = {
    ...(lines?.withoutHoles(lines.alongLine(started, lines.parseLine(started.game, along))) ?? started),
    to,
  };
  const { computePeriod, subjectOf, withCheckpoint } = await loadPlanner();
  return admit(run.job, () =>
    withCheckpoint(
      { checkpoint, every },
      () => subjectOf("period", run, [hasValues(run) ? of : "outcome"]),
      (opened) => computePeriod(run, of, opened),
    ),
  );
}
