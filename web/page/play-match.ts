import { messageOf } from "../../src/errors.js";
import type { Parts } from "../solver/play-heaps.js";
import type { Component, Move, Rules } from "../solver/player.js";
import { Board } from "./board.js";
import { button, byId, make, say } from "./dom.js";
import { Activity } from "./play-activity.js";
import type { Solver } from "./solver.js";

/** The board takes no input for this long after a move, so that a double tap cannot play on the next turn too. */
const LEAST_LOCKED_MS = 400;

export interface Moment {
  readonly rules: Rules;
  readonly board: Parts;
  readonly components: readonly Component[];
  readonly log: readonly string[];
  /** Who made the last move, or would have. */
  readonly lastMover: "You" | "nimber";
}

const isOver = ({ components }: Moment): boolean => components.every(({ moves }) => moves.length === 0);

export async function after(solver: Solver, { rules, log, ...before }: Moment, move: Move): Promise<Moment> {
  const board = before.board.toSpliced(move.component, 1, ...move.to);
  const lastMover = before.lastMover === "You" ? "nimber" : "You";
  const components = await solver.call("listMoves", { ...rules, board });
  return { rules, board, components, log: [...log, `${lastMover}: ${move.text}`], lastMover };
}

/** A match against the perfect player. */
export class Match {
  /** Finds nimber's answers and the hints. */
  private readonly thinking = new Activity(() => this.showStatus());
  /** Checks typed moves. */
  private readonly checking = new Activity(() => this.showStatus());
  private readonly board = new Board(byId("board"), {
    onMove: (move) => this.play(move),
    onTyped: (component, text) => this.playTyped(component, text),
  });
  private readonly stopButton = make("button", { type: "button", ariaLabel: "Stop thinking" }, ["Stop"]);
  private readonly failure = make("p", { id: "match-error", className: "error", role: "alert" });
  /** The moments at which it was the user's turn, or the match was over. */
  private history: Moment[] = [];
  private shown: Moment | undefined;
  private isAnswering: boolean = false;

  constructor() {
    button("undo").after(this.stopButton);
    byId("advice").after(this.failure);
    button("hint").onclick = () => {
      button("hint").ariaPressed = String(!this.showsHints);
      if (!this.isAnswering) this.showHints();
    };
    button("undo").onclick = () => {
      if (!this.isAnswering) this.history.pop();
      this.resume();
    };
    this.stopButton.onclick = () => this.stop();
  }

  begin(moment: Moment): void {
    this.history = [];
    byId("match").hidden = false;
    this.show(moment);
    byId("turn").focus();
    if (moment.lastMover === "nimber" || isOver(moment)) this.reach(moment);
    else this.answer(async () => moment, 0);
  }

  end(): void {
    this.thinking.end();
    this.checking.end();
    byId("match").hidden = true;
  }

  private get showsHints(): boolean {
    return button("hint").ariaPressed === "true";
  }

  private get latest(): Moment {
    return this.history[this.history.length - 1];
  }

  private play(move: Move): void {
    if (this.isAnswering) return;
    const { latest } = this;
    this.answer((solver) => after(solver, latest, move), LEAST_LOCKED_MS);
  }

  private playTyped(component: number, text: string): Promise<void> {
    const { rules, board } = this.latest;
    const read = (solver: Solver): Promise<Move> => solver.call("readMove", { ...rules, board, component, text });
    return this.checking.run(read, (move) => this.play(move));
  }

  /** Shows the position that nimber faces, and then plays its move. */
  private answer(faced: (solver: Solver) => Promise<Moment>, leastMs: number): void {
    this.changeTurn(true);
    const pause = new Promise((resolve) => setTimeout(resolve, leastMs));
    const step = async (solver: Solver): Promise<Moment> => {
      const moment = await faced(solver);
      this.show(moment);
      const move = await solver.call("reply", { ...moment.rules, board: moment.board });
      const [next] = await Promise.all([move ? after(solver, moment, move) : moment, pause]);
      return next;
    };
    this.thinking
      .run(step, (moment) => this.reach(moment))
      .catch((error) => this.takeBack(`nimber cannot answer: ${messageOf(error)}.`));
  }

  private stop(): void {
    // Hints would start the same long search again.
    if (this.thinking.isRunning) button("hint").ariaPressed = "false";
    byId("turn").focus();
    if (this.isAnswering) this.takeBack("Stopped.");
    else {
      this.thinking.stop();
      this.checking.stop();
    }
  }

  /** Without nimber's answer, the user has the move again; or the first move, if that was to be nimber's. */
  private takeBack(reason: string): void {
    const isStart = this.history.length === 0;
    if (isStart) this.history.push({ ...(this.shown as Moment), lastMover: "nimber" });
    this.resume();
    this.failure.textContent = `${reason} ${isStart ? "The first move is yours." : "Your move is taken back."}`;
  }

  private reach(moment: Moment): void {
    this.history.push(moment);
    this.resume();
  }

  private resume(): void {
    this.changeTurn(false);
    this.show(this.latest);
    this.showHints();
  }

  private changeTurn(isAnswering: boolean): void {
    // The control in use is about to go. One outside the match keeps the focus, however long nimber has thought.
    const focused = document.activeElement;
    if (focused === document.body || byId("match").contains(focused)) byId("turn").focus();
    this.isAnswering = isAnswering;
    this.checking.stop();
    this.board.setLocked(isAnswering);
    this.failure.textContent = "";
    say("advice", "");
  }

  private show(moment: Moment): void {
    this.shown = moment;
    this.board.show(moment.components);
    byId("moves-made").replaceChildren(...moment.log.map((line) => make("li", {}, [line])));
    this.showStatus();
  }

  private showHints(): void {
    this.thinking.stop();
    this.board.star([]);
    say("advice", "");
    if (!this.showsHints || isOver(this.latest)) return;
    const { rules, board } = this.latest;
    this.thinking
      .run(
        (solver) => solver.call("advise", { ...rules, board }),
        ({ moves, text }) => {
          this.board.star(moves);
          say("advice", text);
        },
      )
      .catch((error) => say("advice", `No hints: ${messageOf(error)}.`));
  }

  private showStatus(): void {
    if (!this.shown) return;
    this.stopButton.disabled = !this.thinking.isRunning && !this.checking.isRunning;
    button("undo").disabled = this.history.length < (this.isAnswering ? 1 : 2);
    const last = this.shown.log.at(-1);
    const status = `${last ? `${last}. ` : ""}${this.describeTurn(this.shown)}`;
    // A screen reader would repeat it.
    if (byId("turn").textContent !== status) say("turn", status);
  }

  private describeTurn(moment: Moment): string {
    if (this.isAnswering) return "nimber is thinking…";
    if (this.checking.isRunning) return "Checking your move…";
    if (!isOver(moment)) return this.thinking.isRunning ? "Your move. nimber is thinking about hints…" : "Your move.";
    return `No move is left: ${(moment.lastMover === "You") !== moment.rules.misere ? "you win!" : "nimber wins."}`;
  }
}
