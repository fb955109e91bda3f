// The rules and the perfect player, for a match in a sum of positions of one game.

import { readPosition } from "../../src/api/positions.js";
import { value, winningMoves } from "../../src/api/value.js";
import { NimberError, quoted } from "../../src/errors.js";
import { splitList } from "../../src/games/arguments.js";
import { type Game, type Position, partsOf } from "../../src/games/game.js";
import { parseGame } from "../../src/games/spec.js";
import { safePosition } from "../../src/solve/positions.js";

/** Positions that are played side by side. */
export type Parts = readonly Position[];
export type Board = Parts;

export interface Table {
  readonly game: string;
  readonly misere: boolean;
  readonly board: Board;
}

export interface Move {
  readonly component: number;
  readonly to: Parts;
}

export interface Choices {
  readonly options: readonly Parts[];
  readonly hasMore: boolean;
}

const MOST_LISTED = 48;
const MOST_HINTS = 24;
const MOST_COMPONENTS = 24;
/** How many of a position's moves are searched for one that was typed. */
const MOST_SEARCHED = 5_000_000;

/** An option that leaves nothing is written 0, as an empty heap is. */
function keyOf(parts: Parts): string {
  const spelled = parts.map(String).filter((part) => part !== "" && part !== "0");
  return spelled.sort().join("+");
}

/** `5 + 7`, `5 7` or `(3, 5) + (2, 4)`, as the heaps of each part. With one heap, a comma parts them too. */
function splitSum(game: Game, text: string): string[][] {
  const tight = text.replace(/[()[\]{}]/g, " ").replace(/\s*,\s*/g, ",");
  const isOneHeap = (game.heaps ?? 1) === 1;
  const terms = tight.split(isOneHeap ? /[+,\s]/ : "+").filter((term) => term.trim() !== "");
  return terms.length > 0 ? terms.map((term) => splitList(term.trim().replace(/\s+/g, ","))) : [[]];
}

export function readStart({ game: name, text }: { game: string; text: string }): Board {
  const game = parseGame(name);
  const terms = splitSum(game, text);
  if (terms.length > MOST_COMPONENTS) throw new NimberError("LIMIT", `a sum may have ${MOST_COMPONENTS} parts here`);
  return terms.map((heaps) => {
    const position = readPosition(game, heaps);
    if (position.every((heap) => heap <= Number.MAX_SAFE_INTEGER)) return safePosition(game, position);
    throw new NimberError("LIMIT", "the page plays heaps below 2^53; the nimber command goes further");
  });
}

function* optionsOf(game: Game, position: Position): Generator<Parts> {
  for (const option of game.moves(position)) yield partsOf(option).map((part) => [...part]);
}

export function listMoves({ game: name, board }: Table): Choices[] {
  const game = parseGame(name);
  return board.map((position) => {
    const options = new Map<string, Parts>();
    for (const parts of optionsOf(game, position)) {
      if (options.has(keyOf(parts))) continue;
      if (options.size === MOST_LISTED) return { options: [...options.values()], hasMore: true };
      options.set(keyOf(parts), parts);
    }
    return { options: [...options.values()], hasMore: false };
  });
}

export function readMove({ game: name, board, component, text }: Table & { component: number; text: string }): Parts {
  const game = parseGame(name);
  const wanted = keyOf(splitSum(game, text).map((heaps) => heaps.map(Number)));
  let searched = 0;
  for (const parts of text.trim() ? optionsOf(game, board[component]) : []) {
    if (keyOf(parts) === wanted) return parts;
    if (++searched === MOST_SEARCHED) throw new NimberError("LIMIT", "there are too many moves to check that one");
  }
  throw new NimberError("BAD_POSITION", `no move from ${board[component]} leaves ${quoted(text)}`);
}

const sumOf = ({ game, board }: Table): { game: string; position: Position }[] =>
  board.map((position) => ({ game, position }));

async function findWinning(table: Table, limit: number): Promise<{ moves: Move[]; isLost: boolean }> {
  const { moves, outcome } = await winningMoves(sumOf(table), { misere: table.misere, limit });
  const found = moves.map(({ component, to }) => ({ component, to: to.map((part) => part.map(Number)) }));
  return { moves: found, isLost: outcome === "P" };
}

export async function advise(table: Table): Promise<{ moves: Move[]; text: string }> {
  const { moves, isLost } = await findWinning(table, MOST_HINTS);
  const found = await value(sumOf(table), { misere: table.misere });
  const worth = found.value === null ? "" : `The position has value ${found.value}. `;
  const verdict = isLost ? "It is cold: every move loses against perfect play." : "A move marked ★ wins.";
  return { moves, text: [worth + verdict, ...(found.notes ?? [])].join(" ") };
}

/** A winning move if there is one, and else the first that the rules list; none at the end of the match. */
export async function reply(table: Table): Promise<Move | undefined> {
  const choices = listMoves(table);
  const component = choices.findIndex(({ options }) => options.length > 0);
  if (component < 0) return undefined;
  const { moves, isLost } = await findWinning(table, 1);
  if (isLost) return { component, to: choices[component].options[0] };
  if (moves.length > 0) return moves[0];
  throw new NimberError("LIMIT", "there is a winning move, but it is out of reach");
}
