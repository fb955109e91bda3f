import type { State } from "../engines/stream.js";
import type { Checkpoint } from "../io/files/checkpoint.js";
import { admit } from "../runtime/admission.js";
import { subjectOf, withCheckpoint } from "../solve/checkpoints.js";
import { methodOfEngine, openEngine } from "../solve/engines.js";
import { formulaFillsTable, openFormulaStream } from "../solve/formulas.js";
import { doubtsAbout, type Provenance, withNotes } from "../solve/provenance.js";
import type { Run } from "../solve/run.js";
import { findPeriod, type PeriodRequest, type PeriodResult } from "../theory/period/index.js";
import {
  type CheckpointOptions,
  type Count,
  type GameInput,
  type RunOptions,
  readChoice,
  readCount,
  startRun,
} from "./options.js";

export interface PeriodOptions extends RunOptions, CheckpointOptions {
  /** The last heap that a proof may need. Without it, the search runs until it has a proof or is cancelled. */
  readonly to?: Count;
  /** The values, unless it says otherwise. Misere play has outcomes only. */
  readonly of?: PeriodRequest["of"];
}

export type PeriodReport = PeriodResult & Pick<Provenance, "notes">;

export const readPeriodKind = (of: PeriodOptions["of"]): PeriodRequest["of"] =>
  readChoice(of ?? "value", "--of", ["value", "outcome"]);

export async function computePeriod(
  run: Run & { readonly to: number },
  of: PeriodRequest["of"],
  checkpoint?: Checkpoint,
): Promise<PeriodReport> {
  const { game, engine, misere, job, to } = run;
  const outcomesOnly = misere || of === "outcome";
  // A game with no shape has no theorem either, so a formula only ever supplies an apparent period.
  const usesFormula = !game.shape && Number.isFinite(to) && formulaFillsTable({ ...run, from: 0 }, outcomesOnly);
  const { result } = await findPeriod(game, {
    to,
    job,
    of,
    misere,
    open: async (request) =>
      usesFormula
        ? openFormulaStream({ ...run, from: 0, to: request.to }, outcomesOnly)
        : openEngine(game, engine, request),
    resume: checkpoint?.saved?.search as State | undefined,
    async onEdge(save, isLast) {
      if (isLast || checkpoint?.due) await checkpoint?.save({ search: save() });
    },
  });
  return { ...result, ...withNotes(doubtsAbout(game, usesFormula ? "formula" : methodOfEngine(run))) };
}

/** The least period of a one-heap game, and the least heap from which it holds, if a theorem proves them. */
export async function period(game: GameInput, options: PeriodOptions = {}): Promise<PeriodReport> {
  const to = options.to === undefined ? Number.POSITIVE_INFINITY : readCount(options.to, "--to");
  const run = { ...startRun(game, options), to };
  const of = readPeriodKind(options.of);
  return admit(run.job, () =>
    withCheckpoint(
      options,
      () => subjectOf("period", run, [run.misere ? "outcome" : of]),
      (checkpoint) => computePeriod(run, of, checkpoint),
    ),
  );
}
