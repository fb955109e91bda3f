// The board of a match: a card for each component, with a button for each move.

import { messageOf } from "../../src/errors.js";
import type { Picture } from "../solver/play-notation.js";
import type { Component, Move } from "../solver/player.js";
import { make } from "./dom.js";

const MOST_TOKENS = 60;
const MOST_ROWS = { tokens: 8, weights: 8, bar: 30 };
/** Winning moves that get a button, on each card, beside those that are listed anyway. */
const MOST_HINTS = 24;

export interface Controls {
  onMove(move: Move): void;
  /** Settles once the text is played, or is found to be no move. */
  onTyped(component: number, text: string): Promise<void>;
}

function drawing(picture: Picture | undefined): HTMLElement[] {
  if (!picture) return [];
  const { kind, rows } = picture;
  if (rows.length > MOST_ROWS[kind] || rows.some((length) => length > MOST_TOKENS)) return [];
  const drawn = rows.map((length) =>
    make(
      "div",
      {},
      Array.from({ length }, () => make("i")),
    ),
  );
  const element = make("div", { className: `picture ${kind}`, ariaHidden: "true" }, drawn);
  element.style.setProperty("--columns", String(rows[0]));
  return [element];
}

/** For the moves that are too many to list. */
function typedMove(name: string, onTyped: (text: string) => Promise<void>): HTMLElement {
  const ariaLabel = `Another move from ${name}: what it leaves`;
  const input = make("input", { ariaLabel, placeholder: "Or type what to leave", autocomplete: "off" });
  const message = make("p", { className: "error", role: "alert" });
  const complain = (text: string): void => {
    message.textContent = text;
    input.ariaInvalid = text ? "true" : null;
  };
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    complain("");
    onTyped(input.value).catch((error) => complain(messageOf(error)));
  };
  return make("form", { onsubmit }, [
    make("div", { className: "row" }, [input, make("button", {}, ["Move"])]),
    message,
  ]);
}

/** Hints change only the buttons, so that they leave a half-typed move alone. */
class Card {
  readonly element: HTMLElement;
  private readonly options: HTMLElement = make("div", { className: "options" });
  private readonly unshown: HTMLElement = make("p", { className: "note" });

  constructor(
    private readonly component: Component,
    private readonly index: number,
    private readonly controls: Controls,
  ) {
    const { name, picture, caption = "", verb, moves, hasMore } = component;
    const prompt = moves.length === 0 ? "" : { leave: "Leave:", take: "Take:" }[verb];
    this.element = make("div", { className: "component" }, [
      make("h3", {}, [name]),
      ...drawing(picture),
      make("p", { className: "note" }, [`${caption} ${prompt}`.trim()]),
      this.options,
      this.unshown,
      ...(hasMore ? [typedMove(name, (text) => controls.onTyped(index, text))] : []),
    ]);
    this.star([]);
  }

  star(winning: readonly Move[]): void {
    const own = winning.filter(({ component }) => component === this.index);
    const listed = new Set(this.component.moves.map(({ label }) => label));
    const starred = own.filter(({ label }, rank) => rank < MOST_HINTS || listed.has(label));
    const wins = new Set(starred.map(({ label }) => label));
    const others = this.component.moves.filter(({ label }) => !wins.has(label));
    this.options.replaceChildren(...[...starred, ...others].map((move) => this.button(move, wins.has(move.label))));
    this.unshown.hidden = starred.length === own.length;
    this.unshown.textContent = `Only ${starred.length} of the winning moves here have a button.`;
  }

  private button(move: Move, wins: boolean): HTMLElement {
    const { name, verb } = this.component;
    const ariaLabel = `From ${name}, ${verb} ${move.label}${wins ? ", which wins" : ""}`;
    const onclick = ({ detail: clicks }: MouseEvent): void => {
      // The second half of a slow double click lands on the next turn's button.
      if (clicks < 2) this.controls.onMove(move);
    };
    const className = wins ? "option winning" : "option";
    return make("button", { type: "button", className, ariaLabel, onclick }, [wins ? `★ ${move.label}` : move.label]);
  }
}

export class Board {
  private cards: Card[] = [];

  constructor(
    private readonly element: HTMLElement,
    private readonly controls: Controls,
  ) {}

  /** Of a sum, only the parts with a move get a card. The others share a line, and the empty ones are left out. */
  show(components: readonly Component[]): void {
    const hasCard = ({ moves }: Component): boolean => moves.length > 0 || components.length === 1;
    this.cards = components.flatMap((part, index) => (hasCard(part) ? [new Card(part, index, this.controls)] : []));
    const dead = components.filter((part) => !hasCard(part) && !part.isEmpty).map(({ name }) => name);
    const line =
      dead.length > 0 ? [make("p", { className: "component note dead" }, [`No move in ${dead.join(" + ")}.`])] : [];
    this.element.replaceChildren(...this.cards.map(({ element }) => element), ...line);
  }

  star(winning: readonly Move[]): void {
    for (const card of this.cards) card.star(winning);
  }

  /** A locked board takes no input. It keeps its height, or the page could scroll another button under a finger. */
  setLocked(isLocked: boolean): void {
    this.element.style.minHeight = isLocked ? `${this.element.offsetHeight}px` : "";
    this.element.inert = isLocked;
  }
}
