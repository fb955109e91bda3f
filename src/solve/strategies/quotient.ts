// Answers for misere play of a one-heap game by its quotient: the whole, or the partial one of the heaps in question. A
// quotient may be out of reach, so it gets no more effort than a search might take, and then leaves the question to that.
import { isPlainMisere } from "../../engines/play.js";
import type { BigPosition, Game } from "../../games/game.js";
import { factsOf } from "../../games/shapes/kinds.js";
import { max } from "../../numbers/integers.js";
import type { Run } from "../run.js";
import type { Approach, Strategy } from "../strategy.js";
import type * as Solvers from "./quotient-solvers.js";

/** In the steps of a quotient's Budget. The most is some ten seconds; a search of less than the least is over at once. */
const MOST_EFFORT = 2 ** 31;
const LEAST_EFFORT = 2 ** 21;
const STEPS_PER_SEARCHED_POSITION = 500;

/** Hardy and Ramanujan's estimate. More tokens than this would only overflow it. */
function partitionsOf(tokens: number): number {
  const count = Math.min(tokens + 1, 10_000);
  return Math.exp(Math.PI * Math.sqrt((2 * count) / 3)) / (4 * Math.sqrt(3) * count);
}

/**
 * A search may meet each way to lower the heaps, or for a code each partition of the tokens. In any other game that
 * splits, the parts may have more tokens than the heap had, so there the figure only grows fast enough to be safe.
 */
function searchedPositions(game: Game, heaps: readonly number[]): number {
  const { splits, code } = factsOf(game);
  if (!splits) return heaps.reduce((count, heap) => count * (heap + 1), 1);
  const tokens = heaps.reduce((total, heap) => total + heap, 0);
  return code ? partitionsOf(tokens) : 3 ** tokens;
}

/** Nothing where a search would be over at once, unless the quotient `isWanted` all the same. */
function offer<Answer>(
  run: Run,
  heaps: BigPosition,
  isWanted: boolean,
  open: (solvers: typeof Solvers, reach: Solvers.Reach) => Promise<Answer | undefined>,
): Strategy<Answer>[] {
  if (!isPlainMisere(run) || run.engine === "reference" || (run.game.heaps ?? 1) !== 1) return [];
  const steps = STEPS_PER_SEARCHED_POSITION * searchedPositions(run.game, heaps.map(Number));
  if (steps < LEAST_EFFORT && !isWanted) return [];
  const reach = { heap: heaps.reduce(max), effort: Math.max(LEAST_EFFORT, Math.min(steps, MOST_EFFORT)) };
  return [{ method: "quotient", cost: 1, open: async () => open(await import("./quotient-solvers.js"), reach) }];
}

/** The engines are faster for single heaps that never split. */
const splits = ({ game, misere }: Run): boolean => misere && factsOf(game).splits === true;

/** As `kayles` and `0.77` are. A game of the user's own is not known by its name. */
function isSameGame(a: Run, b: Run): boolean {
  const keyOf = ({ game, isOwnGame }: Run): string | undefined =>
    isOwnGame ? undefined : JSON.stringify((!game.valid && factsOf(game).identity?.(false)) || game.name);
  return a === b || (keyOf(a) !== undefined && keyOf(a) === keyOf(b));
}

export const byQuotient: Approach = {
  // `verify` asks for the engine "wasm", to compare with the search however small the range is.
  rows: (run) =>
    splits(run)
      ? offer(run, [BigInt(run.to)], run.engine === "wasm", ({ openRows }, reach) => openRows(run, reach))
      : [],

  positions(run, { positions, to }) {
    if (!splits(run) || factsOf(run.game).prefersSearch) return [];
    return offer(run, [positions.flat().reduce(max, 0n)], false, ({ openHeaps }, reach) => openHeaps(run, reach, to));
  },

  wholeSum(parts, to) {
    const [{ run }] = parts;
    if (!run.misere || factsOf(run.game).prefersSearch) return [];
    const isOneGame = parts.every((part) => isSameGame(part.run, run));
    const heaps = parts.flatMap(({ position }) => position);
    return isOneGame ? offer(run, heaps, false, ({ openSum }, reach) => openSum(parts, reach, to)) : [];
  },

  oracle: (run) =>
    splits(run) ? offer(run, [BigInt(run.to)], true, ({ openOracle }, reach) => openOracle(run, reach)) : [],
};
