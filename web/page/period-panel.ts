import { messageOf } from "../../src/errors.js";
import type { FoundPeriod } from "../solver/period.js";
import type { Choice } from "../view.js";
import { button, byId, say } from "./dom.js";
import { isCancelled, Solver } from "./solver.js";

/** Looks for a one-heap game's period, beside the table. */
export class PeriodPanel {
  private readonly solver = new Solver();
  private search: Promise<FoundPeriod> | undefined;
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
    const outcome = await search.catch(
      (error): FoundPeriod => ({
        text: `The search ${isCancelled(error) ? "was stopped" : `failed: ${messageOf(error)}`}.`,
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
