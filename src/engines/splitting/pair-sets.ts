// The stream of any code that splits, with values of up to 32 bits; see assembly/splitting/pair-sets.ts. It keeps every
// value, and a row with the pair set of each total that a move may still need. The rows are laid out again whenever the
// heaps or the values outgrow them.
import type { SplittingShape } from "../../games/shapes/splitting.js";
import { type Kernel, LONGEST_TAKE, PAIR_SCRATCH_ROWS, PairSets } from "../../generated/splitting.js";
import { powerOfTwoAbove } from "../../numbers/integers.js";
import type { Struct } from "../../runtime/wasm/struct.js";
import { inCacheLines, type Workspace } from "../../runtime/wasm/workspace.js";
import { type State, type Stream, type StreamRequest, type Values, valuesTypeFor } from "../stream.js";
import { PairBatches } from "./pair-batches.js";
import { placeRules, takesLeaving } from "./rules.js";
import { FIRST_BLOCK, LARGEST_PAIR_SET_BLOCK, MOST_THREADS } from "./tuning.js";

/** Where no move splits in three, only the rows within a take of the heap are needed, and those of a batch. */
const RING_ROWS = 2 * LONGEST_TAKE;

export class PairSetStream implements Stream {
  position: number;
  private readonly fields: Struct<typeof PairSets>;
  private readonly keepsEveryRow: boolean;
  /** One more than the largest take. */
  private readonly takes: number;
  /** The three-way splits are kept for this many totals: those within a take of the heap, and a batch. */
  private readonly tripleRows: number;
  private readonly threads: number;
  private readonly batches: PairBatches | undefined;
  private readonly values: number;
  private rowBytes: number = 16;
  /** Heaps that there is room for. */
  private capacity: number = 0;
  /** The first total whose row is not filled. */
  private total: number;
  private largest: number = 0;

  constructor(
    private readonly workspace: Workspace<Kernel>,
    shape: SplittingShape,
    private readonly request: StreamRequest,
    threads: number = 1,
  ) {
    const head = (request.resume?.head ?? []) as Values;
    this.keepsEveryRow = takesLeaving(shape, 3).length > 0;
    const rowMask = this.keepsEveryRow ? -1 : RING_ROWS - 1;
    this.takes = shape.digits.length;
    this.threads = Math.min(threads, MOST_THREADS);
    const tripleRows = powerOfTwoAbove(this.takes - 1 + (threads > 1 ? LARGEST_PAIR_SET_BLOCK : 0));
    this.tripleRows = this.keepsEveryRow ? tripleRows : 0;
    this.fields = workspace.struct(PairSets, {
      rules: placeRules(workspace, shape),
      rowMask,
      tripleMask: tripleRows - 1,
    });
    this.batches = threads > 1 ? new PairBatches(workspace, this.fields, request.job, this.threads) : undefined;
    this.position = head.length;
    this.total = this.keepsEveryRow ? 0 : Math.max(0, head.length - this.takes);
    for (const value of head) this.largest = Math.max(this.largest, value);
    this.values = workspace.allocate(0);
    this.layOut(head.length, head);
  }

  private rowsFor(heaps: number): number {
    return this.keepsEveryRow ? heaps : RING_ROWS;
  }

  /** Makes room for `heaps` values, and for the largest so far in each row. It refuses as soon as `to` cannot fit. */
  private layOut(heaps: number, head: Values): void {
    const { workspace, fields } = this;
    const { to, job } = this.request;
    const oldRowBytes = this.rowBytes;
    const oldRows = this.capacity && Math.min(this.total, this.rowsFor(this.capacity));
    const old = workspace.view(Uint8Array, fields.get("rows"), oldRows * oldRowBytes).slice();
    while (8 * this.rowBytes <= this.largest) this.rowBytes *= 2;
    const { rowBytes } = this;
    const bytesFor = (last: number): number => 4 * (last + 1) + this.rowsFor(last + 1) * rowBytes;
    job.requireRoom("the whole table of this code", Math.max(heaps - 1, Number.isFinite(to) ? to : 0), bytesFor);
    const fitting = Math.floor((job.memory - bytesFor(-1)) / (bytesFor(0) - bytesFor(-1)));
    this.capacity = Math.max(heaps, Math.min(2 * heaps, to + 1, fitting));
    workspace.freeFrom(this.values);
    workspace.view(Uint32Array, workspace.allocate(4 * this.capacity), head.length).set(head);
    // So that threads share no cache line.
    const scratchBytes = inCacheLines(PAIR_SCRATCH_ROWS * rowBytes);
    const scratch = workspace.allocate(this.threads * scratchBytes);
    const triples = this.tripleRows && workspace.allocate(this.tripleRows * rowBytes);
    const rows = workspace.allocate(this.rowsFor(this.capacity) * rowBytes);
    const bytes = workspace.view(Uint8Array, rows, oldRows * rowBytes);
    if (rowBytes === oldRowBytes) bytes.set(old);
    else {
      for (let row = 0; row < oldRows; row++) {
        bytes.set(old.subarray(row * oldRowBytes, (row + 1) * oldRowBytes), row * rowBytes);
      }
    }
    fields.set({ values: this.values, rows, rowBytes, scratch, scratchBytes, triples });
    // The few rows of three-way splits are found again.
    if (triples) this.total = Math.max(0, Math.min(this.total, head.length - this.takes));
  }

  next(): Promise<Values | undefined> {
    return this.nextUpTo(
      Math.min(LARGEST_PAIR_SET_BLOCK, Math.max(FIRST_BLOCK, this.position)),
      Number.POSITIVE_INFINITY,
    );
  }

  /** Up to `count` values; fewer if one reaches `bound`, which is then the last. */
  async nextUpTo(count: number, bound: number): Promise<Values | undefined> {
    const { to, job } = this.request;
    const { kernel } = this.workspace;
    const { address } = this.fields;
    const from = this.position;
    let end = Math.min(to + 1, from + count);
    if (from >= end) return undefined;
    // The totals from `total` up to this are started.
    let batchEnd = 0;
    for (let heap = from; heap < end; heap++) {
      if (end > this.capacity || this.largest >= 8 * this.rowBytes) {
        this.layOut(end, this.copy(0, heap));
        batchEnd = 0;
      }
      if (heap >= batchEnd && heap === this.total && this.batches?.areFaster(heap)) {
        batchEnd = await this.batches.start(heap, end);
      }
      for (; this.total <= heap; this.total++) {
        if (job.shouldYield) await job.yield();
        if (this.total < batchEnd) kernel.completeTotal(address, this.total);
        else kernel.fillTotal(address, this.total, this.total + this.takes > heap);
      }
      this.largest = Math.max(this.largest, kernel.fillHeap(address, heap));
      if (this.largest >= bound) end = heap + 1;
    }
    this.position = end;
    return this.copy(from, end);
  }

  private copy(from: number, end: number): Values {
    return new (valuesTypeFor(this.largest))(this.workspace.view(Uint32Array, this.values + 4 * from, end - from));
  }

  save(): State {
    return { position: this.position, head: this.copy(0, this.position) };
  }

  close(): void {
    this.workspace.release();
  }
}
