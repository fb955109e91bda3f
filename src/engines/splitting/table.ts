// The values of an octal code in WASM memory, and all that is derived from them: the mirror, the rare list and the
// ranks (see assembly/splitting/table.ts and decode.ts).
//
// A whole table has heap n in slot n. A sparse game needs only small heaps and recent ones, so its table may slide:
//
//   slot 0       headLength                        end         capacity     copyStart
//        | head  | window: the most recent heaps   | not yet   |            | copies of older values, if any are needed
//
// When `end` reaches the capacity, the newest part of the window moves back to the end of the head. The kernels'
// scratch lies after all this, so a resize frees it.
import type { SplittingShape } from "../../games/shapes/splitting.js";
import { type Kernel, type SplitTable as Layout, NO_HEAP, STEP } from "../../generated/splitting.js";
import type { Struct } from "../../runtime/wasm/struct.js";
import type { Workspace } from "../../runtime/wasm/workspace.js";
import { type Values, valuesTypeFor } from "../stream.js";
import { placeRules, takesLeaving } from "./rules.js";
import { LARGEST_TABLE_BLOCK, LEAST_COPY_SLOTS, RARE_SHARE } from "./tuning.js";

/** The kernels' view of a table. */
export type TableFields = Struct<typeof Layout>;

/** Values, mirror, ranks, rare list, decode list and copies, for each slot of the capacity. */
export const BYTES_PER_SLOT: number = 8;
/**
 * Slots before and after the table that kernels may touch. A window is also this much longer than the head, so saved
 * states depend on it.
 */
export const MARGIN: number = 512;
/** A mex may equal the bound, and must still fit 16 bits. */
export const LARGEST_VALUE_BOUND: number = 2 ** 15;

/** Only its own methods change its fields. */
export class SplitTable {
  readonly address: number;
  readonly splitTakes: readonly number[];
  readonly oneHeapTakes: readonly number[];
  state: "whole" | "sliding" = "whole";
  /** Heaps below this are proved. */
  length: number = 1;
  capacity: number = 0;
  /** A recent heap's number less its slot, always even. */
  shift: number = 0;
  copySlots: number = 0;
  /** A power of two above every value. */
  valueBound: number = 2;
  /** Over keys, as in the kernel. */
  mask: number = 0;
  /** Changes whenever the scratch is freed. */
  scratchVersion: number = 0;
  /** The slots that have their ranks, and how many before the end the last run needed. */
  private ranked: { from: number; to: number; reach: number } = { from: -MARGIN, to: -MARGIN, reach: 0 };
  // Addresses.
  private readonly values: number;
  private valuesEnd: number;
  private rare: number = 0;
  private packedBlock: number = 0;
  private scratch: number = 0;

  /** The table grows in place, so it must come after every allocation that is to last. */
  constructor(
    readonly workspace: Workspace<Kernel>,
    readonly fields: TableFields,
    shape: SplittingShape,
  ) {
    this.address = fields.address;
    this.splitTakes = takesLeaving(shape, 2);
    this.oneHeapTakes = takesLeaving(shape, 1);
    fields.set({ rules: placeRules(workspace, shape), takeParity: this.splitTakes[0] & 1 });
    this.values = workspace.allocate(2 * (MARGIN + 1)) + 2 * MARGIN;
    this.valuesEnd = workspace.allocate(0);
    this.slots(-MARGIN, 1).fill(NO_HEAP);
  }

  /** The slot of the first heap that is not proved. */
  get end(): number {
    return this.length - this.shift;
  }

  /**
   * The head that the table has, or would have if it slid: a quarter of it, rounded down to whole steps of the guess.
   */
  get headLength(): number {
    return Math.floor(this.capacity / 4 / STEP) * STEP;
  }

  /** The table holds every heap below this, in the slot of its own number. */
  private get prefixLength(): number {
    return this.state === "whole" ? this.length : this.headLength;
  }

  get copyStart(): number {
    return this.capacity + 2 * MARGIN;
  }

  /** Under the first mask, 0, every heap is rare, and none is counted. */
  get hasMask(): boolean {
    return this.mask !== 0;
  }

  get rareCount(): number {
    return this.fields.get("rareCount");
  }

  /** Whether every rare heap of the head, or of the whole table, is in the list. */
  get listsRare(): boolean {
    return this.hasMask && this.rareCount <= this.capacity * RARE_SHARE;
  }

  /** Pairs of a heap and its value. */
  rareList(count: number): Uint32Array {
    return this.workspace.view(Uint32Array, this.rare, 2 * count);
  }

  /** The last heap of the rare list, or 0. */
  get lastListedHeap(): number {
    return this.rareList(this.rareCount).at(-2) ?? 0;
  }

  isRare(heap: number, value: number): boolean {
    return hasEvenBits((2 * value + ((heap + this.splitTakes[0]) % 2)) & this.mask);
  }

  /** A common value's place among the common values: the value without the mask's lowest bit. */
  rankOf(value: number): number {
    const below = ((this.mask >> 1) & -(this.mask >> 1)) - 1;
    return (value & below) | ((value >> 1) & ~below);
  }

  /** The common value of this rank, for a heap of this parity. */
  commonValue(parity: number, rank: number): number {
    const dropped = (this.mask >> 1) & -(this.mask >> 1);
    const value = rank + (rank & -dropped);
    return this.isRare(parity, value) ? value + dropped : value;
  }

  slots(from: number, to: number): Uint16Array {
    return this.workspace.view(Uint16Array, this.values + 2 * from, to - from);
  }

  /** Slots [from, to) as a stream gives them: in bytes if they fit, and good until the table changes. */
  block(from: number, to: number): Values {
    if (from === 0) {
      const values = this.slots(0, to).slice().fill(0, 0, 1);
      return new (valuesTypeFor(this.valueBound - 1))(values);
    }
    const fits = this.workspace.kernel.packBytes(this.values + 2 * from, to - from, this.packedBlock);
    return fits ? this.workspace.view(Uint8Array, this.packedBlock, to - from) : this.slots(from, to);
  }

  /** Gives a whole table another capacity. */
  resize(capacity: number): void {
    this.layOut(capacity, 0);
    this.rebuildDerived();
  }

  addCopyArea(): void {
    this.layOut(this.capacity, copySlotsFor(this.capacity));
    this.rebuildDerived();
  }

  /** Becomes a whole table of `length` heaps. `write` fills in their values, from heap 1 on. */
  loadWhole(capacity: number, length: number, valueBound: number, write: (values: Uint16Array) => void): void {
    this.layOut(capacity, 0);
    this.state = "whole";
    this.length = length;
    this.shift = 0;
    this.valueBound = valueBound;
    write(this.slots(1, length));
    this.rebuildDerived();
  }

  /** Becomes a sliding table of `length` heaps. `head` and `window` may be longer than it needs. */
  loadSliding(capacity: number, length: number, valueBound: number, mask: number, head: Values, window: Values): void {
    this.layOut(capacity, 0);
    const { headLength } = this;
    const count = this.windowLength(length);
    this.state = "sliding";
    this.length = length;
    this.shift = length - headLength - count;
    this.valueBound = valueBound;
    this.mask = mask;
    this.slots(1, headLength).set(head.subarray(1, headLength));
    this.slots(headLength, this.end).set(window.subarray(-count));
    this.rebuildDerived();
  }

  /** Keeps the values, and loses what is derived from them and the scratch. */
  private layOut(capacity: number, copySlots: number): void {
    const { workspace } = this;
    this.capacity = capacity;
    this.copySlots = copySlots;
    const slots = this.copyStart + copySlots;
    const mirrored = capacity >> 1;
    const rareRoom = Math.ceil(capacity * RARE_SHARE + copySlots / MARGIN);
    workspace.freeFrom(this.valuesEnd);
    workspace.allocate(Math.max(0, this.values + 2 * slots - this.valuesEnd));
    this.valuesEnd = workspace.allocate(0);
    const mirror = workspace.allocate(2 * (mirrored + 1)) + 2 * mirrored;
    const rankLows = workspace.allocate(MARGIN + slots) + MARGIN;
    const rankHighs = workspace.allocate(MARGIN + slots) + MARGIN;
    const decodeList = workspace.allocate(8 * rareRoom);
    this.rare = workspace.allocate(8 * rareRoom);
    this.packedBlock = workspace.allocate(Math.min(capacity, LARGEST_TABLE_BLOCK));
    this.scratch = workspace.allocate(0);
    this.scratchVersion++;
    this.fields.set({ values: this.values, mirror, rankLows, rankHighs, decodeList, rare: this.rare, rareRoom });
  }

  private rebuildDerived(): void {
    this.fields.set({ lastMirrored: this.state === "whole" ? this.capacity >> 1 : this.headLength - 1 });
    this.workspace.kernel.fillMirror(this.address, 1, this.prefixLength);
    this.useMask(this.mask);
  }

  /** Lists the rare heaps afresh. */
  useMask(mask: number): void {
    this.mask = mask;
    this.forgetRanks();
    this.fields.set({ valueBound: this.valueBound, mask, rareCount: 0 });
    if (this.hasMask) this.workspace.kernel.listRare(this.address, this.prefixLength);
  }

  /**
   * Doubles the bound if the last value has reached it. No older value has that bit, so the mask may make it common.
   */
  raiseBoundIfReached(): void {
    const { mask, valueBound } = this;
    if (this.slots(this.end - 1, this.end)[0] < valueBound) return;
    this.valueBound *= 2;
    this.useMask(this.hasMask && this.isRare(this.length - 1, valueBound) ? mask + 2 * valueBound : mask);
  }

  /** Gives the last `reach` proved slots their ranks, which the guess and the proof read. */
  updateRanks(reach: number): void {
    const { ranked, end } = this;
    const { kernel } = this.workspace;
    const from = Math.max(-MARGIN, end - reach);
    if (ranked.to <= from) ranked.from = ranked.to = from;
    kernel.writeRanks(this.address, from, ranked.from);
    kernel.writeRanks(this.address, ranked.to, end);
    this.ranked = { from: Math.min(from, ranked.from), to: end, reach };
  }

  private forgetRanks(): void {
    this.ranked = { from: -MARGIN, to: -MARGIN, reach: 0 };
  }

  /** Takes in the slots up to `end` that the direct kernel has filled, mirrored and listed. */
  acceptDirect(end: number): void {
    this.length = end + this.shift;
  }

  /** Takes in the guesses up to slot `end`, which have their ranks and are all common. */
  acceptGuesses(end: number): void {
    if (this.state === "whole") this.workspace.kernel.fillMirror(this.address, this.end, end);
    this.length = end + this.shift;
    this.ranked.to = end;
  }

  /** Adds one proved value. Only a whole table mirrors it, and lists it if it is rare. */
  append(value: number): void {
    if (this.state === "whole") this.workspace.kernel.storeValue(this.address, this.end, value);
    else this.slots(this.end, this.end + 1)[0] = value;
    this.length++;
  }

  /** How many recent heaps a window has just after a slide. The odd one keeps the shift even. */
  windowLength(length: number): number {
    return this.headLength + MARGIN + (length % 2);
  }

  startSliding(): void {
    this.state = "sliding";
    this.slide();
    // The mirror and the rare list already hold the head, and only need to forget what came after it.
    const rare = this.rareList(this.rareCount);
    let { rareCount } = this;
    while (rareCount > 0 && rare[2 * rareCount - 2] >= this.headLength) rareCount--;
    this.fields.set({ lastMirrored: this.headLength - 1, rareCount });
    this.freeScratch();
  }

  /** Moves the window back to the end of the head. */
  slide(): void {
    const { headLength } = this;
    const { kernel } = this.workspace;
    const count = this.windowLength(this.length);
    const from = this.end - count;
    kernel.copyBytes(this.values + 2 * headLength, this.values + 2 * from, 2 * count);
    const moved = from - headLength;
    const { to, reach } = this.ranked;
    const first = Math.max(from, this.ranked.from, this.end - reach);
    if (first < to) {
      for (const ranks of [this.fields.get("rankLows"), this.fields.get("rankHighs")]) {
        kernel.copyBytes(ranks + first - moved, ranks + first, to - first);
      }
      this.ranked = { from: first - moved, to: to - moved, reach };
    } else this.forgetRanks();
    this.shift += moved;
  }

  /** Forgets all but the head, for a replay. */
  rewind(): void {
    this.length = this.headLength;
    this.shift = 0;
    this.forgetRanks();
  }

  /** Gives back all that was allocated after the table. */
  freeScratch(): void {
    this.workspace.freeFrom(this.scratch);
    this.scratchVersion++;
  }

  free(): void {
    this.workspace.freeFrom(this.values - 2 * MARGIN);
  }
}

export function copySlotsFor(capacity: number): number {
  return Math.max(LEAST_COPY_SLOTS, capacity >> 2);
}

function hasEvenBits(bits: number): boolean {
  let folded = bits;
  for (let width = 16; width > 0; width >>= 1) folded ^= folded >>> width;
  return (folded & 1) === 0;
}
