import type { Description } from "../solver/guide.js";
import type { Board, Choices, Move, Table } from "../solver/player.js";
import type { View } from "../view.js";
import { componentCard, describeMove } from "./board.js";
import { button, byId, clearErrors, field, make, say, showError } from "./dom.js";
import { Solver } from "./solver.js";

/** A moment of the match at which it is the user's turn, or it is over. */
interface Moment {
  readonly board: Board;
  readonly log: readonly string[];
  /** Who made the last move, or would have. */
  readonly lastMover: "You" | "nimber";
}

function after({ board, log }: Moment, move: Move, mover: Moment["lastMover"]): Moment {
  return {
    board: board.toSpliced(move.component, 1, ...move.to),
    log: [...log, `${mover}: ${describeMove(board[move.component], move.to)}`],
    lastMover: mover,
  };
}

/** A match against the perfect player. */
export class PlayPanel {
  private readonly solver = new Solver();
  private rules: Omit<Table, "board"> | undefined;
  private history: Moment[] = [];
  private pending: Promise<void> | undefined;
  /** The user has moved, and that move is not yet in the history. */
  private isAnswering: boolean = false;

  constructor(private readonly onPosition: (position: string) => void) {
    byId("start").onsubmit = (event) => {
      event.preventDefault();
      this.start(event.submitter !== button("move-second"));
    };
    button("hint").onclick = () => {
      button("hint").ariaPressed = String(!this.showsHints);
      if (!this.isAnswering) this.attempt(() => this.show(false));
    };
    button("undo").onclick = () => {
      // A second click may come before the button is disabled.
      if (!this.isAnswering && this.history.length > 1) this.history.pop();
      this.isAnswering = false;
      this.attempt(() => this.show(true));
    };
  }

  private get showsHints(): boolean {
    return button("hint").ariaPressed === "true";
  }

  reset({ game, misere, position }: View, { info, samplePosition }: Description): void {
    this.solver.end();
    this.rules = { game, misere };
    byId("match").hidden = true;
    clearErrors("position");
    field("position").value = position || samplePosition;
    const several = info.heaps === 1 ? "several heaps as 5 + 7" : "a position's numbers with commas, and a sum with +";
    say("position-help", `Write ${several}. Whoever cannot move ${misere ? "wins" : "loses"}.`);
  }

  startAt(position: string): void {
    field("position").value = position;
    this.start(true);
  }

  private start(userMovesFirst: boolean): void {
    const { rules } = this;
    if (!rules) return;
    const text = field("position").value;
    this.attempt(async () => {
      byId("match").hidden = true;
      const board = await this.solver.call("readStart", { ...rules, text });
      this.onPosition(text);
      byId("match").hidden = false;
      byId("board").replaceChildren();
      const moment: Moment = { board, log: [], lastMover: userMovesFirst ? "nimber" : "You" };
      this.history = [];
      await (userMovesFirst ? this.reach(moment) : this.answer(moment));
    });
  }

  /** One step at a time: a new one ends any search that still runs. */
  private attempt(step: () => Promise<void>): void {
    if (this.pending) this.solver.end();
    clearErrors("position");
    const work = step().catch((error) => showError("position", error));
    this.pending = work;
    void work.then(() => {
      if (this.pending !== work) return;
      this.pending = undefined;
      if (byId("position-error").textContent) say("turn", "nimber cannot play this position.");
    });
  }

  private tableOf(board: Board): Table {
    return { ...(this.rules as Omit<Table, "board">), board };
  }

  private async answer(moment: Moment): Promise<void> {
    this.isAnswering = true;
    say("turn", "nimber is thinking…");
    byId("board").inert = true;
    button("undo").disabled = this.history.length === 0;
    const move = await this.solver.call("reply", this.tableOf(moment.board));
    await this.reach(move ? after(moment, move, "nimber") : moment);
  }

  private async reach(moment: Moment): Promise<void> {
    this.history.push(moment);
    this.isAnswering = false;
    await this.show(true);
  }

  private async show(takesFocus: boolean): Promise<void> {
    const moment = this.history[this.history.length - 1];
    const table = this.tableOf(moment.board);
    const choices: Choices[] = await this.solver.call("listMoves", table);
    const isOver = choices.every(({ options }) => options.length === 0);
    const advice = this.showsHints && !isOver ? await this.solver.call("advise", table) : undefined;
    const move = (made: Move): void => this.attempt(() => this.answer(after(moment, made, "You")));
    const cards = moment.board.map((position, component) =>
      componentCard({
        ...choices[component],
        position,
        winning: advice?.moves.filter((hint) => hint.component === component).map((hint) => hint.to) ?? [],
        onMove: (to) => move({ component, to }),
        read: (text) => this.solver.call("readMove", { ...table, component, text }),
      }),
    );
    byId("board").replaceChildren(...cards);
    byId("board").inert = false;
    byId("moves-made").replaceChildren(...moment.log.map((line) => make("li", {}, [line])));
    button("undo").disabled = this.history.length < 2;
    say("advice", advice?.text ?? "");
    const last = moment.log.length > 0 ? `${moment.log.at(-1)}. ` : "";
    const userWins = (moment.lastMover === "You") !== table.misere;
    say("turn", `${last}${isOver ? `No move is left: ${userWins ? "you win!" : "nimber wins."}` : "Your move."}`);
    if (takesFocus) byId("turn").focus();
  }
}
