// The rules and the perfect player, for a match in a sum of positions of one game.
import { type MoveOptions, value, winningMoves } from "../../src/api/value.js";
import { isLimit, NimberError } from "../../src/errors.js";
import { type Game, type Position, partsOf } from "../../src/games/game.js";
import { parseGame } from "../../src/games/spec.js";
import { totalOf } from "../../src/numbers/integers.js";
import { explain } from "./messages.js";
import { bySize, isSmall, type Part, type Parts, partOf } from "./play-heaps.js";
import { readBoard, readCoins, readOption } from "./play-input.js";
import { LargeMoves } from "./play-large.js";
import { type Notation, nameOf, notationOf, type Picture } from "./play-notation.js";
import { ruleForLargeHeaps } from "./play-rule.js";
import { COLD, countWinning, judge, type Verdict } from "./play-verdict.js";

export interface Rules {
  readonly game: string;
  readonly misere: boolean;
}

export interface Table extends Rules {
  readonly board: Parts;
}

export interface Move {
  readonly component: number;
  readonly to: Parts;
  /** For its button: what it leaves, or the element that it takes. */
  readonly label: string;
  /** For the list of the moves made. */
  readonly text: string;
}

/** One part of the board, as the page shows it. */
export interface Component {
  readonly name: string;
  readonly isEmpty: boolean;
  readonly picture?: Picture;
  readonly caption?: string;
  /** What a move does with its label. */
  readonly verb: "leave" | "take";
  readonly moves: readonly Move[];
  readonly hasMore: boolean;
}

export interface Start {
  readonly board: Parts;
  /** nimber's first move, if it has one to make and found it at once. */
  readonly opening?: Move;
}

export interface Advice {
  /** The winning moves, those that take most first. */
  readonly moves: readonly Move[];
  readonly text: string;
}

const MOST_LISTED = 48;
/** From a heap of 2^53 or more, where a button takes a line or several. */
const MOST_LISTED_LARGE = 12;
/** A move's button spells out each part that it leaves. */
const MOST_PARTS_LEFT = 20_000;
/** Winning moves that are counted and ordered. A large heap may have billions. */
const MOST_COUNTED = 1000;
/** How long a start is tried out. A refusal mostly comes from the plan, before any search. */
const TRIAL_MS = 1000;

const keyOf = (parts: Parts): string => parts.map(String).sort().join("+");
const play = (table: Table, { component, to }: Move): Table => ({
  ...table,
  board: table.board.toSpliced(component, 1, ...to),
});

/** The moves on one board, under the names that the page gives them. */
class Moves {
  readonly game: Game;
  readonly notation: Notation;
  private readonly board: Parts;

  constructor({ game, board }: Table) {
    this.game = parseGame(game);
    this.notation = notationOf(this.game);
    this.board = board;
  }

  /** The first `most` that the rules list. */
  list(component: number, most: number): Move[] {
    const from = this.board[component];
    const elements = isSmall(from) ? this.notation.elements?.(from) : undefined;
    const moves = new Map<string, Move>();
    for (const to of this.optionsOf(from)) {
      const label = elements?.[moves.size];
      const move = label ? { component, to, label, text: `take ${label}` } : this.leaving(component, to);
      if (!moves.has(keyOf(to)) && moves.set(keyOf(to), move).size === most) break;
    }
    return [...moves.values()];
  }

  private *optionsOf(from: Part): Generator<Parts> {
    if (isSmall(from)) {
      for (const option of this.game.moves(from)) yield partsOf(option).map((part) => [...part]);
      return;
    }
    const rule = ruleForLargeHeaps(this.game);
    if (!rule) throw new NimberError("LIMIT", "the page checks this game's moves only for heaps below 2^53");
    yield* new LargeMoves(rule, from).options();
  }

  leaving(component: number, to: Parts): Move {
    if (to.length > MOST_PARTS_LEFT) {
      throw new NimberError("LIMIT", `a move here leaves ${to.length} heaps, and the page shows ${MOST_PARTS_LEFT}`);
    }
    const label = to.map((part) => nameOf(this.notation, part)).join(" + ") || "0";
    return { component, to, label, text: `${nameOf(this.notation, this.board[component])} → ${label}` };
  }

  /** Names options that come from elsewhere than `list`. */
  name(options: readonly Pick<Move, "component" | "to">[]): Move[] {
    const picks = this.notation.elements ? this.board.flatMap((_, component) => this.list(component, Infinity)) : [];
    const byKey = new Map(picks.map((move) => [`${move.component}:${keyOf(move.to)}`, move]));
    return options.map(({ component, to }) => byKey.get(`${component}:${keyOf(to)}`) ?? this.leaving(component, to));
  }

  /** How much a move takes off the board. */
  amountOf({ component, to }: Move): bigint {
    return this.sizeOf(this.board[component]) - totalOf(to.map((part) => this.sizeOf(part)));
  }

  sizeOf(part: Part): bigint {
    return isSmall(part) ? BigInt(this.notation.size(part)) : totalOf(part.map(BigInt));
  }
}

export function listMoves(table: Table): Component[] {
  const moves = new Moves(table);
  const { picture, caption, elements } = moves.notation;
  return table.board.map((position, component) => {
    const most = elements ? Infinity : isSmall(position) ? MOST_LISTED : MOST_LISTED_LARGE;
    const listed = moves.list(component, most + 1);
    return {
      name: nameOf(moves.notation, position),
      isEmpty: moves.sizeOf(position) === 0n,
      ...(isSmall(position) && { picture: picture?.(position), caption: caption?.(position) }),
      verb: elements ? "take" : "leave",
      moves: listed.slice(0, most),
      hasMore: listed.length > most,
    };
  });
}

export function readMove({ component, text, ...table }: Table & { component: number; text: string }): Move {
  const moves = new Moves(table);
  return moves.leaving(component, readOption(moves.game, table.board[component], text));
}

const sumOf = ({ game, board }: Table): { game: string; position: Part }[] =>
  board.map((position) => ({ game, position }));

async function findWinning(table: Table, options: MoveOptions) {
  const { moves, outcome, truncated } = await winningMoves(sumOf(table), { misere: table.misere, ...options });
  const found = moves.map(({ component, to }) => ({ component, to: to.map(partOf) }));
  return { moves: new Moves(table).name(found), isLost: outcome === "P", truncated };
}

export async function advise(table: Table): Promise<Advice> {
  const { moves, isLost, truncated } = await findWinning(table, { limit: MOST_COUNTED });
  const found = await value(sumOf(table), { misere: table.misere });
  const worth = found.value === null ? "" : `The position has value ${found.value}. `;
  const order = moves.length > 1 ? ", with those that take most first" : "";
  const verdict = isLost ? COLD : `${countWinning(moves.length, truncated)}, marked ★${order}.`;
  const all = new Moves(table);
  moves.sort((a, b) => bySize(all.amountOf(b), all.amountOf(a)));
  return { moves, text: [worth + verdict, ...(found.notes ?? [])].join(" ") };
}

/** The first move that the rules list in each component that has any. */
function firstMoves(table: Table): Move[] {
  const moves = new Moves(table);
  return table.board.flatMap((_, component) => moves.list(component, 1));
}

async function bestMove(table: Table, signal?: AbortSignal): Promise<Move | undefined> {
  const [first] = firstMoves(table);
  if (!first) return undefined;
  const { moves, isLost } = await findWinning(table, { limit: 1, signal });
  if (isLost) return first;
  if (moves.length > 0) return moves[0];
  throw new NimberError("LIMIT", "there is a winning move, but it is out of reach");
}

/** A winning move if there is one, and else the first that the rules list; none at the end of the match. */
export const reply = (table: Table): Promise<Move | undefined> => bestMove(table);

/**
 * Refuses a start if the perfect player could not answer a first move in each of its parts. A start that only needs a
 * long search is let through, since the search can be stopped.
 */
async function tryStart(table: Table, userMovesFirst: boolean): Promise<Start> {
  // A large heap may have moves that cannot be listed.
  if (!table.board.every(isSmall)) listMoves(table);
  const signal = AbortSignal.timeout(TRIAL_MS);
  let opening: Move | undefined;
  try {
    opening = userMovesFirst ? undefined : await bestMove(table, signal);
    const faced = opening ? play(table, opening) : table;
    for (const move of firstMoves(faced)) await bestMove(play(faced, move), signal);
  } catch (error) {
    if (!(error instanceof NimberError && error.code === "ABORTED")) throw error;
  }
  return { board: table.board, opening };
}

/** A game with infinitely many options refuses to give the first. */
function listsMoves(game: Game, position: Position): boolean {
  try {
    game.moves(position)[Symbol.iterator]().next();
    return true;
  } catch (error) {
    if (isLimit(error)) return false;
    throw error;
  }
}

/** Typed coins, moves that cannot be listed, and large heaps that cannot be played get a verdict in place of a match. */
export async function readStart(start: Rules & { text: string; userMovesFirst: boolean }): Promise<Start | Verdict> {
  const game = parseGame(start.game);
  const coins = readCoins(game, start.text);
  if (coins) return judge(start, coins, "a match takes the places of the heads, as numbers");
  const board = readBoard(game, start.text);
  return tryStart({ ...start, board }, start.userMovesFirst).catch((error) => {
    if (!isLimit(error)) throw error;
    if (!board.every(isSmall)) return judge(start, board, explain(error).message);
    if (board.every((position) => listsMoves(game, position))) throw error;
    return judge(start, board, "the moves cannot be listed");
  });
}
