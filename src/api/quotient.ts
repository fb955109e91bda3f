import { loadPlanner } from "#planner";
import { badOption } from "../errors.js";
import { admit } from "../runtime/admission.js";
import type { CheckpointOptions } from "../solve/checkpoints.js";
import { checkSavedQuotient, computeQuotient, type Quotient, type QuotientCheck } from "../solve/quotient.js";
import { type Attempt, DEFAULT_MAX_ORDER } from "../theory/misere/build.js";
import { type Count, type GameInput, type RunOptions, readCount, readLastHeap, startRun } from "./options.js";

/** The options of the calls that are about misere play alone. */
export type MisereOptions = Pick<RunOptions, "memory" | "signal" | "onProgress">;

export interface QuotientOptions extends MisereOptions, CheckpointOptions {
  /** The last heap. Without it, the run goes on until it has a proof or meets a limit. */
  readonly to?: Count;
  /** The run ends at a candidate with more elements than this. */
  readonly maxOrder?: Count;
  /** Told of each candidate that is verified, at the heaps where the quotient grows. */
  readonly onAttempt?: (attempt: Attempt) => void;
}

/** The misere quotient of a one-heap game, or else its last partial quotient that could be proved. */
export async function quotient(game: GameInput, options: QuotientOptions = {}): Promise<Quotient> {
  const run = { ...startRun(game, options), misere: true };
  const to = readLastHeap(options.to) ?? Number.POSITIVE_INFINITY;
  const maxOrder = readCount(options.maxOrder ?? DEFAULT_MAX_ORDER, "--max-order", 1);
  const { checkpoint, every, onAttempt } = options;
  if (onAttempt && typeof onAttempt !== "function") throw badOption("onAttempt must be a function");
  const { subjectOf, withCheckpoint } = await loadPlanner();
  return admit(run.job, () =>
    withCheckpoint(
      { checkpoint, every },
      () => subjectOf("quotient", run),
      (opened) => computeQuotient(run, { to, maxOrder, checkpoint: opened, onAttempt }),
    ),
  );
}

/** `name` stands for the certificate in a message. */
export async function checkNamedQuotient(
  game: GameInput,
  certificate: unknown,
  name: string,
  options: MisereOptions = {},
): Promise<QuotientCheck> {
  const run = startRun(game, options);
  // A rule has its shape, and so its theorem, only once the planner is there.
  await loadPlanner();
  return admit(run.job, () => checkSavedQuotient(run, certificate, name));
}

/** Verifies what `quotient` returned, or its JSON once parsed, against the rules of a game. */
export function checkQuotient(game: GameInput, certificate: unknown, options?: MisereOptions): Promise<QuotientCheck> {
  return checkNamedQuotient(game, certificate, "the certificate", options);
}
