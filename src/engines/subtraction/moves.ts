import type { InfiniteSubtractionShape } from "../../games/shapes/one-heap.js";
import type { Job } from "../../runtime/job.js";

const SAMPLE = 2 ** 16;
const LISTED_AT_ONCE = 2 ** 22;

/** The moves below `horizon`. */
export interface MoveList {
  readonly horizon: number;
  readonly moves: ArrayLike<number>;
}

/** Lists more of an infinite set; in stretches if the set can, since listing a dense one takes seconds. */
export async function extendMoves(
  shape: InfiniteSubtractionShape,
  known: MoveList,
  horizon: number,
  job: Job,
): Promise<MoveList> {
  const parts = [known.moves];
  for (let after = known.horizon - 1; after < horizon - 1; after += LISTED_AT_ONCE) {
    const part = shape.movesUpTo(Math.min(horizon - 1, after + LISTED_AT_ONCE), after);
    if (part[0] <= after) return { horizon, moves: shape.movesUpTo(horizon - 1) };
    parts.push(part);
    if (job.shouldYield) await job.yield();
  }
  const moves = new Uint32Array(parts.reduce((count, part) => count + part.length, 0));
  let count = 0;
  for (const part of parts) {
    moves.set(part, count);
    count += part.length;
  }
  return { horizon, moves };
}

/** Foretells how many moves a heap has from the set's first members, since listing them all may be too much. */
export function moveCounter(shape: InfiniteSubtractionShape): (heap: number) => number {
  const sample = shape.movesUpTo(SAMPLE);
  const [early, late] = [countBelow(sample, SAMPLE / 16) + 1, sample.length + 1];
  const power = Math.log(late / early) / Math.log(16);
  return (heap) =>
    heap <= SAMPLE ? countBelow(sample, heap + 1) : Math.ceil(late * (heap / SAMPLE) ** Math.min(1, power));
}

/** How many members of an ascending list are below `limit`. */
export function countBelow(list: ArrayLike<number>, limit: number): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (list[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** An ascending set as its runs of consecutive members: first, last, first, last, ... */
export function runsOf(moves: ArrayLike<number>): number[] {
  const runs: number[] = [];
  for (let at = 0; at < moves.length; at++) {
    if (runs.at(-1) === moves[at] - 1) runs[runs.length - 1]++;
    else runs.push(moves[at], moves[at]);
  }
  return runs;
}

export function countRuns(moves: ArrayLike<number>): number {
  let count = 0;
  for (let at = 0; at < moves.length; at++) if (at === 0 || moves[at] !== moves[at - 1] + 1) count++;
  return count;
}
