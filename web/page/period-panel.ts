import { messageOf } from "../../src/errors.js";
import { grouped } from "../../src/plot/drawing/text.js";
import type { Period } from "../../src/theory/period/index.js";
import type { Choice } from "../view.js";
import type { Tasks } from "../worker.js";
import { button, byId, say } from "./dom.js";
import { isCancelled, Solver } from "./solver.js";

type Found = Awaited<ReturnType<Tasks["findPeriod"]>>;

function sentenceFor(found: Found, misere: boolean): string {
  const spell = ({ period, preperiod, saltus }: Period): string =>
    [
      `period ${grouped(period)}`,
      ...(misere ? ["of the outcomes"] : []),
      ...(saltus ? [`with saltus ${grouped(saltus)}`] : []),
      `from heap ${grouped(preperiod)}`,
      ...(saltus ? [`(each period adds ${grouped(saltus)} to the values)`] : []),
    ].join(" ");
  if (found.proved && found.theorem === "automaton") return `Proved by automata: ${spell(found)}.`;
  if (found.proved) return `Proved: ${spell(found)}. The proof needs heaps up to ${grouped(found.checkedTo)}.`;
  return [
    `None proved up to heap ${grouped(found.checkedTo)}.`,
    ...(found.theorem ? [] : ["No theorem here can prove a period of this game."]),
    ...(found.apparent ? [`Apparent, not proved: ${spell(found.apparent)}.`] : []),
  ].join(" ");
}

/** Looks for a one-heap game's period, beside the table. */
export class PeriodPanel {
  private readonly solver = new Solver();
  private search: Promise<Found> | undefined;
  private period: number = 1;

  constructor(
    private readonly onActivity: () => void,
    foldAt: (width: number) => void,
  ) {
    button("fold-at-period").onclick = () => foldAt(this.period);
  }

  get isRunning(): boolean {
    return this.search !== undefined;
  }

  stop(): void {
    this.solver.end();
  }

  /** With no choice, the game has no period to speak of. */
  async show(choice: Choice | undefined): Promise<void> {
    this.stop();
    byId("period-part").hidden = !choice;
    button("fold-at-period").hidden = true;
    const search = choice && this.solver.call("findPeriod", choice);
    this.search = search;
    if (!search) return;
    say("period", "Searching…");
    const outcome = await search.then(
      (found) => ({ text: sentenceFor(found, choice.misere), period: found.proved ? found.period : undefined }),
      (error) => ({
        text: `The search ${isCancelled(error) ? "was stopped" : `failed: ${messageOf(error)}`}.`,
        period: undefined,
      }),
    );
    if (this.search !== search) return;
    this.search = undefined;
    this.solver.end();
    this.period = outcome.period ?? 1;
    say("period", outcome.text);
    button("fold-at-period").hidden = this.period === 1;
    this.onActivity();
  }
}
