// What to ask of the workers: how many batches, how long, and how many candidates for each heap.
import { MOST_CANDIDATES, WHOLE_ROUND } from "../../../generated/remote-drafts.js";
import { MOST_BATCH_HEAPS } from "./messages.js";
import { LAG, SEARCH_WEIGHT_PER_THREAD, SHARE_PAST_CANDIDATES, SPARE_BATCHES, STRIKE_MEMORY } from "./tuning.js";

export interface Sizes {
  /** How many to keep under way. */
  readonly batches: number;
  readonly batchHeaps: number;
}

/** For so many worker threads, and a table of this length. */
export function sizesFor(threads: number, length: number, groupHeaps: number): Sizes {
  const batches = Math.round(Math.max(1, threads) * (1 + SPARE_BATCHES.perThread)) + SPARE_BATCHES.least;
  const lag = Math.min(LAG.least + LAG.perBatch * batches, length * LAG.mostOfTable);
  const groups = Math.max(1, Math.floor(Math.min(lag / batches, MOST_BATCH_HEAPS) / groupHeaps));
  return { batches, batchHeaps: groups * groupHeaps };
}

/** How often the coordinator strikes out so many of a heap's candidates, and so how many are worth a worker's time. */
export class Strikes {
  /** Until there are real counts, each further strike is taken to be a quarter less likely. */
  private readonly counts: Float64Array = Float64Array.from(
    { length: MOST_CANDIDATES + 1 },
    (_, at) => 64 * 0.75 ** at,
  );

  add(counts: Uint32Array): void {
    const kept = this.total() > STRIKE_MEMORY ? 1 / 2 : 1;
    for (const [strikes, count] of counts.entries()) this.counts[strikes] = kept * this.counts[strikes] + count;
  }

  private total(): number {
    return this.counts.reduce((sum, count) => sum + count);
  }

  /**
   * For each candidate, the share of a round that it is worth to show it absent: the chance that it is needed, times
   * what the coordinator's own search would then cost. The last is one that is hardly ever needed, so that a rise in
   * the strikes shows in the counts.
   */
  allowances(threads: number): number[] {
    const total = this.total();
    const weight = Math.max(1, SEARCH_WEIGHT_PER_THREAD * threads);
    const allowances: number[] = [];
    for (let chance = 1; allowances.length < MOST_CANDIDATES; chance -= this.counts[allowances.length - 1] / total) {
      allowances.push(Math.round(WHOLE_ROUND * Math.min(1, Math.max(0, weight * chance))));
      if (weight * chance < SHARE_PAST_CANDIDATES) break;
    }
    return allowances;
  }
}
