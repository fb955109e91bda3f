import type { Component, PositionInput } from "../../api/positions.js";
import { badOption } from "../../errors.js";
import { isGraph } from "../game-argument.js";
import { heapsOf } from "../sum-arguments.js";
import type { Call } from "./methods.js";

interface PositionCall {
  (game: string, position: PositionInput, options: Call): Promise<object>;
  (sum: readonly Component[], options: Call): Promise<object>;
}

/** Text is read as the command reads it, so "3,5" has two heaps. */
const readPosition = (game: string, position: PositionInput): PositionInput =>
  typeof position === "string" && !isGraph(game) ? heapsOf(position) : position;

/** Puts `game` and `position`, or else `sum`, to a call that takes either. */
export const askAbout = (ask: PositionCall) => (call: Call) => {
  const { game, position, sum } = call;
  if (sum === undefined && game !== undefined && position !== undefined)
    return ask(game, readPosition(game, position), call);
  if (sum === undefined || (game ?? position) !== undefined) throw badOption("give game and position, or else sum");
  return ask(
    sum.map((part: Call) => ({ game: part.game, position: readPosition(part.game, part.position) })),
    call,
  );
};
