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

type PeriodRun = Run & { readonly to: number };

/** By the theorem of the game's shape, if it has one. */
function searchTable(run: PeriodRun, of: PeriodRequest["of"], checkpoint?: Checkpoint): Promise<PeriodReport> {
  const { game, misere, job, to } = run;
  return firstAnswer(plan("streams", { ...run, from: 0 }, !hasValues(run) || of === "outcome"), async (strategy) => {
    const open = await strategy.open();
    if (!open) return undefined;
    const { result } = await findPeriod(game, {
      to,
      job,
      of,
      misere,
      ...variantOf(run),
      open,
      resume: checkpoint?.saved?.search as State | undefined,
      async onEdge(save, isLast) {
        if (isLast || checkpoint?.due) await checkpoint?.save({ search: save() });
      },
    });
    return { ...result, ...variantOf(run), ...withNotes(doubtsAbout(game, strategy.method)) };
  });
}

export async function computePeriod(
  run: PeriodRun,
  of: PeriodRequest["of"],
  checkpoint?: Checkpoint,
): Promise<PeriodReport> {
  const { game, to } = run;
  refuseEndlessPlay(game, [Math.min(to, 2 ** 32)]);
  const search = mayNeedAutomata(run)
    ? await (await import("./automaton/period.js")).openPeriodSearch({ ...run, plan })
    : undefined;
  if (!search) return searchTable(run, of, checkpoint);

  const { proved, obstacle } = await search.run(to);
  if (proved) {
    const { preperiod, period, saltus } = of === "outcome" ? proved.outcomes() : proved.values;
    const { checkedTo } = proved;
    const notes = withNotes(doubtsAbout(game, "automaton"));
    return { proved: true, period, preperiod, saltus, checkedTo, theorem: "automaton", ...notes };
  }
  // No later heap could give a proof without a theorem of the shape, or of a saltus that is out of reach.
  const isEndless = !Number.isFinite(to) && (!factsOf(game).theorem || obstacle !== undefined);
  const result = await searchTable(isEndless ? { ...run, to: search.lastHeap } : run, of, checkpoint);
  if (result.proved) return result;
  const notes = [...(result.notes ?? []), ...(obstacle ? [`No proof by automaton was found, as ${obstacle}.`] : [])];
  return { ...result, theorem: result.theorem ?? "automaton", ...withNotes(notes) };
}
