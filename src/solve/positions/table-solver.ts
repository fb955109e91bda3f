import { NimberError } from "../../errors.js";
import { type BigPosition, type Option, type Position, partsOf } from "../../games/game.js";
import { optionsOf } from "../../games/guard.js";
import { methodOfEngine } from "../engines.js";
import type { Run } from "../run.js";
import { cellsBelow, safePosition, spellPosition, toBig } from "./components.js";
import { pickPositions } from "./picking.js";
import type { Needs, PositionSolver } from "./solver.js";

/** About a second's work for the lattice kernel, and for a sieve. */
const CELLS_WITH_FALLBACK = 2 ** 27;
const HEAPS_WITH_FALLBACK = 2 ** 22;
export const MOST_LISTED_OPTIONS: number = 2 ** 22;

/** The options of a position from its rules, with stops for breath, as long as they are few enough to list. */
export async function* listOptions({ game, job }: Run, position: BigPosition): AsyncGenerator<Option> {
  let count = 0;
  for (const option of optionsOf(game, safePosition(game, position))) {
    if (++count > MOST_LISTED_OPTIONS) {
      const cause = `more than ${MOST_LISTED_OPTIONS} options, and no formula picks among them`;
      throw new NimberError("LIMIT", `${game.name} at ${spellPosition(position)} has ${cause}`);
    }
    if (count % 256 === 0 && job.shouldYield) await job.yield();
    yield option;
  }
}

/** From the kernel's table of a box that holds the positions, or their options. */
export function openTableSolver(run: Run, needs: Needs): PositionSolver {
  function requireReach(position: Position): void {
    const most = position.length === 1 ? HEAPS_WITH_FALLBACK : CELLS_WITH_FALLBACK;
    if (!needs.hasFallback || cellsBelow(position) <= most) return;
    throw new NimberError("LIMIT", `${run.game.name} at ${spellPosition(position)} is too large to compute`);
  }

  async function value(big: BigPosition): Promise<bigint> {
    const position = safePosition(run.game, big);
    requireReach(position);
    return BigInt((await pickPositions(run, [position]))[0]);
  }

  return {
    method: methodOfEngine(run),
    value,
    isCold: async (position) => (await value(position)) === 0n,
    async *movesTo(position, target) {
      requireReach(safePosition(run.game, position));
      const options: Option[] = [];
      for await (const option of listOptions(run, position)) options.push(option);
      const parts = options.flatMap((option) => partsOf(option));
      const values = parts.length > 0 ? await pickPositions(run, parts) : [];
      let at = 0;
      for (const option of options) {
        if (BigInt(partsOf(option).reduce((total) => total ^ values[at++], 0)) === target) yield toBig(option);
      }
    },
    close() {},
  };
}
