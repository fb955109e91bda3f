// The range, the plot and the position that a game opens with: quick to compute, and with enough in them to show a pattern.
import { boxSize, positionsInBox } from "../../src/engines/rows.js";
import { type Game, type Position, tableHeaps } from "../../src/games/game.js";
import { factsOf } from "../../src/games/shapes/kinds.js";
import { kindsFor, type PlotKind } from "../../src/plot/kinds.js";

/** Where fewer of a box's cells than this are positions, a picture of the box is nearly empty. */
const SPARSE_SHARE = 0.05;
/** A sparse table costs little more than a walk of its box, so the box can be this large. */
const SPARSE_CELLS = 2 ** 20;
/** With more heaps than this, a match starts from small ones, since its table grows as their product. */
const MOST_LARGE_HEAPS = 4;

const largestHeapFor = (game: Game, cells: number): number => Math.floor(cells ** (1 / tableHeaps(game)));

function usualTo(game: Game): number {
  if (tableHeaps(game) === 1) return factsOf(game).code ? 2000 : 300;
  return Math.max(1, Math.min(40, largestHeapFor(game, 2000)));
}

/** The largest number of the position that the game starts from when it is given none; Infinity if it has no such start. */
function largestAtStart(game: Game): number {
  try {
    return Math.max(0, ...(game.start?.([]) ?? []).map(Number)) || Number.POSITIVE_INFINITY;
  } catch {
    return Number.POSITIVE_INFINITY;
  }
}

export function firstView(game: Game): { suitableTo: number; suitableKind: PlotKind } {
  const [to, start] = [usualTo(game), largestAtStart(game)];
  if (tableHeaps(game) === 1) return { suitableTo: Math.min(to, start), suitableKind: "values" };
  const isSparse = tableHeaps(game) === 2 && [...positionsInBox(game, to)].length < SPARSE_SHARE * boxSize(game, to);
  if (!isSparse) return { suitableTo: to, suitableKind: kindsFor(game)[0] };
  return { suitableTo: Math.min(largestHeapFor(game, SPARSE_CELLS) - 1, start), suitableKind: "histogram" };
}

/** A position with a few moves in it. Empty where none is found, as where the game has a start of its own. */
export function samplePosition(game: Game): string {
  const heaps = tableHeaps(game);
  // A lone head is mostly won in one move.
  if (game.coins) return heaps === 1 ? "5 + 9 + 14" : "2,3 + 3,5 + 5,4";
  const rising = Array.from({ length: heaps }, (_, heap) => (heaps === 1 ? 14 : 5 + 4 * heap));
  const small = heaps > MOST_LARGE_HEAPS ? [rising.map((_, heap) => 1 + (heap % (usualTo(game) + 1)))] : [];
  const fitting = [...small, rising, rising.toReversed()].find((position) => game.valid?.(position) ?? true);
  if (!game.nodes && (fitting || game.start)) return fitting?.join() ?? "";
  let last: Position = [];
  for (const position of positionsInBox(game, usualTo(game))) last = [...position];
  return last.map((heap) => game.nodes?.nameOf(heap) ?? heap).join();
}
