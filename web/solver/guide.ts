// What the page says about a game.
import { type GameInfo, games } from "../../src/api/games.js";
import { readCount } from "../../src/api/options.js";
import { boxSize } from "../../src/engines/rows.js";
import { type Game, tableHeaps } from "../../src/games/game.js";
import { findOtherPage } from "../../src/games/no-grundy-value/pages.js";
import { isRule } from "../../src/games/rule/index.js";
import { parseGame, splitSpec } from "../../src/games/spec.js";
import { isSquare, kindsFor, type PlotKind } from "../../src/plot/kinds.js";
import { MOST_SOLVED_HEAPS } from "../../src/solve/strategies/automaton.js";
import { type Choice, OWN_RULE } from "../view.js";
import { firstView, samplePosition } from "./first-view.js";

/** A box of this many positions takes a moment in most games. */
const QUICK_POSITIONS = 2 ** 17;

export interface Description {
  readonly info: Pick<
    GameInfo,
    "name" | "usage" | "rules" | "theorem" | "citation" | "impartial" | "heaps" | "tableHeaps"
  >;
  /** On one line. */
  readonly rule?: string;
  /** None for a game with no Grundy value. */
  readonly kinds: readonly PlotKind[];
  readonly squareKinds: readonly PlotKind[];
  /** A range that is quick to compute and shows the game's pattern. */
  readonly suitableTo: number;
  readonly suitableKind: PlotKind | "";
  /** It is a game on one heap, with a value at every heap. */
  readonly hasPeriod: boolean;
  /** It has few enough heaps for an automaton. */
  readonly canSolve: boolean;
  /** A position is the place of a head, and may be typed as coins. */
  readonly hasCoins: boolean;
  readonly samplePosition: string;
}

function pageOfRule(game: Game): Description["info"] {
  const texts = { name: OWN_RULE, usage: OWN_RULE, rules: "", theorem: null, citation: null };
  return { ...texts, impartial: true, heaps: tableHeaps(game), tableHeaps: tableHeaps(game) };
}

export { listedGames as catalog } from "../../src/api/games.js";

export function describe(name: string): Description {
  const other = findOtherPage(splitSpec(name).name);
  if (other)
    return {
      info: games(name),
      kinds: [],
      squareKinds: [],
      suitableTo: 0,
      suitableKind: "",
      hasPeriod: false,
      canSolve: false,
      hasCoins: false,
      samplePosition: "",
    };
  const game = parseGame(name);
  const kinds = kindsFor(game);
  return {
    info: isRule(name) ? pageOfRule(game) : games(name),
    rule: game.rule,
    kinds,
    squareKinds: kinds.filter((kind) => isSquare(game, kind)),
    ...firstView(game),
    hasPeriod: tableHeaps(game) === 1 && !game.valid,
    canSolve: tableHeaps(game) <= MOST_SOLVED_HEAPS,
    hasCoins: game.coins !== undefined,
    samplePosition: samplePosition(game),
  };
}

/** The page's own numbers have commas between their thousands, so a typed one may too. */
export function readLargestHeap(text: string): number {
  const isGrouped = /^\d{1,3}([,\s]\d{3})+$/.test(text);
  return readCount(isGrouped ? text.replace(/\D/g, "") : text, "the largest heap");
}

export function isQuick({ game, to }: Choice): boolean {
  return boxSize(parseGame(game), readLargestHeap(to)) <= QUICK_POSITIONS;
}
