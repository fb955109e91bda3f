// The calls that build a misere quotient, and that check a saved one.
import { requirePlain } from "../engines/play.js";
import type { Checkpoint } from "../io/files/checkpoint.js";
import { Budget } from "../theory/misere/budget.js";
import { type Attempt, QuotientBuilder } from "../theory/misere/build.js";
import { checkCertificate, type Flaw } from "../theory/misere/certificate.js";
import { theoremOf } from "../theory/misere/periodicity.js";
import { FORMAT, type Presentation, present, VERSION } from "../theory/misere/presentation.js";
import { runSteps } from "./checkpoints.js";
import { doubtsAbout, type Provenance, withNotes } from "./provenance.js";
import type { Run } from "./run.js";

export interface Quotient extends Presentation, Pick<Provenance, "notes"> {
  readonly format: typeof FORMAT;
  readonly version: typeof VERSION;
  readonly game: string;
  /** The limit that ended the run before a proof, and before the last heap that was asked for. */
  readonly stoppedBy?: "order" | "options" | "memory";
}

/** What a certificate proves, or why it does not. */
export type QuotientCheck = { readonly game: string } & Pick<Provenance, "notes"> &
  (
    | ({ readonly valid: true } & Pick<
        Presentation,
        "solved" | "lastHeap" | "order" | "pSize" | "period" | "preperiod"
      >)
    | ({ readonly valid: false } & Flaw)
  );

export interface QuotientRequest {
  /** Infinity asks for a proof. */
  readonly to: number;
  readonly maxOrder: number;
  readonly checkpoint?: Checkpoint;
  onAttempt?(attempt: Attempt): void;
}

/** Without a last heap, a run ends once the heaps have this many options in all. Few serve where it can prove nothing. */
const MOST_OPTIONS = { withTheorem: 2 ** 22, without: 2 ** 17 };

const budgetOf = ({ job, game }: Run): Budget => new Budget(job, `the quotient of ${game.name}`);

export async function computeQuotient(run: Run, request: QuotientRequest): Promise<Quotient> {
  const { game } = run;
  const { to, maxOrder, checkpoint, onAttempt } = request;
  requirePlain(run, "a quotient");
  const theorem = theoremOf(game);
  const builder = await QuotientBuilder.open(game, {
    to,
    budget: budgetOf(run),
    theorem,
    mostOrder: maxOrder,
    mostOptions: Number.isFinite(to) ? Number.POSITIVE_INFINITY : MOST_OPTIONS[theorem ? "withTheorem" : "without"],
    resume: checkpoint?.saved,
    onAttempt,
  });
  await runSteps(
    checkpoint,
    () => builder.step(),
    () => builder.save(),
  ).finally(() => builder.close());
  // What was proved has fitted once, and must not be lost to the limit that ended the run.
  const budget = budgetOf({ ...run, job: run.job.with({ memory: Number.POSITIVE_INFINITY }) });
  const presentation = await present(await builder.result(budget), budget);
  const stop = presentation.solved ? undefined : builder.stop;
  return {
    format: FORMAT,
    version: VERSION,
    game: game.name,
    ...(stop && { stoppedBy: stop === "budget" ? "memory" : stop }),
    ...presentation,
    ...withNotes(doubtsAbout(game, "quotient")),
  };
}

/** `name` stands for the certificate in a message. */
export async function checkSavedQuotient(run: Run, certificate: unknown, name: string): Promise<QuotientCheck> {
  const { game } = run;
  requirePlain(run, "a quotient");
  const found = await checkCertificate(game, certificate, name, budgetOf(run));
  const notes = withNotes(doubtsAbout(game, "quotient"));
  if ("reason" in found) return { game: game.name, valid: false, ...found, ...notes };
  const { solved, lastHeap, order, pSize, period, preperiod } = found;
  return { game: game.name, valid: true, solved, lastHeap, order, pSize, period, preperiod, ...notes };
}
