// The host's side of assembly/splitting/sparse/far.ts, in the table's scratch. It groups the far heaps by rank, and remembers
// which slots the rings hold, so that a run after a failed guess need not fill them all again.
import { CHUNK_RANKS, RING_EXTRA_BYTES, STEP, SUMS_BYTES_PER_WORD, WORD_CHUNKS } from "../../../generated/splitting.js";
import type { Job } from "../../../runtime/job.js";
import { choose } from "../methods.js";
import type { SplitTable } from "../table.js";
import { LEAST_HEAPS_FOR_RINGS, LONGEST_RING, RING_MEMORY_SHARE } from "./tuning.js";

/**
 * What a ring holds besides the farthest distance: the slots before a run's start, and those that threads run ahead.
 */
const RING_SLACK = 2048;

export class FarTier {
  private readonly groups: number;
  private readonly mostHeaps: number;
  private readonly ringLength: number;
  /** The slots whose bits in the rings are right, and the table's shift when they were written. */
  private held: { from: number; to: number; shift: number } | undefined;

  /** It leaves room for the rare heaps to double, in number and in size. Those that do not fit are decoded. */
  constructor(
    private readonly table: SplitTable,
    private readonly job: Job,
    chunks: number,
    threadCount: number,
  ) {
    const { workspace, rareCount, valueBound } = table;
    const ringCount = Math.ceil(valueBound / 2 / CHUNK_RANKS);
    const lastRareHeap = table.rareList(rareCount)[2 * rareCount - 2];
    const wanted = 2 ** Math.ceil(Math.log2(2 * lastRareHeap + RING_SLACK));
    const fitting = 2 ** Math.floor(Math.log2((job.memory * RING_MEMORY_SHARE) / ringCount));
    this.ringLength = Math.max(2 * RING_SLACK, Math.min(wanted, fitting, LONGEST_RING));
    this.mostHeaps = 2 * rareCount + 256;
    this.groups = workspace.allocate(4 * (this.mostHeaps + valueBound + 2));
    const rings = workspace.allocate(ringCount * (this.ringLength + RING_EXTRA_BYTES));
    const sums = workspace.allocate(threadCount * Math.ceil(chunks / WORD_CHUNKS) * SUMS_BYTES_PER_WORD);
    table.fields.set({ groups: this.groups, rings, ringMask: this.ringLength - 1, sums });
  }

  /** Gives the rings the listed rare heaps from `first` on that they can serve, and returns the end of those. */
  startRun(first: number, fromSlot: number): number {
    const { table } = this;
    const { workspace, splitTakes } = table;
    const listed = Math.min(table.rareCount, first + this.mostHeaps);
    const rare = table.rareList(listed);
    const groups = new Map<number, number[]>();
    let end = first;
    for (; end < listed && rare[2 * end] + RING_SLACK < this.ringLength; end++) {
      const rank = table.rankOf(rare[2 * end + 1]);
      if (!groups.has(rank)) groups.set(rank, []);
      groups.get(rank)?.push(rare[2 * end] + splitTakes[0]);
    }
    const usual = end - first >= LEAST_HEAPS_FOR_RINGS ? "far-rings" : "far-decoded";
    if (choose(this.job, usual, { "far-decoded": true, "far-rings": end > first }) === "far-decoded") {
      this.held = undefined;
      return first;
    }
    const words = workspace.view(Uint32Array, this.groups, end - first + 2 * groups.size + 2);
    let at = 0;
    // In order of size, the processor can foresee where each loop ends.
    for (const [rank, distances] of [...groups].sort((a, b) => a[1].length - b[1].length)) {
      words[at++] = rank;
      words[at++] = distances.length;
      for (const distance of distances) words[at++] = distance;
    }
    words[at + 1] = 0;
    const farthest = rare[2 * end - 2] + splitTakes[0];
    table.fields.set({ farthest });
    this.fillRings(Math.floor((fromSlot - farthest) / STEP) * STEP, fromSlot);
    return end;
  }

  private fillRings(from: number, to: number): void {
    const { table, held } = this;
    const isKept = held?.shift === table.shift && held.from <= from && from <= held.to;
    table.workspace.kernel.fillRings(table.address, isKept ? held.to : from, to);
    this.held = { from: isKept ? held.from : from, to, shift: table.shift };
  }

  /** The guesses ran on to slot `guessed` and overwrote the oldest bits; those past the table's end may be wrong. */
  endRun(guessed: number): void {
    if (!this.held) return;
    this.held.from = Math.max(this.held.from, guessed + STEP - this.ringLength);
    this.held.to = Math.floor(this.table.end / STEP) * STEP;
  }
}
