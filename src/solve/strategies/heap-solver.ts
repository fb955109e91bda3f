// Positions of a game whose shape lists the moves of a heap, from the values of its heaps alone.

import { addsUp } from "../../engines/play.js";
import { type BigPosition, type Option, tableHeaps } from "../../games/game.js";
import type { HeapValues } from "../../games/shapes/kind.js";
import { factsOf } from "../../games/shapes/kinds.js";
import { max, min } from "../../numbers/integers.js";
import type { PeriodicValues } from "../../theory/periodic-values.js";
import { claimOfValue } from "../positions.js";
import type { Method } from "../provenance.js";
import { MAX_HEAP, type RangeRun, type Run } from "../run.js";
import type { PositionSolver, PositionsQuestion } from "../strategy.js";
import { engineOf, hasPeriodTheorems } from "./engine-rows.js";

/** Past this, a heap is computed only on request: a stream could reach any heap, but not in a lifetime. */
export const COMPUTED_UNASKED: number = 2 ** 33;
/**
 * The games on any number of heaps that have a shape are searched among sorted positions, which on h heaps are up to h!
 * times fewer than the cells of the box. Past this many heaps, that outweighs a kernel's speed.
 */
const MOST_HEAPS_FOR_BOX = 5;

/** Whether a table of the game's shape holds the positions, and is a sensible way to them. */
export function tableServes(run: Run, { positions }: PositionsQuestion): boolean {
  const { game } = run;
  if (game.heaps === "any" && tableHeaps(game) > MOST_HEAPS_FOR_BOX) return false;
  const { prefersSearch, triesSearch, splits } = factsOf(game);
  // Where the table would itself be searched, a search from the positions visits less.
  const { method } = engineOf(run);
  if (method === "search" || (method === "reference" && triesSearch)) return false;
  const isInTable = positions.every((position) => position.length === tableHeaps(game));
  return game.shape !== undefined && isInTable && !prefersSearch && (addsUp(run) || !splits);
}

/** Whether the planner may look for a period in place of a table. */
export const mayBePeriodic = (run: Run): boolean =>
  run.engine === "auto" && hasPeriodTheorems(run) && !run.game.valid && factsOf(run.game).theorem !== undefined;

export interface HeapRange {
  /** The heaps whose values the question needs. */
  readonly range: RangeRun;
  readonly largest: bigint;
  /** They are too many to compute, or to keep. */
  readonly isTooLarge: boolean;
}

/** Undefined unless the question can be answered from the values of heaps. */
export function heapRangeFor(run: Run, question: PositionsQuestion): HeapRange | undefined {
  const { movesTo, takes } = factsOf(run.game);
  if (!movesTo || !tableServes(run, question)) return undefined;
  const heaps = question.positions.map(([heap]) => heap);
  const largest = heaps.reduce(max);
  const lookBack = question.moves ? (takes?.().at(-1) ?? Number.POSITIVE_INFINITY) : 0;
  const least = Number(heaps.reduce(min));
  // Fields after a leading spread cost V8 a new hidden class each time, which would be much of a cached answer.
  const range = Object.assign({}, run, { from: least > lookBack ? least - lookBack : 0, to: Number(largest) });
  const bound = run.engine === "auto" ? (question.to ?? COMPUTED_UNASKED) : MAX_HEAP;
  const overflows = mayBePeriodic(run) && question.moves && 2 * (range.to - range.from) > run.job.memory;
  return { range, largest, isTooLarge: largest > bound || overflows };
}

/** The options alone. At each null among them, the event loop may have its turn. */
export async function* yielding(
  { job }: Run,
  options: Iterable<Option<BigPosition> | null>,
): AsyncGenerator<Option<BigPosition>, void> {
  for (const option of options) {
    if (option) yield option;
    else if (job.shouldYield) await job.yield();
  }
}

export function heapSolver(run: Run, method: Method, values: HeapValues): PositionSolver {
  return {
    method,
    evaluate: async ([heap], outcomeOnly) => claimOfValue(run, values.at(heap), outcomeOnly),
    async *movesTo([heap], target) {
      yield* yielding(run, factsOf(run.game).movesTo?.(values, heap, target) ?? []);
      return true;
    },
  };
}

export const periodicSolver = (run: Run, periodic: PeriodicValues): PositionSolver =>
  heapSolver(run, "period", { at: (heap) => periodic.atBig(heap), periodic });
