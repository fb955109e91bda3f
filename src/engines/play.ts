// The conventions under which any game may be played, and what each leaves true of it.
import { errorWithFacts, NimberError } from "../errors.js";
import type { Game } from "../games/game.js";
import { misereSplitFault } from "../games/guard.js";
import type { StreamRequest } from "./stream.js";

export interface Play {
  /** The last player to move loses. */
  readonly misere?: boolean;
  /** One pass may be used, by either player, but not from a position with no other move. */
  readonly pass?: boolean;
  /** A position is cold when fewer than this many of its distinct options are. */
  readonly block?: number;
}

/** What makes another game of it. A result has these fields where its call had them. */
export type Variant = Pick<Play, "pass" | "block">;

/** Whether positions have values. Otherwise 0 stands for a cold position, and 1 for any other. */
export const hasValues = ({ misere, block }: Play): boolean => !misere && block === undefined;

/** Whether it is the game itself that is played, so that its formulas and period theorems hold. */
export const isPlain = ({ pass, block }: Play): boolean => !pass && block === undefined;

/** Whether one cold option is too few to win. */
export const countsOptions = ({ block = 1 }: Play): boolean => block > 1;

/** Whether it is misere play of the game itself, of which a quotient speaks. */
export const isPlainMisere = (play: Play): boolean => play.misere === true && isPlain(play);

/** Whether a sum's parts have values, and those decide it. */
export const addsUp = (play: Play): boolean => !play.misere && isPlain(play);

/** `what` begins the message. */
export function requirePlain(play: Play, what: string): void {
  if (!isPlain(play)) throw new NimberError("UNSUPPORTED", `${what} is of the game itself, with no --pass or --block`);
}

export function variantOf({ pass, block }: Play): Variant {
  return { ...(pass && { pass }), ...(block !== undefined && { block }) };
}

export function playOf(request: StreamRequest): Play {
  return { misere: request.outcomes === "misere", ...variantOf(request) };
}

/** As the command takes them, each after a space. */
export function spellFlags({ misere, pass, block }: Play): string {
  return `${misere ? " --misere" : ""}${pass ? " --pass" : ""}${block === undefined ? "" : ` --block ${block}`}`;
}

/** To follow a noun, as in "cold positions with a pass". */
export function describeVariant({ pass, block }: Play): string {
  const extras = [...(pass ? ["a pass"] : []), ...(block === undefined ? [] : [`block ${block}`])];
  return extras.length > 0 ? ` with ${extras.join(" and ")}` : "";
}

/** For a move that leaves several positions, where those do not add up. */
export function splitFault(game: Game, play: Play): NimberError {
  const refusal = (message: string): NimberError => errorWithFacts("UNSUPPORTED", message, { kind: "misere-split" });
  if (play.block !== undefined)
    return refusal(`--block does not add over a sum, and ${game.name} has a move that splits a position into one`);
  if (!play.pass) return misereSplitFault(game);
  const reason = "a pass does not add over a sum; `value --pass` searches one position";
  return refusal(`${game.name} has no table with --pass: it splits a position, and ${reason}`);
}
