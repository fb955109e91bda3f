// The host's side of assembly/splitting/sparse/rings.ts, and the tables of far.ts that go with it, in the table's
// scratch. It remembers what they hold, so that a run after a failed guess need not fill them all again.
import {
  CHECK_BYTES,
  CHUNK_RANKS,
  LIST_BYTES_PER_HEAP,
  LIST_BYTES_PER_PART,
  MOST_SHARED_PARTS,
  STEP,
  TERM_BYTES,
} from "../../../generated/splitting.js";
import { powerOfTwoAbove } from "../../../numbers/integers.js";
import type { SplitTable } from "../table.js";
import type { GuessPlan } from "./plans.js";
import { LONGEST_RING, RING_MEMORY_SHARE } from "./tuning.js";

/** What a ring holds besides the largest rare heap: takes, the slots before a run, and those that threads run ahead. */
const RING_SLACK = 2048;
/** `rareBefore` counts in 16 bits. */
const MOST_HEAPS = 2 ** 16 - 1;

export class Rings {
  private readonly length: number;
  private readonly mostHeaps: number;
  private readonly terms: number;
  private readonly rareBefore: number;
  private readonly lists: number;
  /** The rings serve the listed rare heaps below this. */
  served: number = 0;
  /** The distance to the last one's partner. */
  farthest: number = 0;
  /** The slots whose bits in the rings are right, and the table's shift when they were written. */
  private held: { from: number; to: number; shift: number } | undefined;

  /** It leaves room for the rare heaps to double, in number and in size. Those that do not fit are decoded. */
  constructor(
    private readonly table: SplitTable,
    { chunks, ringChunks }: GuessPlan,
    memory: number,
  ) {
    const { workspace, rareCount, valueBound } = table;
    const room = memory * RING_MEMORY_SHARE;
    const ringCount = ringChunks.length;
    const rare = table.rareList(rareCount);
    let lastRareHeap = 0;
    for (let at = 0; at < rare.length && rare[at] < LONGEST_RING; at += 2) lastRareHeap = rare[at];
    const wanted = Math.min(2 * lastRareHeap, room / (ringCount + 8), LONGEST_RING) + RING_SLACK;
    // An odd number of steps, so that the rings do not compete for the same lines of the cache.
    this.length = (Math.ceil(wanted / STEP) | 1) * STEP;
    const fitting = Math.floor(room / (chunks * LIST_BYTES_PER_HEAP));
    this.mostHeaps = Math.min(2 * rareCount + 256, Math.max(256, fitting), MOST_HEAPS);

    const ringsBytes = powerOfTwoAbove(ringCount * this.length - 1);
    const slotRoom = powerOfTwoAbove(this.length - 1);
    const listBytes = this.mostHeaps * LIST_BYTES_PER_HEAP + (MOST_SHARED_PARTS + 2) * LIST_BYTES_PER_PART;
    const chunkList = workspace.allocate(ringCount);
    const ringOf = workspace.allocate(Math.ceil(valueBound / 2 / CHUNK_RANKS));
    this.terms = workspace.allocate(TERM_BYTES * this.mostHeaps);
    this.rareBefore = workspace.allocate(2 * this.length);
    this.lists = workspace.allocate(chunks * listBytes);
    table.fields.set({
      rings: workspace.allocate(ringsBytes + STEP),
      ringsMask: ringsBytes - 1,
      ringLength: this.length,
      ringChunks: chunkList,
      strays: workspace.allocate(4 * slotRoom),
      slotMask: slotRoom - 1,
      strayCounts: workspace.allocate((4 * slotRoom) / STEP),
      rankBytes: workspace.allocate(2 * slotRoom),
      farTerms: this.terms,
      sortedTerms: workspace.allocate(4 * (this.mostHeaps + 9)),
      checks: workspace.allocate(CHECK_BYTES * this.mostHeaps),
      ringOf,
      rareBefore: this.rareBefore,
    });
    workspace.view(Uint8Array, chunkList, ringCount).set(ringChunks);
    for (const [index, chunk] of ringChunks.entries()) workspace.view(Uint8Array, ringOf + chunk, 1)[0] = index + 1;
  }

  /** Takes in the rare heaps that have been listed since the last call, as far as they fit. */
  addRareHeaps(): void {
    const { table } = this;
    const { workspace, splitTakes } = table;
    const count = Math.min(table.rareCount, this.mostHeaps);
    const rare = table.rareList(count);
    const terms = workspace.view(Uint32Array, this.terms, (count * TERM_BYTES) / 4);
    const rareBefore = workspace.view(Uint16Array, this.rareBefore, this.length);
    for (; this.served < count && rare[2 * this.served] + RING_SLACK <= this.length; this.served++) {
      const distance = rare[2 * this.served] + splitTakes[0];
      terms.set([distance, table.rankOf(rare[2 * this.served + 1])], (this.served * TERM_BYTES) / 4);
      rareBefore.fill(this.served, this.farthest + 1, distance + 1);
      this.farthest = distance;
    }
    rareBefore.fill(this.served, this.farthest + 1, this.farthest + 2 * STEP + 1);
  }

  /** Call this once the parts of the far tier are written. */
  startRun(fromSlot: number): void {
    const { table, held } = this;
    const { kernel } = table.workspace;
    const from = Math.floor((fromSlot - this.farthest) / STEP) * STEP;
    const isKept = held?.shift === table.shift && held.from <= from && from <= held.to;
    kernel.fillRings(table.address, isKept ? held.to : from, fromSlot);
    this.held = { from: isKept ? held.from : from, to: fromSlot, shift: table.shift };
    kernel.writeFarLists(table.address, this.lists);
  }

  /** The guesses ran on to slot `guessed` and overwrote the oldest bits; those past the table's end may be wrong. */
  endRun(guessed: number): void {
    if (!this.held) return;
    this.held.from = Math.max(this.held.from, guessed + 2 * STEP - this.length);
    this.held.to = Math.floor(this.table.end / STEP) * STEP;
  }
}
