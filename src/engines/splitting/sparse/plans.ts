// Estimates what each way to guess would cost, from how often each rank occurs. Every heap pays for each chunk of the
// sets, and a heap whose rank lies beyond them pays for a guess by marks too.
import { CHUNK_RANKS, MOST_SCREENED_CHUNKS, NO_RANK, STEP } from "../../../generated/splitting.js";
import type { SplitTable } from "../table.js";
import {
  GUESS_CYCLES,
  LONGEST_RING,
  MOST_CHUNKS,
  SHARE_BEYOND_CANDIDATES,
  TERMS_FOR_RANK,
  THREADS_PER_PART,
} from "./tuning.js";

export type GuessMethod = "guess-by-marks" | "far-decoded" | "far-rings" | "far-screened" | "compiled-guess";

export interface GuessPlan {
  /** How many chunks the sets hold; 0 to guess by marks alone. */
  readonly chunks: number;
  /** The chunks that get a ring, most frequent first; none to decode the far tier. */
  readonly ringChunks: readonly number[];
  readonly isScreened?: boolean;
  /** For one heap. */
  readonly cycles: number;
}

export type GuessPlans = Readonly<Record<GuessMethod, GuessPlan>>;

/** The last of 256 chunks is the kernel's mark for a rare heap. */
const MOST_RINGS = 255;

/** The rare heaps that rings could serve. */
interface FarHeaps {
  readonly count: number;
  readonly last: number;
  /** How many have their rank in each chunk. */
  readonly inChunk: Uint32Array;
}

function farHeapsOf(table: SplitTable, chunkCount: number): FarHeaps {
  const far = { count: 0, last: 0, inChunk: new Uint32Array(chunkCount) };
  const rare = table.rareList(table.rareCount);
  for (let at = 0; at < rare.length && rare[at] < LONGEST_RING; at += 2) {
    if (rare[at] < STEP) continue;
    far.inChunk[Math.floor(table.rankOf(rare[at + 1]) / CHUNK_RANKS)]++;
    far.count++;
    far.last = rare[at];
  }
  return far;
}

/** What screening adds to a far tier's cost, and which share of its sums it keeps. */
function screening(far: FarHeaps, chunks: number): { cycles: number; kept: number } {
  const ranks = chunks * CHUNK_RANKS;
  const unchecked = far.inChunk.subarray((NO_RANK + 1 - ranks) / CHUNK_RANKS).reduce((sum, count) => sum + count, 0);
  const terms = ranks * (TERMS_FOR_RANK.least + ranks * TERMS_FOR_RANK.ofRank) + unchecked * chunks;
  const cycles = (far.count - unchecked) * GUESS_CYCLES.checkOfRareHeap + chunks * GUESS_CYCLES.screenedChunk;
  return { cycles, kept: Math.min(1, terms / (far.count * chunks)) };
}

/** The cheapest plan for each method. `shares` is by rank. */
export function planGuesses(table: SplitTable, shares: Float64Array, threadCount: number): GuessPlans {
  const { rareCount, splitTakes, valueBound } = table;
  const cost = GUESS_CYCLES;
  const chunkCount = Math.ceil(shares.length / CHUNK_RANKS);
  const inChunk = new Float64Array(chunkCount);
  for (let rank = 0; rank < shares.length; rank++) inChunk[Math.floor(rank / CHUNK_RANKS)] += shares[rank];
  const sources = [...inChunk.keys()].slice(0, MOST_RINGS).sort((a, b) => inChunk[b] - inChunk[a]);
  const far = farHeapsOf(table, chunkCount);
  const marking = cost.marks + valueBound / 8 + cost.markOfRareHeap * rareCount * splitTakes.length;
  // Other threads wait for a guess by marks, so with many it pays to sum more chunks.
  const serialMarking = marking * Math.ceil(threadCount / THREADS_PER_PART);
  const straying = cost.strayOfRareHeap * far.count + cost.strayOfStep * (far.last / STEP);

  const none = { chunks: 1, ringChunks: [], cycles: Number.POSITIVE_INFINITY };
  const plans: Record<GuessMethod, GuessPlan> = {
    "guess-by-marks": { ...none, chunks: 0, cycles: serialMarking },
    "far-decoded": none,
    "far-rings": { ...none, ringChunks: [0] },
    "far-screened": { ...none, ringChunks: [0], isScreened: true },
    "compiled-guess": none,
  };
  const offer = (method: GuessMethod, chunks: number, ringChunks: number[], cycles: number): void => {
    if (cycles < plans[method].cycles) plans[method] = { ...plans[method], chunks, ringChunks, cycles };
  };
  /** For each chunk, how many sums would read its ring. */
  const reads = new Uint32Array(chunkCount);
  /** Gives each chunk a ring if that costs less than its strays, when the far tier keeps this share of its sums. */
  const offerRings = (method: GuessMethod, chunks: number, kept: number, otherCycles: number): void => {
    const ringChunks: number[] = [];
    let cycles = otherCycles + chunks * cost.summedChunk;
    for (const source of sources) {
      const withRing = cost.ring + kept * reads[source] * cost.ringOfRareHeap;
      const withStrays = inChunk[source] * straying;
      if (withRing < withStrays) ringChunks.push(source);
      cycles += Math.min(withRing, withStrays);
    }
    if (ringChunks.length > 0) offer(method, chunks, ringChunks, cycles);
  };

  for (let chunks = 1, beyond = 1; chunks <= Math.min(MOST_CHUNKS, chunkCount) && beyond > 1e-9; chunks++) {
    beyond -= inChunk[chunks - 1];
    const program = chunks * (cost.compiledChunk + rareCount * cost.compiledRareHeap);
    offer("compiled-guess", chunks, [], program + beyond * cost.heapsByMarks * marking);

    const bands = Math.ceil(chunks / 2);
    const decoding = bands * cost.decodedBand + Math.ceil(bands / 4) * cost.decodedPass;
    const common = cost.lanes + chunks * splitTakes.length * cost.chunkOfTake + beyond * serialMarking;
    offer("far-decoded", chunks, [], common + rareCount * decoding);

    for (const source of sources) reads[source] += far.inChunk[source ^ (chunks - 1)];
    const withoutFar = common + (rareCount - far.count) * decoding;
    offerRings("far-rings", chunks, 1, withoutFar);
    if (chunks > MOST_SCREENED_CHUNKS) continue;
    const { cycles, kept } = screening(far, chunks);
    offerRings("far-screened", chunks, kept, withoutFar + cycles + SHARE_BEYOND_CANDIDATES * serialMarking);
  }
  return plans;
}

export function cheapestOf(plans: GuessPlans, methods: readonly GuessMethod[]): GuessMethod {
  return methods.reduce((best, method) => (plans[method].cycles < plans[best].cycles ? method : best));
}
