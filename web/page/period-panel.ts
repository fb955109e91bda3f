import { grouped } from "../../src/plot/drawing/text.js";
import type { Choice } from "../view.js";
import type { Tasks } from "../worker.js";
import { button, byId, say, sentenceOf } from "./dom.js";
import { isCancelled, Solver } from "./solver.js";

type Found = Awaited<ReturnType<Tasks["findPeriod"]>>;

function sentenceFor(found: Found, misere: boolean): string {
  if (!found.proved) {
    const { apparent, theorem, checkedTo } = found;
    const verdict = theorem
      ? `None proved up to heap ${grouped(checkedTo)}.`
      : "No theorem proves a period of this game.";
    if (!apparent) return verdict;
    return `${verdict} Period ${grouped(apparent.period)} seems to hold from heap ${grouped(apparent.preperiod)}, but may break.`;
  }
  const saltus = found.saltus ? `, rising by ${grouped(found.saltus)} each time` : "";
  const repeats = `${misere ? "outcomes have " : ""}period ${grouped(found.period)}`;
  return `Proved: ${repeats} from heap ${grouped(found.preperiod)}${saltus}. The proof needs heaps up to ${grouped(found.checkedTo)}.`;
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
      (error) => ({ text: `None proved: ${isCancelled(error) ? "stopped" : sentenceOf(error)}.`, period: undefined }),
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
