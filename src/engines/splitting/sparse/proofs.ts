// The host's side of assembly/splitting/sparse/prove.ts and planes.ts.
import {
  PLANE_EXTRA_BYTES,
  PLANE_TRAVEL,
  PROOF_BYTES_PER_VALUE,
  PROOF_FIXED_BYTES,
} from "../../../generated/splitting.js";
import type { SplitTable } from "../table.js";
import { HINT_RANGE, PLANES_BYTES } from "./tuning.js";

function chooseHintRange(table: SplitTable, planeCount: number): number {
  const { least, most, shareOfRareHeaps, factor } = HINT_RANGE;
  const rare = table.rareList(Math.ceil(table.rareCount * shareOfRareHeaps));
  const wanted = Math.max(least, factor * (rare.at(-2) ?? 0));
  const inTable = table.state === "sliding" ? table.headLength : most;
  // In whole pairs of cache lines.
  return 128 * Math.floor(Math.min(wanted, most, inTable, PLANES_BYTES / planeCount) / 128);
}

/** Gives scratch for proofs to as many threads as `memory` allows, and always to one. */
export function prepareProofs(table: SplitTable, ranks: readonly number[], threadCount: number, memory: number): void {
  const { workspace, valueBound } = table;
  const planeCount = ranks.length;
  const planeOf = workspace.allocate(valueBound / 2);
  const planeRanks = workspace.allocate(planeCount + 1);
  workspace.view(Uint8Array, planeRanks, planeCount + 1).set(ranks, 1);
  const planes = workspace.view(Uint8Array, planeOf, valueBound / 2);
  for (const [index, rank] of ranks.entries()) planes[rank] = index + 1;
  table.fields.set({ planeOf, planeRanks, planeCount });

  const hintRange = chooseHintRange(table, planeCount);
  // An odd number of cache lines, so that the planes do not compete for the same ones.
  const planeBytes = (hintRange + PLANE_EXTRA_BYTES) | 64;
  const planesBytes = planeCount * planeBytes + PLANE_TRAVEL;
  const proofScratchBytes = PROOF_FIXED_BYTES + valueBound * PROOF_BYTES_PER_VALUE + planesBytes;
  const fitting = Math.floor((memory - workspace.allocatedBytes) / proofScratchBytes);
  const proverCount = Math.max(1, Math.min(threadCount, fitting));
  const proofScratch = workspace.allocate(proverCount * proofScratchBytes);
  table.fields.set({ planeBytes, hintRange, proofScratch, proofScratchBytes, proverCount });
}
