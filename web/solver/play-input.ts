// Reads the positions and the moves that a player types.

import { readBigCount } from "../../src/api/options.js";
import { readPosition } from "../../src/api/positions.js";
import { NimberError, quoted } from "../../src/errors.js";
import { splitList } from "../../src/games/arguments.js";
import { looksLikeBoard } from "../../src/games/coins/board.js";
import { type BigPosition, type Game, type Position, partsOf } from "../../src/games/game.js";
import { NUMERAL } from "../../src/games/graph/token.js";
import { ascending } from "../../src/numbers/enumerate.js";
import { isSafe } from "../../src/solve/positions.js";
import { bySize, type Heap, isSmall, type Part, type Parts, partOf } from "./play-heaps.js";
import { familyTest, shapeTest } from "./play-legality.js";
import { familyOf, nameOf, notationOf } from "./play-notation.js";
import { ordersOf, RuleMoves, ruleFor, ruleForLargeHeaps } from "./play-rule.js";

/** One part of a start: its heaps, or coins such as HTTHT. */
export type Typed = Part | string;

const MOST_COMPONENTS = 24;
/** Up to this many heaps, a move is tried with them in every order. */
const MOST_REORDERED = 6;
/** In the other games, an emptied heap stays as 0. */
const DROP_EMPTY_HEAPS = ["tower-nim", "rotisserie-nim", "antonim", "greedy-nim"];

/** A plus sign, unless it has no space beside it and follows a power in the same heap, as in 10^100+5. */
const SUM_SIGN = /(?<!(?:\^|\de)[^\s,]*)\+|\+(?=\s)/i;

/** `5 + 7`, `5 7` or `(3, 5) + (2, 4)`, as the heaps of each part. With one heap, a comma parts them too. */
function splitSum(game: Game, text: string): BigPosition[] {
  const { nodes } = game;
  if (nodes) {
    // A double click on the plot gives a node's number, which is never the name of another.
    const nodeOf = (word: string): bigint => BigInt(NUMERAL.test(word) ? word : nodes.positionOf(word));
    return (text.match(/[^+,\s]+/g) ?? []).map((word) => [nodeOf(word)]);
  }
  if (/\d,0\d\d\b/.test(text)) {
    throw new NimberError("BAD_POSITION", "a comma parts two heaps, so write a large heap without any, as in 1000");
  }
  const tight = text.replace(/[()[\]{}]/g, " ").replace(/\s*([,*/^-])\s*/g, "$1");
  const isOneHeap = (game.heaps ?? 1) === 1;
  const partedBy = (sign: RegExp): BigPosition[] =>
    tight
      .split(sign)
      .flatMap((term) => (isOneHeap ? term.split(/[,\s]/) : term))
      .filter((term) => term.trim() !== "")
      .map((term) =>
        splitList(term.trim().replace(/\s+/g, ",")).map((heap) => readBigCount(heap, "the heap", "BAD_POSITION")),
      );
  // Links hold typed text, so a sum of small positions such as 2^10+5 must stay one.
  const sum = partedBy(/\+/);
  const isPosition = (part: BigPosition): boolean => isOneHeap || game.heaps === "any" || part.length === game.heaps;
  return sum.every((part) => isSafe(part) && isPosition(part)) ? sum : partedBy(SUM_SIGN);
}

/** The rows or grids of coins that a text has, if it has nothing else. */
export function readCoins(game: Game, text: string): string[] | undefined {
  const words = text.trim().split(/[+\s]+/);
  return game.coins && words.every(looksLikeBoard) ? words : undefined;
}

export function readBoard(game: Game, text: string): Parts {
  const terms = splitSum(game, text);
  if (terms.length > MOST_COMPONENTS) throw new NimberError("LIMIT", `a sum may have ${MOST_COMPONENTS} parts here`);
  return (terms.length > 0 ? terms : [[]]).map((heaps) => partOf(readPosition(game, heaps)));
}

/**
 * The positions that typed heaps may stand for, each with as many heaps as `from`. Where a game has any number of
 * heaps, the empty ones may be left out; and where it has a canonical form, their order is of no account. No more is
 * asked of that form, which may rename things: in the divisor game it is the same for 5 as for 2.
 */
function readingsOf<Size extends Heap>(
  game: Game,
  from: Part,
  typed: readonly Size[],
): Iterable<readonly (Size | 0)[]> {
  const isFixed = game.heaps !== "any" && typed.some((heap) => heap > 0);
  if (typed.length > from.length || (isFixed && typed.length < from.length)) return [];
  const padded = from.map((_, at) => typed[at] ?? 0);
  if (!game.canonical) return [padded];
  if (from.length <= MOST_REORDERED) return ordersOf(padded);
  const ranked = [...from.keys()].sort((a, b) => bySize(from[a], from[b]));
  return [padded, from.map((_, at) => padded.toSorted(bySize)[ranked.indexOf(at)])];
}

/** The same for all spellings of an option: with its parts or heaps in another order, or without the empty ones. */
function keyOf(game: Game, parts: readonly Position[]): string {
  const left = parts.filter((part) => part.some((heap) => heap > 0));
  return left
    .map((part) => String(game.canonical ? ascending(part) : part))
    .sort()
    .join("+");
}

function findMove(game: Game, from: Position, typed: readonly Position[]): Parts | undefined {
  const { taking } = notationOf(game);
  if (taking) {
    const [[left, second, ...more], ...others] = typed;
    const take = from[0] - left;
    if (more.length + others.length > 0 || !(take >= 1 && take <= taking.limit(from))) return undefined;
    const to = [left, taking.next(from, take)];
    return [undefined, to[1], game.canonical?.(to)[1]].includes(second) ? [to] : undefined;
  }
  const rule = ruleFor(game);
  const byRule = rule && new RuleMoves(rule, from);
  const reaches = byRule ? (_: Position, to: Position) => byRule.leaves([to]) : (familyTest(game) ?? shapeTest(game));
  if (reaches) {
    for (const heaps of typed.length === 1 ? readingsOf(game, from, typed[0]) : []) {
      const to = DROP_EMPTY_HEAPS.includes(familyOf(game).name) ? heaps.filter((heap) => heap > 0) : heaps;
      if ((game.valid?.(to) ?? true) && reaches(from, heaps)) return [to];
    }
    return byRule?.findSum(typed);
  }
  const wanted = keyOf(game, typed);
  for (const option of game.moves(from)) if (keyOf(game, partsOf(option)) === wanted) return partsOf(option);
  return undefined;
}

/** With a heap of 2^53 or more, before the move or after it, only a rule can tell. */
function findLargeMove(game: Game, from: Part, typed: Parts): Parts | undefined {
  const rule = ruleForLargeHeaps(game);
  if (!rule) return undefined;
  const byRule = new RuleMoves(rule, from);
  const readings = typed.length === 1 ? [...readingsOf(game, from, typed[0])] : [];
  const to = readings.find((heaps) => byRule.leaves([heaps]));
  return to ? [to] : byRule.findSum(typed);
}

/** The option of `from` that a text names. */
export function readOption(game: Game, from: Part, text: string): Parts {
  const typed = splitSum(game, text).map(partOf);
  if (typed.length === 0) throw new NimberError("BAD_POSITION", "type what the move leaves, or 0 for nothing");
  const option = isSmall(from) && typed.every(isSmall) ? findMove(game, from, typed) : findLargeMove(game, from, typed);
  if (option) return option;
  throw new NimberError("BAD_POSITION", `no move from ${nameOf(notationOf(game), from)} leaves ${quoted(text)}`);
}
