// Tables as sequences, by the definitions alone.
import { resolveGame } from "../../src/api/options.js";
import { bruteForce } from "./play.js";

/** The value of a position, or undefined where the game rules it out. */
export function valuesOf(input, play) {
  const game = resolveGame(input);
  const { valueAt } = bruteForce(play);
  return (position) => (game.valid?.(position) === false ? undefined : valueAt([{ game, position }]));
}

export const upTo = (last, first = 0) => Array.from({ length: last - first + 1 }, (_, at) => first + at);

/** The positions of two heaps in each order, up to `to`. */
export const WALKS = {
  rows: (to) => upTo(to).flatMap((x) => upTo(to).map((y) => [x, y])),
  antidiagonals: (to) => upTo(to).flatMap((sum) => upTo(sum).map((x) => [x, sum - x])),
  triangle: (to) => upTo(to).flatMap((x) => upTo(x).map((y) => [x, y])),
};

/** Moves whose options are single positions with no larger total, which any convention of play allows. */
export const PLAIN_MOVES = ["vectors", "ray", "cone", "set", "loop"];

export const MAHARAJA = "x,y -> x-t,y | x,y-t | x-t,y-t | x-1,y-2 | x-2,y-1";
