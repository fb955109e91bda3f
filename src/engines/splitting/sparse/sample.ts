// Chooses the sizes of guess and prove from a sample of recent values. A poor sample costs time, and cannot change a
// value.
import { NO_RANK } from "../../../generated/splitting.js";
import type { SplitTable } from "../table.js";
import { type GuessPlans, planGuesses } from "./plans.js";
import { MOST_PLANES, SAMPLE_HEAPS, SHARE_IN_PLANES, TOP_RANKS } from "./tuning.js";

export interface Sample {
  /** The best plan for each method. */
  readonly plans: GuessPlans;
  /** The ranks that get a plane, most frequent first. */
  readonly planeRanks: readonly number[];
  /** The share of heaps that have one of the TOP_RANKS most frequent. */
  readonly topShare: number;
}

export function sampleRecentValues(table: SplitTable, threadCount: number): Sample {
  const shares = recentShares(table);
  const byShare = [...shares.keys()].filter((rank) => shares[rank] > 0).sort((a, b) => shares[b] - shares[a]);
  const planeRanks: number[] = [];
  const { least, ofRareHeap, most } = SHARE_IN_PLANES;
  const enough = Math.min(most, least + ofRareHeap * table.rareCount);
  let inPlanes = 0;
  for (const rank of byShare.filter((rank) => rank < NO_RANK).slice(0, MOST_PLANES)) {
    if (inPlanes >= enough) break;
    planeRanks.push(rank);
    inPlanes += shares[rank];
  }
  const topShare = byShare.slice(0, TOP_RANKS).reduce((sum, rank) => sum + shares[rank], 0);
  return { plans: planGuesses(table, shares, threadCount), planeRanks, topShare };
}

/** How often each rank occurs among the newest heaps, as a share. */
function recentShares(table: SplitTable): Float64Array {
  const { workspace, valueBound, end } = table;
  const count = Math.min(SAMPLE_HEAPS, table.shift > 0 ? table.headLength : end >> 1);
  const address = workspace.allocate(8 * valueBound);
  workspace.kernel.countKeys(table.address, end - count, end, address);
  const counts = workspace.view(Uint32Array, address, 2 * valueBound);
  const shares = new Float64Array(valueBound / 2);
  for (let value = 0; value < valueBound; value++) {
    shares[table.rankOf(value)] += (counts[2 * value] + counts[2 * value + 1]) / count;
  }
  workspace.freeFrom(address);
  return shares;
}
