import type { Game } from "../games/game.js";

/** How an answer was found. A "kernel" reads a shape, a "search" the rules; "reference" is the plain solver. */
export type Method = "formula" | "period" | "automaton" | "quotient" | "record" | "kernel" | "search" | "reference";

export interface Provenance {
  readonly method: Method;
  /** Present when the answer rests on something unproved, or is incomplete. */
  readonly notes?: readonly string[];
}

export function doubtsAbout(game: Game, method: Method): string[] {
  const doubts = game.caveat ? [game.caveat] : [];
  const status = method === "formula" ? (game.formula?.status ?? "conjecture") : "proved";
  if (status === "checked")
    doubts.push(`The formula of ${game.name} is checked against the rules on a range, not proved.`);
  if (status === "conjecture") doubts.push(`The formula of ${game.name} is a conjecture.`);
  return doubts;
}

export function withNotes(notes: readonly string[]): Pick<Provenance, "notes"> {
  return notes.length > 0 ? { notes: [...new Set(notes)] } : {};
}

export function provenance(game: Game, method: Method): Provenance {
  return { method, ...withNotes(doubtsAbout(game, method)) };
}
