import type { SplittingShape } from "../../games/shapes/one-heap.js";
import type { State, Stream, StreamRequest, Values } from "../stream.js";
import { DirectMethod } from "./direct.js";
import { History } from "./history.js";
import type { Space } from "./kernel.js";
import { LongCodeMethod } from "./long-code.js";
import { MaskChooser } from "./mask.js";
import { PairSetStream } from "./pair-sets.js";
import { Schedule } from "./schedule.js";
import { mostDistantHeaps, SparseMethod } from "./sparse.js";
import { loadState } from "./state.js";
import { BYTES_PER_SLOT, LARGEST_BLOCK, SPARSE_SPAN, Table } from "./table.js";

/** Values from here on need the wider kernel. */
export const WIDE_VALUE: number = 2 ** 15;
const FIRST_CAPACITY = 2 ** 12;
const LEAST_FULL_CAPACITY = 2 ** 13;
/**
 * A sparse game slides at this capacity, if its head then holds every rare heap. A witness beyond the head costs a
 * replay, and the chance of one falls steeply with the head's length.
 */
const USUAL_CAPACITY = 2 ** 22;
/** Memory kept back from the table for the kernels' scratch. */
const SCRATCH_BYTES = 2 ** 23;
/** A job that is over sooner would not repay the start of a worker. */
const SOLO_MS = 25;

function capacityWithin(memory: number): number {
  const tableBytes = memory - Math.min(SCRATCH_BYTES, memory / 4);
  return Math.max(LEAST_FULL_CAPACITY, Math.floor(tableBytes / BYTES_PER_SLOT / 512) * 512);
}

/** The inverse of capacityWithin. */
function memoryFor(capacity: number): number {
  const tableBytes = Math.ceil(capacity / 512) * 512 * BYTES_PER_SLOT;
  return tableBytes + Math.min(SCRATCH_BYTES, tableBytes / 3);
}

/** An octal code that splits, or Grundy's game. It chooses the method as it goes, and keeps the table within bounds. */
export class OctalStream implements Stream {
  position: number = 0;
  private readonly shape: SplittingShape;
  private readonly request: StreamRequest;
  private readonly table: Table;
  private readonly schedule: Schedule;
  private readonly direct: DirectMethod;
  private readonly longCode: LongCodeMethod;
  private readonly sparse: SparseMethod;
  private readonly history: History;
  private readonly masks: MaskChooser = new MaskChooser();
  private readonly fullCapacity: number;
  /** Goes on once the values are too wide. */
  private successor: PairSetStream | undefined;
  /** Whether the guess at the table's end has no proof, and waits to be settled. */
  private isUnsettled: boolean = false;
  private busyMs: number = 0;

  constructor(space: Space, shape: SplittingShape, request: StreamRequest, threads: number) {
    const { job, to, resume } = request;
    this.shape = shape;
    this.request = request;
    this.fullCapacity = capacityWithin(job.memory);
    this.table = new Table(space, shape);
    this.schedule = new Schedule(this.table, job, threads);
    this.direct = new DirectMethod(this.table, this.schedule);
    this.longCode = new LongCodeMethod(this.table, shape, job);
    this.sparse = new SparseMethod(this.table, this.schedule, job.memory, to);
    this.history = new History(this.table, this.sparse, job);
    if (resume?.position) {
      this.history.distant = loadState(this.table, resume, this.fullCapacity);
      this.position = this.table.length;
    } else {
      this.table.resize(Math.min(FIRST_CAPACITY, to + 1), false);
      this.table.derive();
    }
  }

  async next(): Promise<Values | undefined> {
    const { table } = this;
    const { to, job } = this.request;
    const from = this.position;
    if (from > to) return undefined;
    // The table changes only when all that it has proved is handed out.
    while (!this.successor && table.length <= Math.min(to, Math.max(from, 1))) {
      if (job.shouldYield) await job.yield();
      const began = performance.now();
      await this.advance();
      this.busyMs += performance.now() - began;
    }
    if (this.successor) {
      const block = await this.successor.next();
      this.position = this.successor.position;
      return block;
    }
    this.position = Math.min(table.length, from + LARGEST_BLOCK);
    return table.lend(from - table.shift, this.position - table.shift);
  }

  /** Proves more heaps, or gets ready to. */
  private async advance(): Promise<void> {
    const { table, schedule, sparse, history } = this;
    const { to } = this.request;
    if (this.isUnsettled) return this.settle();
    const msLeft = (this.busyMs * (to - table.length)) / table.length;
    if (this.busyMs > SOLO_MS && msLeft > 2 * SOLO_MS) schedule.recruit();
    if (!sparse.isRunning) {
      if (table.span > WIDE_VALUE) return this.handOver();
      if (history.distant.length > mostDistantHeaps(table.capacity)) await this.makeWhole();
      if (!table.reach && this.masks.isDue(table)) this.masks.choose(table);
      if (table.end === table.capacity) this.makeRoom();
      if (table.reach || (!this.longCode.isBetter && sparse.isBetter)) await history.openRun();
    }
    if (sparse.isRunning) {
      this.isUnsettled = await sparse.advance(to + 1, true);
      history.follow();
    } else {
      await (this.longCode.isBetter ? this.longCode : this.direct).advance(Math.min(to + 1, table.capacity));
      table.widen();
    }
  }

  /** Finds the value of a heap whose guess has no proof. */
  private async settle(): Promise<void> {
    const { table, history } = this;
    const heap = table.length;
    const value = table.reach ? await history.valueOfNext(this.shape) : undefined;
    if (value === SPARSE_SPAN) await this.makeWhole();
    if (value !== undefined && table.reach) {
      table.append(value);
      table.widen();
      history.follow();
      if (table.isRare(heap, value)) history.distant.push({ heap, value });
    } else {
      this.direct.settle();
      table.widen();
    }
    this.isUnsettled = false;
  }

  /** Grows or slides a full table. */
  private makeRoom(): void {
    const { table, history } = this;
    const { capacity } = table;
    if (table.reach) {
      table.slide();
      return;
    }
    const isLast = capacity >= this.fullCapacity;
    const distant = isLast || capacity >= USUAL_CAPACITY ? history.distantAfterSlide() : undefined;
    if (distant && (isLast || (distant.length === 0 && this.sparse.isBetter))) {
      history.begin(distant);
      return;
    }
    this.requireWholeTable();
    const grown = capacity < USUAL_CAPACITY ? Math.min(32 * capacity, USUAL_CAPACITY) : 2 * capacity;
    table.resize(Math.min(grown, this.fullCapacity, this.request.to + 1), false);
    table.derive();
  }

  /** A game may yet turn sparse, so it is refused only when the table is full, or its values are too wide to stream. */
  private requireWholeTable(): void {
    const { length, span } = this.table;
    const { to, job } = this.request;
    if (length < this.fullCapacity && span <= SPARSE_SPAN) return;
    const what = "this game is not sparse enough to stream, and its whole table";
    job.requireRoom(what, Number.isFinite(to) ? to : length, (last) => memoryFor(last + 1));
  }

  private async makeWhole(): Promise<void> {
    this.requireWholeTable();
    await this.history.restore(Math.min(2 * this.table.length, this.fullCapacity));
  }

  private handOver(): void {
    const resume = this.save();
    // Its room goes to the successor, which may refuse the job.
    this.history.freeze(resume);
    this.table.free();
    this.successor = new PairSetStream(this.table.space, this.shape, { ...this.request, resume });
  }

  save(): State {
    return this.successor?.save() ?? this.history.save(this.position);
  }

  close(): void {
    this.history.close();
    this.table.space.release();
  }
}
