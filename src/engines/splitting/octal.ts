// The stream of an octal code that splits, or of Grundy's game. Nothing in the rule says whether the game is sparse,
// and it may become so late or stop being so. So between runs the stream chooses again: the mask, the table's size, and
// the method for the next heaps.
import type { SplittingShape } from "../../games/shapes/splitting.js";
import { type Kernel, SplitTable as Layout, SPARSE_VALUE_BOUND, STEP } from "../../generated/splitting.js";
import type { Workspace } from "../../runtime/wasm/workspace.js";
import type { State, Stream, StreamRequest, Values } from "../stream.js";
import { DirectMethod } from "./direct.js";
import { DraftMethod, type DraftsClass } from "./drafts.js";
import { failedReplay, History } from "./history.js";
import { LongCodeMethod } from "./long-code.js";
import { MaskChooser } from "./mask.js";
import { choose } from "./methods.js";
import { PairSetStream } from "./pair-sets.js";
import { Race } from "./race.js";
import { Schedule } from "./schedule.js";
import { SparseMethod } from "./sparse/index.js";
import { BYTES_PER_SLOT, LARGEST_VALUE_BOUND, SplitTable } from "./table.js";
import {
  EARLY_GROWTH,
  FIRST_CAPACITY,
  LARGEST_TABLE_BLOCK,
  LEAST_FULL_CAPACITY,
  SCRATCH_BYTES,
  SLIDING_CAPACITY,
  SOLO_MS,
} from "./tuning.js";

type TableMethod = "direct" | "drafts" | "long-code" | "guess-and-prove";

/** The head is a quarter of the table, in whole steps. */
const CAPACITY_UNIT = 4 * STEP;

function capacityWithin(memory: number): number {
  const tableBytes = memory - Math.min(SCRATCH_BYTES, memory / 4);
  return Math.max(LEAST_FULL_CAPACITY, Math.floor(tableBytes / BYTES_PER_SLOT / CAPACITY_UNIT) * CAPACITY_UNIT);
}

/** The inverse of capacityWithin. */
function memoryFor(capacity: number): number {
  const tableBytes = Math.ceil(capacity / CAPACITY_UNIT) * CAPACITY_UNIT * BYTES_PER_SLOT;
  return tableBytes + Math.min(SCRATCH_BYTES, tableBytes / 3);
}

/** What heaps up to `to` take. The table of a sparse game slides. */
export function expectedBytes(to: number, isSparse: boolean, memory: number): number {
  const whole = memoryFor(to + 1);
  return isSparse ? Math.min(whole, memoryFor(SLIDING_CAPACITY), memory) : whole;
}

export class OctalStream implements Stream {
  position: number = 0;
  private readonly table: SplitTable;
  private readonly schedule: Schedule;
  private readonly direct: DirectMethod;
  private readonly drafts: DraftMethod;
  private readonly longCode: LongCodeMethod;
  private readonly sparse: SparseMethod;
  private readonly history: History;
  private readonly masks: MaskChooser = new MaskChooser();
  private readonly race: Race = new Race();
  /** The largest table that the job's memory allows. */
  private readonly fullCapacity: number;
  /** Takes over once the values are too wide for the table. */
  private wideStream: PairSetStream | undefined;
  /** Whether the guess at the table's end has failed, so that this heap needs another method. */
  private hasFailedGuess: boolean = false;
  private method: TableMethod = "direct";
  private busyMs: number = 0;

  constructor(
    workspace: Workspace<Kernel>,
    private readonly shape: SplittingShape,
    private readonly request: StreamRequest,
    threads: number,
    Drafts: DraftsClass = DraftMethod,
  ) {
    const { job, to, resume } = request;
    const fields = workspace.struct(Layout);
    this.fullCapacity = capacityWithin(job.memory);
    this.schedule = new Schedule(workspace, fields, job, threads);
    this.table = new SplitTable(workspace, fields, shape);
    this.direct = new DirectMethod(this.table, job);
    this.drafts = new Drafts(this.table, this.schedule, job, to);
    this.longCode = new LongCodeMethod(this.table, shape, job);
    this.sparse = new SparseMethod(this.table, this.schedule, job, to);
    this.history = new History(this.table, this.sparse, job, request.recall);
    if (resume?.position) {
      this.history.load(resume, this.fullCapacity);
      this.position = this.table.length;
    } else this.table.resize(Math.min(FIRST_CAPACITY, to + 1));
  }

  async next(): Promise<Values | undefined> {
    const { table } = this;
    const { to, job } = this.request;
    const from = this.position;
    if (from > to) return undefined;
    // The table changes only when all that it has proved is handed out.
    while (!this.wideStream && table.length <= Math.min(to, Math.max(from, 1))) {
      if (job.shouldYield) await job.yield();
      const began = performance.now();
      const { length } = table;
      await this.advance();
      const ms = performance.now() - began;
      this.busyMs += ms;
      const { method: runner } = this;
      if (runner === "drafts" || runner === "guess-and-prove") {
        this.race.record({ runner, from: length, to: table.length, ms }, this.drafts.heapMs);
      }
    }
    if (this.wideStream) {
      const block = await this.wideStream.next();
      this.position = this.wideStream.position;
      return block;
    }
    this.position = Math.min(table.length, from + LARGEST_TABLE_BLOCK);
    return table.block(from - table.shift, this.position - table.shift);
  }

  /** Proves more heaps, or gets ready to. */
  private async advance(): Promise<void> {
    const { table, sparse, history } = this;
    const { to } = this.request;
    if (this.hasFailedGuess) return this.replaceFailedGuess();
    const msLeft = (this.busyMs * (to - table.length)) / table.length;
    this.schedule.chooseThreads(this.busyMs > SOLO_MS && msLeft > 2 * SOLO_MS);
    if (sparse.isRunning && table.state === "whole" && this.draftsLead) await sparse.close();
    if (!sparse.isRunning) {
      if (table.valueBound > LARGEST_VALUE_BOUND) return this.switchToPairSets();
      if (table.state === "sliding" && this.shouldRestore()) await this.restoreWholeTable();
      if (table.state === "whole") this.masks.update(table);
      if (table.end === table.capacity) this.makeRoom();
      const method = this.chooseMethod();
      this.method = method;
      if (method !== "guess-and-prove") {
        const methods = { direct: this.direct, drafts: this.drafts, "long-code": this.longCode };
        await methods[method].advance(Math.min(to + 1, table.capacity));
        return table.raiseBoundIfReached();
      }
      await history.openRun();
    }
    this.hasFailedGuess = (await sparse.advance(to + 1, this.request.isReplay ? "replay" : "prove")) === "failed";
    if (this.hasFailedGuess && this.request.isReplay) throw failedReplay();
    history.archiveNewHeaps();
  }

  private get draftsLead(): boolean {
    return this.race.leader === "drafts" && this.drafts.isFaster;
  }

  /** It may free the scratch, so no run may be open. */
  private shouldGuess(): boolean {
    return !this.draftsLead && this.sparse.isFaster();
  }

  private chooseMethod(): TableMethod {
    const { sparse } = this;
    const { job } = this.request;
    if (this.table.state === "sliding") return choose(job, "guess-and-prove", { "guess-and-prove": true });
    const exact = this.drafts.isFaster ? "drafts" : "direct";
    const usual = this.longCode.isFaster ? "long-code" : this.shouldGuess() ? "guess-and-prove" : exact;
    return choose(job, usual, {
      direct: true,
      drafts: this.drafts.isPossible,
      "long-code": true,
      "guess-and-prove": sparse.isPossible,
    });
  }

  /** Finds the value of the heap at the table's end from all its moves. */
  private async replaceFailedGuess(): Promise<void> {
    const { table, history } = this;
    const value = table.state === "sliding" ? await history.valueOfNext(this.shape) : undefined;
    // A sliding table can only guess and prove, which this value would be too wide for.
    if (value === SPARSE_VALUE_BOUND) await this.restoreWholeTable();
    if (value !== undefined && table.state === "sliding") history.append(value);
    else {
      this.direct.proveOneHeap();
      table.raiseBoundIfReached();
    }
    this.hasFailedGuess = false;
  }

  /** Grows or slides a full table. */
  private makeRoom(): void {
    const { table, history } = this;
    const { capacity } = table;
    const { job, to } = this.request;
    if (table.state === "sliding") {
      table.slide();
      return;
    }
    const canGrow = capacity < this.fullCapacity;
    const late = history.lateHeapsAfterSlide();
    const slides = late && (!canGrow || (capacity >= SLIDING_CAPACITY && late.length === 0 && this.shouldGuess()));
    const isPossible = { "whole-table": canGrow, "sliding-window": late !== undefined };
    if (choose(job, slides ? "sliding-window" : "whole-table", isPossible) === "sliding-window" && late) {
      history.startSliding(late);
      return;
    }
    this.requireWholeTable();
    const grown = capacity < SLIDING_CAPACITY ? Math.min(EARLY_GROWTH * capacity, SLIDING_CAPACITY) : 2 * capacity;
    table.resize(Math.min(grown, this.fullCapacity, to + 1));
  }

  /** A game may yet turn sparse, so it is refused only when the table is full, or its values are too wide to slide. */
  private requireWholeTable(): void {
    const { length, valueBound } = this.table;
    const { to, job } = this.request;
    if (length < this.fullCapacity && valueBound <= SPARSE_VALUE_BOUND) return;
    const what = "this game is not sparse enough to stream, and its whole table";
    job.requireRoom(what, Number.isFinite(to) ? to : length, (last) => memoryFor(last + 1));
  }

  private shouldRestore(): boolean {
    const { canKeepSliding } = this.history;
    const isPossible = { "restored-table": this.table.length < this.fullCapacity, "sliding-window": canKeepSliding };
    return (
      choose(this.request.job, canKeepSliding ? "sliding-window" : "restored-table", isPossible) === "restored-table"
    );
  }

  private async restoreWholeTable(): Promise<void> {
    this.requireWholeTable();
    await this.history.restoreWholeTable(Math.min(2 * this.table.length, this.fullCapacity));
  }

  private switchToPairSets(): void {
    choose(this.request.job, "pair-sets", { "pair-sets": true });
    // The table's room goes to the new stream, which may refuse the job; the state must outlive both.
    const resume = this.history.pinState(this.position);
    this.table.free();
    this.wideStream = new PairSetStream(this.table.workspace, this.shape, { ...this.request, resume });
  }

  save(): State {
    return this.wideStream?.save() ?? this.history.save(this.position);
  }

  close(): void {
    this.history.close();
    this.table.workspace.release();
  }
}
