import { hasValues, type Variant, variantOf } from "../engines/play.js";
import type { State } from "../engines/stream.js";
import { factsOf } from "../games/shapes/kinds.js";
import type { Checkpoint } from "../io/files/checkpoint.js";
import { findPeriod, type PeriodRequest, type PeriodResult } from "../theory/period/index.js";
import { refuseEndlessPlay } from "./endless.js";
import { plan } from "./planner.js";
import { doubtsAbout, type Provenance, withNotes } from "./provenance.js";
import type { Run } from "./run.js";
import { mayNeedAutomata } from "./strategies/automaton.js";
import { firstAnswer } from "./strategy.js";

export type PeriodReport = PeriodResult & Variant & Pick<Provenance, "notes">;

/** For a bound that a record gives on the periods of a game that `mayNeedAutomata`. */
export const SALTUS_NOT_EXCLUDED: string = "That bound says nothing of a period with a saltus.";

type PeriodRun = Run & { readonly to: number };

/** By the theorem of the game's shape, if it has one. */
function searchTable(run: PeriodRun, of: PeriodRequest["of"], checkpoint?: Checkpoint): Promise<PeriodReport> {
  const { game, misere, job, to } = run;
  return firstAnswer(plan("streams", { ...run, from: 0 }, !hasValues(run) || of === "outcome"), async (strategy) => {
    const open = await strategy.open();
    if (!open) return undefined;
    const { result, excludedTo } = await findPeriod(game, {
      to,
      job,
      of,
      misere,
      ...variantOf(run),
      open,
      ...(await run.record?.searchFor(to, of)),
      ...(checkpoint?.saved && { resume: checkpoint.saved.search as State }),
      async onEdge(save, isLast) {
        if (isLast || checkpoint?.due) await checkpoint?.save({ search: save() });
      },
    });
    const excluded = run.record && of === "value" && excludedTo !== undefined && { excludedTo };
    return { ...result, ...excluded, ...variantOf(run), ...withNotes(doubtsAbout(game, strategy.method)) };
  });
}

/** Tries automata first, since a table may take for ever to show that the shape's theorem is of no use. */
async function searchWithAutomata(
  run: PeriodRun,
  of: PeriodRequest["of"],
  checkpoint?: Checkpoint,
): Promise<PeriodReport> {
  const { game, to } = run;
  const { periodAlong } = await import("./line/period.js");
  const { findRise, openPeriodSearch } = await import("./automaton/period.js");
  const search = await openPeriodSearch({ ...run, plan });
  if (!search) return searchTable(run, of, checkpoint);
  const { proved, obstacle } = await search.run(to);
  if (proved) {
    const found = periodAlong(proved.values, { slope: 1, start: 0 }, of === "outcome");
    return {
      proved: true,
      ...found,
      checkedTo: proved.checkedTo,
      theorem: "automaton",
      ...withNotes(doubtsAbout(game, "automaton")),
    };
  }
  // A search with no end is worth it only for the theorem of a code, and while the code's values stay small.
  const { code } = factsOf(game);
  const rise = code && !Number.isFinite(to) ? await findRise({ ...run, plan }) : undefined;
  const last = rise?.checkedTo ?? (code || Number.isFinite(to) ? to : search.lastHeap);
  const result = await searchTable({ ...run, to: last }, of, checkpoint);
  if (result.proved) return result;
  const causes = [result.apparent && obstacle, rise?.cause].flatMap((cause) => cause ?? []);
  const notes = [...(result.notes ?? []), ...causes.map((cause) => `${cause[0].toUpperCase()}${cause.slice(1)}.`)];
  if (result.excludedTo) notes.push(SALTUS_NOT_EXCLUDED);
  return { ...result, theorem: result.theorem ?? "automaton", ...withNotes(notes) };
}

export async function computePeriod(
  run: PeriodRun,
  of: PeriodRequest["of"],
  checkpoint?: Checkpoint,
): Promise<PeriodReport> {
  refuseEndlessPlay(run.game, [Math.min(run.to, 2 ** 32)]);
  if (mayNeedAutomata(run)) return searchWithAutomata(run, of, checkpoint);
  // That search reads the game and not the line, so it cannot save to the line's checkpoint.
  const alongHeaps = checkpoint
    ? undefined
    : run.line && (await (await import("./line/period.js")).periodAlongHeaps(run, run.line, of));
  return alongHeaps ?? searchTable(run, of, checkpoint);
}
