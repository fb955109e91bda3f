import { messageOf } from "../../src/errors.js";
import type { Choice } from "../view.js";
import { button, byId, saveFile, say } from "./dom.js";
import { isCancelled, Solver } from "./solver.js";

const INVITATION = "Solve guesses an automaton that accepts them, and tries to prove it from the rule.";

/** Runs `solve` when asked to, since it may take half a minute to give up. */
export class ProofPanel {
  private readonly solver = new Solver();
  private choice: Choice | undefined;
  private search: Promise<{ text: string; dot?: string }> | undefined;

  constructor(private readonly onActivity: () => void) {
    button("solve").onclick = () => (this.isRunning ? this.stop() : this.solve());
  }

  get isRunning(): boolean {
    return this.search !== undefined;
  }

  stop(): void {
    this.solver.end();
  }

  /** With no choice, the game is not one to solve. A proof is for all heaps, so another range leaves it alone. */
  reset(choice: Choice | undefined): void {
    if (choice && choice.game === this.choice?.game && choice.misere === this.choice.misere) return;
    this.stop();
    this.search = undefined;
    this.choice = choice;
    byId("proof-part").hidden = !choice;
    this.show(INVITATION);
  }

  private show(text: string, dot?: string): void {
    say("proof", text);
    // The plot's Stop ends the search too, but may be a screen away.
    say("solve", this.isRunning ? "Stop solving" : "Solve");
    const save = button("save-automaton");
    save.hidden = dot === undefined;
    save.onclick = () => saveFile("automaton.dot", new Blob([dot ?? ""], { type: "text/vnd.graphviz" }));
  }

  private async solve(): Promise<void> {
    if (!this.choice) return;
    const search = this.solver.call("findProof", this.choice);
    this.search = search;
    this.show("Searching…");
    this.onActivity();
    const { text, dot } = await search.catch((error) => ({
      text: `The search ${isCancelled(error) ? "was stopped" : `failed: ${messageOf(error)}`}.`,
      dot: undefined,
    }));
    if (this.search !== search) return;
    this.search = undefined;
    this.solver.end();
    this.show(text, dot);
    this.onActivity();
  }
}
