// Chooses the sizes of guess and prove from a sample of recent values. A poor sample costs time, and cannot change a
// value.
import { CHUNK_RANKS, PLANE_RANKS, STEP } from "../../../generated/splitting.js";
import type { SplitTable } from "../table.js";
import {
  GUESS_CYCLES,
  LONGEST_RING,
  MOST_CHUNKS,
  MOST_PLANES,
  SAMPLE_HEAPS,
  SHARE_IN_PLANES,
  TOP_RANKS,
} from "./tuning.js";

/** One way to guess, and its cycles for a heap. */
export interface GuessPlan {
  /** How many chunks the sets hold; 0 to guess by marks alone. */
  readonly chunks: number;
  /** The chunks that get a ring; none to decode the far tier. */
  readonly ringChunks: readonly number[];
  readonly cycles: number;
}

export interface Sample {
  /** The best plan of each kind. */
  readonly plans: Readonly<Record<"guess-by-marks" | "far-decoded" | "far-rings" | "compiled-guess", GuessPlan>>;
  /** The ranks that get a plane, most frequent first. */
  readonly planeRanks: readonly number[];
  /** The share of heaps that have one of the TOP_RANKS most frequent. */
  readonly topShare: number;
}

export function sampleRecentValues(table: SplitTable): Sample {
  const shares = recentShares(table);
  const byShare = [...shares.keys()].filter((rank) => shares[rank] > 0).sort((a, b) => shares[b] - shares[a]);
  const planeRanks: number[] = [];
  const { least, ofRareHeap, most } = SHARE_IN_PLANES;
  const enough = Math.min(most, least + ofRareHeap * table.rareCount);
  let inPlanes = 0;
  for (const rank of byShare.filter((rank) => rank < PLANE_RANKS).slice(0, MOST_PLANES)) {
    if (inPlanes >= enough) break;
    planeRanks.push(rank);
    inPlanes += shares[rank];
  }
  const topShare = byShare.slice(0, TOP_RANKS).reduce((sum, rank) => sum + shares[rank], 0);
  return { plans: planGuesses(table, shares), planeRanks, topShare };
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

/** Every heap pays for each chunk, and a heap whose rank lies beyond them pays for a guess by marks too. */
function planGuesses(table: SplitTable, shares: Float64Array): Sample["plans"] {
  const { rareCount, splitTakes, valueBound } = table;
  const cost = GUESS_CYCLES;
  const chunkCount = Math.ceil(shares.length / CHUNK_RANKS);
  const inChunk = new Float64Array(chunkCount);
  for (let rank = 0; rank < shares.length; rank++) inChunk[Math.floor(rank / CHUNK_RANKS)] += shares[rank];

  // The rare heaps that rings could serve, by the chunk of their rank.
  const farInChunk = new Uint32Array(chunkCount);
  const rare = table.rareList(rareCount);
  let farCount = 0;
  let farthest = 0;
  for (let at = 0; at < rare.length && rare[at] < LONGEST_RING; at += 2) {
    if (rare[at] < STEP) continue;
    farInChunk[Math.floor(table.rankOf(rare[at + 1]) / CHUNK_RANKS)]++;
    farCount++;
    farthest = rare[at];
  }
  const marking = cost.marks + valueBound / 8 + cost.markOfRareHeap * rareCount * splitTakes.length;
  const straying = cost.strayOfRareHeap * farCount + cost.strayOfStep * (farthest / STEP);
  const ringCosts = new Float64Array(chunkCount).fill(cost.ring);

  let decoded: GuessPlan = { chunks: 1, ringChunks: [], cycles: Number.POSITIVE_INFINITY };
  let withRings: GuessPlan = { ...decoded, ringChunks: [0] };
  let compiled = decoded;
  for (let chunks = 1, beyond = 1; chunks <= Math.min(MOST_CHUNKS, chunkCount) && beyond > 1e-9; chunks++) {
    beyond -= inChunk[chunks - 1];
    const programCycles =
      chunks * (cost.compiledChunk + rareCount * cost.compiledRareHeap) + beyond * cost.heapsByMarks * marking;
    if (programCycles < compiled.cycles) compiled = { chunks, ringChunks: [], cycles: programCycles };

    const bands = Math.ceil(chunks / 2);
    const decoding = bands * cost.decodedBand + Math.ceil(bands / 4) * cost.decodedPass;
    const common = cost.lanes + beyond * marking + chunks * splitTakes.length * cost.chunkOfTake;
    const cycles = common + rareCount * decoding;
    if (cycles < decoded.cycles) decoded = { chunks, ringChunks: [], cycles };

    let ringCycles = common + (rareCount - farCount) * decoding + chunks * cost.summedChunk;
    const ringChunks: number[] = [];
    // The last of 256 chunks is the kernel's mark for a rare heap.
    for (let source = 0; source < Math.min(chunkCount, 255); source++) {
      ringCosts[source] += farInChunk[source ^ (chunks - 1)] * cost.ringOfRareHeap;
      if (ringCosts[source] < inChunk[source] * straying) ringChunks.push(source);
      ringCycles += Math.min(ringCosts[source], inChunk[source] * straying);
    }
    if (ringChunks.length > 0 && ringCycles < withRings.cycles) withRings = { chunks, ringChunks, cycles: ringCycles };
  }
  const byMarks = { chunks: 0, ringChunks: [], cycles: marking };
  return { "compiled-guess": compiled, "guess-by-marks": byMarks, "far-decoded": decoded, "far-rings": withRings };
}
