// Who wins and how, for a start from which no match can be played.
import { winningMoves } from "../../src/api/value.js";
import { parseGame } from "../../src/games/spec.js";
import { partOf } from "./play-heaps.js";
import type { Typed } from "./play-input.js";
import { nameOf, notationOf } from "./play-notation.js";
import type { Rules } from "./player.js";

export interface Verdict {
  readonly text: string;
  readonly moves: readonly string[];
  /** Why there is no match, and any doubts about the verdict. */
  readonly reason: string;
}

const MOST_SHOWN = 24;

export const COLD: string = "It is cold: every move loses against perfect play.";

export const countWinning = (count: number, truncated: boolean): string =>
  `${truncated ? "At least " : ""}${count.toLocaleString("en")} ${count === 1 ? "move wins" : "moves win"}`;

export async function judge({ game, misere }: Rules, parts: readonly Typed[], cause: string): Promise<Verdict> {
  const sum = parts.map((position) => ({ game, position }));
  const { moves, outcome, truncated, notes = [] } = await winningMoves(sum, { misere, limit: MOST_SHOWN });
  const notation = notationOf(parseGame(game));
  const name = (position: readonly bigint[]): string => nameOf(notation, partOf(position));
  const verdict = outcome === "P" ? COLD : `The player to move wins. ${countWinning(moves.length, truncated)}:`;
  return {
    text: verdict,
    moves: moves.map(({ from, to, text }) =>
      text ? `${text.from} → ${text.to}` : `${name(from)} → ${to.map(name).join(" + ") || "0"}`,
    ),
    reason: [`No match can be played from here: ${cause}.`, ...notes].join(" "),
  };
}
