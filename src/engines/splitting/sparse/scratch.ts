// Lays out and fills the scratch of guess and prove: the lookup tables that follow from the mask, and the planes and
// sets whose sizes are chosen from a sample of recent values. A poor sample costs time, and cannot change a value.
import {
  CHUNK_RANKS,
  DECODERS_ALIGNMENT,
  DECODERS_BYTES,
  GUESS_MARKS_BYTES,
  LANES,
  PLANE_EXTRA_BYTES,
  PROOF_BYTES_PER_VALUE,
  PROOF_FIXED_BYTES,
  ROW_BYTES,
  ROW_HEAPS,
  ROW_RANKS,
  ROWS_OFFSET,
  SET_BYTES,
  SET_RING,
  WORD_CHUNKS,
} from "../../../generated/splitting.js";
import type { Job } from "../../../runtime/job.js";
import { choose } from "../methods.js";
import type { SplitTable } from "../table.js";
import {
  GUESS_CYCLES,
  HINT_RANGE_PER_VALUE,
  LARGEST_PIECE,
  LEAST_PLANE_FREQUENCY,
  LONGEST_HINT_RANGE,
  MOST_CHUNKS,
  MOST_PLANES,
  SAMPLE_HEAPS,
} from "./tuning.js";

const ROW_CHUNKS = ROW_RANKS / CHUNK_RANKS;

export interface Sample {
  /** How many chunks the sets should hold; 0 if guessing by marks alone is fastest. */
  readonly bestChunks: number;
  /** The values that get a plane, and the share of heaps that have one of them. */
  readonly planeValues: readonly number[];
  readonly shareInPlanes: number;
}

export function sampleRecentValues(table: SplitTable): Sample {
  const shares = recentShares(table);
  const byShare = [...shares.keys()].filter((value) => shares[value] > 0).sort((a, b) => shares[b] - shares[a]);
  const least = shares[byShare[0]] * LEAST_PLANE_FREQUENCY;
  const planeValues = byShare.slice(0, MOST_PLANES).filter((value) => shares[value] > least);
  const shareInPlanes = planeValues.reduce((sum, value) => sum + shares[value], 0);
  return { bestChunks: cheapestChunks(table, shares), planeValues, shareInPlanes };
}

/** How often each value occurs among the newest, as a share. */
function recentShares(table: SplitTable): Float64Array {
  const { workspace, valueBound, end } = table;
  const count = Math.min(SAMPLE_HEAPS, table.shift > 0 ? table.headLength : end >> 1);
  const address = workspace.allocate(8 * valueBound);
  workspace.kernel.countKeys(table.address, end - count, end, address);
  const counts = workspace.view(Uint32Array, address, 2 * valueBound).slice();
  workspace.freeFrom(address);
  return new Float64Array(valueBound).map((_, value) => (counts[2 * value] + counts[2 * value + 1]) / count);
}

/** Every heap pays for each chunk, and a heap whose rank lies beyond them pays for a guess by marks too. */
function cheapestChunks(table: SplitTable, shares: Float64Array): number {
  const { rareCount, splitTakes, valueBound } = table;
  const { chunk, chunkOfRareHeap, word, marks, markOfRareHeap } = GUESS_CYCLES;
  const inChunk = new Float64Array(Math.ceil(valueBound / 2 / CHUNK_RANKS));
  for (const [value, share] of shares.entries()) inChunk[Math.floor(table.rankOf(value) / CHUNK_RANKS)] += share;
  const marking = marks + valueBound / 8 + markOfRareHeap * rareCount * splitTakes.length;
  let best = { chunks: 0, cost: marking };
  for (let chunks = 1, beyond = 1; chunks <= Math.min(MOST_CHUNKS, inChunk.length); chunks++) {
    beyond -= inChunk[chunks - 1];
    const decoding = chunks * (rareCount * chunkOfRareHeap + chunk) + Math.ceil(chunks / WORD_CHUNKS) * word;
    if (decoding + beyond * marking < best.cost) best = { chunks, cost: decoding + beyond * marking };
  }
  return best.chunks;
}

/** A move to the heap `distance` back, and to a rare heap of the value `other`; 0 if it leaves only the one. */
interface NearMove {
  readonly distance: number;
  readonly other: number;
}

function nearMoves(table: SplitTable): NearMove[] {
  const { splitTakes } = table;
  const moves = table.oneHeapTakes.map((take) => ({ distance: take, other: 0 }));
  const rare = table.rareList(Math.min(table.rareCount, LANES));
  for (let at = 0; at < rare.length && rare[at] + splitTakes[0] < LANES; at += 2) {
    for (const take of splitTakes) moves.push({ distance: rare[at] + take, other: rare[at + 1] });
  }
  return moves;
}

/** Writes the rows of assembly/splitting/sparse/near-rows.ts, and returns their address. */
function prepareRows(table: SplitTable, moves: readonly NearMove[]): number {
  const { workspace, valueBound } = table;
  const rowWords = ROW_BYTES / 4;
  const address = workspace.allocate(ROWS_OFFSET + 2 * valueBound * ROW_BYTES);
  const rows = workspace.view(Uint32Array, address + ROWS_OFFSET, 2 * valueBound * rowWords);
  for (let key = 0; key < 2 * valueBound; key++) {
    const value = key >> 1;
    const parity = key & 1;
    const row = (2 * table.rankOf(value) + (table.isRare(parity, value) ? valueBound : 0) + parity) * rowWords;
    for (const { distance, other } of moves) {
      const rank = table.rankOf(value ^ other);
      if (rank < ROW_RANKS && !table.isRare(parity + distance, value ^ other)) rows[row + distance - 1] |= 1 << rank;
    }
  }
  return address;
}

/** Chooses how to guess, and returns how many chunks the sets hold. See assembly/splitting/sparse/guess.ts. */
export function prepareGuesses(table: SplitTable, { bestChunks }: Sample, job: Job): number {
  const { workspace, valueBound } = table;
  const moves = nearMoves(table);
  const fitsRows = moves.every(({ distance }) => distance <= ROW_HEAPS);
  const bySets = fitsRows && bestChunks <= ROW_CHUNKS ? "near-rows" : "near-lookups";
  const isPossible = { "guess-by-marks": true, "near-lookups": true, "near-rows": fitsRows };
  const method = choose(job, bestChunks > 0 ? bySets : "guess-by-marks", isPossible);
  // Any number of chunks is correct, since a heap beyond them is guessed by marks.
  const mostChunks = { "guess-by-marks": 0, "near-lookups": MOST_CHUNKS, "near-rows": ROW_CHUNKS }[method];
  const chunks = Math.min(Math.max(1, bestChunks), mostChunks);

  const words = Math.ceil(chunks / WORD_CHUNKS);
  const bitOfBytes = words * 2 * valueBound * SET_BYTES;
  const unaligned = workspace.allocate(DECODERS_ALIGNMENT + DECODERS_BYTES);
  const decoders = Math.ceil(unaligned / DECODERS_ALIGNMENT) * DECODERS_ALIGNMENT;
  const sets = workspace.allocate((words * SET_RING + LANES) * SET_BYTES);
  const marks = workspace.allocate(GUESS_MARKS_BYTES);
  const bitOf = workspace.allocate(bitOfBytes);
  const commonValues = workspace.allocate(2 * valueBound);
  const nearRows = method === "near-rows" ? prepareRows(table, moves) : 0;
  const bits = workspace.view(Uint8Array, bitOf, bitOfBytes);
  const values = workspace.view(Uint16Array, commonValues, valueBound);
  for (let parity = 0; parity < 2; parity++) {
    for (let value = 0; value < valueBound; value++) {
      if (table.isRare(parity, value)) continue;
      const rank = table.rankOf(value);
      const chunk = Math.floor(rank / CHUNK_RANKS);
      const word = Math.floor(chunk / WORD_CHUNKS);
      const set = SET_BYTES * ((2 * word + parity) * valueBound + value);
      values[2 * rank + parity] = value;
      if (word < words) bits[set + (chunk % WORD_CHUNKS)] = 1 << (rank % CHUNK_RANKS);
    }
  }
  table.fields.set({ chunks, decoders, sets, marks, bitOf, commonValues, nearRows });
  workspace.kernel.writeDecoders(table.address);
  return chunks;
}

/**
 * Gives scratch for proofs to as many threads as `memory` allows, and always to one. See assembly/splitting/sparse/prove.ts.
 */
export function prepareProofs(table: SplitTable, sample: Sample, threadCount: number, memory: number): void {
  const { workspace, valueBound } = table;
  const planeCount = sample.planeValues.length;
  const planeOf = workspace.allocate(valueBound);
  const planeValues = workspace.allocate(2 * (planeCount + 1));
  workspace.view(Uint16Array, planeValues, planeCount + 1).set(sample.planeValues, 1);
  const planes = workspace.view(Uint8Array, planeOf, valueBound);
  for (const [index, value] of sample.planeValues.entries()) planes[value] = index + 1;
  table.fields.set({ planeOf, planeValues, planeCount });

  const longestRange = Math.min(LONGEST_HINT_RANGE, HINT_RANGE_PER_VALUE * valueBound);
  const hintRange = table.state === "sliding" ? Math.min(longestRange, table.headLength) : longestRange;
  // An odd number of cache lines, so that the planes do not compete for the same ones.
  const planeBytes = (hintRange + LARGEST_PIECE + PLANE_EXTRA_BYTES) | 64;
  const proofScratchBytes = PROOF_FIXED_BYTES + valueBound * PROOF_BYTES_PER_VALUE + (planeCount + 1) * planeBytes;
  const fitting = Math.floor((memory - workspace.allocatedBytes) / proofScratchBytes);
  const proverCount = Math.max(1, Math.min(threadCount, fitting));
  const proofScratch = workspace.allocate(proverCount * proofScratchBytes);
  table.fields.set({ planeBytes, hintRange, proofScratch, proofScratchBytes, proverCount });
}
