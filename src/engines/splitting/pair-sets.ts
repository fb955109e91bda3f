import type { SplittingShape } from "../../games/shapes/one-heap.js";
import { type State, type Stream, type StreamRequest, type Values, valuesTypeFor } from "../stream.js";
import { Fields } from "./fields.js";
import type { Space } from "./kernel.js";
import { placeRules, takesLeaving } from "./rules.js";

const FIELDS = ["rules", "values", "rows", "rowMask", "rowBytes", "scratch"] as const;
const SCRATCH_ROWS = 10;
/** Rows enough for the longest code, where no move splits in three. */
const RING_ROWS = 512;
const LARGEST_BLOCK = 256;

/** Any code that splits, with values of up to 32 bits. It keeps them all; see assembly/splitting/pair-sets.ts. */
export class PairSetStream implements Stream {
  position: number;
  private readonly space: Space;
  private readonly request: StreamRequest;
  private readonly fields: Fields<(typeof FIELDS)[number]>;
  private readonly keepsEveryRow: boolean;
  private readonly values: number;
  private rowBytes: number = 16;
  /** Heaps that there is room for. */
  private capacity: number = 0;
  /** The first total whose row is not filled. */
  private total: number;
  private largest: number = 0;

  constructor(space: Space, shape: SplittingShape, request: StreamRequest) {
    const head = (request.resume?.head ?? []) as Values;
    this.space = space;
    this.request = request;
    this.keepsEveryRow = takesLeaving(shape, 3).length > 0;
    this.fields = new Fields(space, FIELDS);
    this.fields.set({ rules: placeRules(space, shape), rowMask: this.keepsEveryRow ? -1 : RING_ROWS - 1 });
    this.position = head.length;
    this.total = this.keepsEveryRow ? 0 : Math.max(0, head.length - shape.digits.length);
    for (const value of head) this.largest = Math.max(this.largest, value);
    this.values = space.allocate(0);
    this.layOut(head.length, head);
  }

  private rowsFor(heaps: number): number {
    return this.keepsEveryRow ? heaps : RING_ROWS;
  }

  /** Makes room for `heaps` values, and for the largest so far in each row. It refuses as soon as `to` cannot fit. */
  private layOut(heaps: number, head: Values): void {
    const { space, fields } = this;
    const { to, job } = this.request;
    const oldRowBytes = this.rowBytes;
    const oldRows = this.capacity && Math.min(this.total, this.rowsFor(this.capacity));
    const old = space.view(Uint8Array, fields.get("rows"), oldRows * oldRowBytes).slice();
    while (8 * this.rowBytes <= this.largest) this.rowBytes *= 2;
    const { rowBytes } = this;
    const bytesFor = (last: number): number => 4 * (last + 1) + this.rowsFor(last + 1) * rowBytes;
    job.requireRoom("the whole table of this code", Math.max(heaps - 1, Number.isFinite(to) ? to : 0), bytesFor);
    const fitting = Math.floor((job.memory - bytesFor(-1)) / (bytesFor(0) - bytesFor(-1)));
    this.capacity = Math.max(heaps, Math.min(2 * heaps, to + 1, fitting));
    space.freeFrom(this.values);
    space.view(Uint32Array, space.allocate(4 * this.capacity), head.length).set(head);
    const scratch = space.allocate(SCRATCH_ROWS * rowBytes);
    const rows = space.allocate(this.rowsFor(this.capacity) * rowBytes);
    const bytes = space.view(Uint8Array, rows, oldRows * rowBytes);
    if (rowBytes === oldRowBytes) bytes.set(old);
    else {
      for (let row = 0; row < oldRows; row++) {
        bytes.set(old.subarray(row * oldRowBytes, (row + 1) * oldRowBytes), row * rowBytes);
      }
    }
    fields.set({ values: this.values, rows, rowBytes, scratch });
  }

  next(): Promise<Values | undefined> {
    return this.take(Math.min(LARGEST_BLOCK, Math.max(64, this.position)), Number.POSITIVE_INFINITY);
  }

  /** Up to `count` values; fewer if one reaches `bound`, which is then the last. */
  async take(count: number, bound: number): Promise<Values | undefined> {
    const { to, job } = this.request;
    const { kernel } = this.space;
    const from = this.position;
    let end = Math.min(to + 1, from + count);
    if (from >= end) return undefined;
    for (let heap = from; heap < end; heap++) {
      if (end > this.capacity || this.largest >= 8 * this.rowBytes) this.layOut(end, this.copy(0, heap));
      for (; this.total <= heap; this.total++) {
        if (job.shouldYield) await job.yield();
        kernel.fillPairs(this.fields.address, this.total);
      }
      this.largest = Math.max(this.largest, kernel.fillHeap(this.fields.address, heap));
      if (this.largest >= bound) end = heap + 1;
    }
    this.position = end;
    return this.copy(from, end);
  }

  private copy(from: number, end: number): Values {
    return new (valuesTypeFor(this.largest))(this.space.view(Uint32Array, this.values + 4 * from, end - from));
  }

  save(): State {
    return { position: this.position, head: this.copy(0, this.position) };
  }

  close(): void {
    this.space.release();
  }
}
