// What the page says about a game.
import { type GameInfo, games } from "../../src/api/games.js";
import { readCount } from "../../src/api/options.js";
import { period } from "../../src/api/period.js";
import { type Game, tableHeaps } from "../../src/games/game.js";
import { findOtherPage } from "../../src/games/no-grundy-value/pages.js";
import { factsOf } from "../../src/games/shapes/kinds.js";
import { parseGame, splitSpec } from "../../src/games/spec.js";
import { isSquare, kindsFor, type PlotKind } from "../../src/plot/kinds.js";
import type { Choice } from "../view.js";

/** Short tables often end before their proof does. */
const LEAST_PERIOD_SEARCH = 2 ** 16;

export interface Description {
  readonly info: GameInfo;
  /** None for a game with no Grundy value. */
  readonly kinds: readonly PlotKind[];
  readonly squareKinds: readonly PlotKind[];
  /** A range that is quick to compute and shows the game's pattern. */
  readonly suitableTo: number;
  readonly samplePosition: string;
}

export const catalog = (): GameInfo[] => games();

function suitableTo(game: Game): number {
  const heaps = tableHeaps(game);
  if (heaps === 1) return factsOf(game).code ? 2000 : 300;
  return Math.max(1, Math.min(40, Math.floor(2000 ** (1 / heaps))));
}

/** A position with a few moves in it; empty where the game has a start of its own. */
function samplePosition(game: Game): string {
  const heaps = tableHeaps(game);
  const rising = Array.from({ length: heaps }, (_, heap) => (heaps === 1 ? 14 : 5 + 4 * heap));
  const fitting = [rising, rising.toReversed()].find((position) => game.valid?.(position) ?? true);
  return fitting?.join(",") ?? "";
}

export function describe(name: string): Description {
  const other = findOtherPage(splitSpec(name).name);
  if (other) return { info: games(name), kinds: [], squareKinds: [], suitableTo: 0, samplePosition: "" };
  const game = parseGame(name);
  const kinds = kindsFor(game);
  return {
    info: games(name),
    kinds,
    squareKinds: kinds.filter((kind) => isSquare(game, kind)),
    suitableTo: suitableTo(game),
    samplePosition: samplePosition(game),
  };
}

/** The page's own numbers have commas between their thousands, so a typed one may too. */
export function readLargestHeap(text: string): number {
  const isGrouped = /^\d{1,3}([,\s]\d{3})+$/.test(text);
  return readCount(isGrouped ? text.replace(/\D/g, "") : text, "the largest heap");
}

export function findPeriod({ game, to, misere }: Choice): ReturnType<typeof period> {
  return period(game, { to: Math.max(LEAST_PERIOD_SEARCH, readLargestHeap(to)), misere, threads: 1 });
}
