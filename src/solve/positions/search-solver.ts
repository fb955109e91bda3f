import { type BigPosition, type Game, partsOf } from "../../games/game.js";
import type { Run } from "../run.js";
import { cellsBelow, safePosition, toBig } from "./components.js";
import { openSearcher, sumOfValues } from "./searcher.js";
import type { Needs, PositionSolver } from "./solver.js";
import { listOptions } from "./table-solver.js";

/**
 * The plain options to examine before a formula stands in: a few seconds' worth where the search is likely to end, and
 * few where it is not. They are counted, not timed, so that the answer is the same on every machine.
 */
const EFFORT = { inModestBox: 200_000_000, usual: 10_000_000, withVastHeap: 200_000 };
const MODEST_BOX = 2 ** 21;

function effortBeforeFallback(game: Game, positions: readonly BigPosition[]): number {
  // The numbers of a poset's position are not sizes, and say nothing of its search.
  if (game.heaps === "any") return EFFORT.usual;
  if (positions.every((position) => cellsBelow(position) <= MODEST_BOX)) return EFFORT.inModestBox;
  return positions.flat().some((heap) => heap > EFFORT.usual) ? EFFORT.withVastHeap : EFFORT.usual;
}

export async function openSearchSolver(run: Run, needs: Needs): Promise<PositionSolver> {
  const { game } = run;
  const effort = Math.floor(effortBeforeFallback(game, needs.positions) / (game.optionCost ?? 1));
  const searcher = await openSearcher(run, needs.hasFallback ? effort : undefined);
  return {
    method: run.engine === "reference" && !run.misere ? "reference" : "search",
    value: async (position) => BigInt(await searcher.value(safePosition(game, position))),
    isCold: async (position) => searcher.isCold([safePosition(game, position)]),
    async *movesTo(position, target) {
      for await (const option of listOptions(run, position)) {
        const parts = partsOf(option);
        const hits =
          target === 0n ? await searcher.isCold(parts) : BigInt(await sumOfValues(searcher, parts)) === target;
        if (hits) yield toBig(option);
      }
    },
    close: () => searcher.close(),
  };
}
