// What lies between the head and the window of a sliding table. Most games never look there, so at first only its rare
// heaps are kept. With those known every other guess is right, so the rest can be replayed with no proofs. The first
// need for an old value replays them all into an archive, which from then on gets each new value too. If the caller can
// recall old values, the archive asks for just those that are needed, and lasts only as long as they are.
import { NimberError } from "../../errors.js";
import type { SplittingShape } from "../../games/shapes/splitting.js";
import type { Job } from "../../runtime/job.js";
import type { Recall, State } from "../stream.js";
import { Archive } from "./archive.js";
import { type LateHeap, mostLateHeaps, type SparseMethod } from "./sparse/index.js";
import { LONGEST_COPIED_RUN } from "./sparse/tuning.js";
import { loadState, saveState } from "./state.js";
import { BYTES_PER_SLOT, MARGIN, type SplitTable } from "./table.js";
import { IDLE_ARCHIVE_HEAPS } from "./tuning.js";

export const failedReplay = (): NimberError =>
  new NimberError("CHECKPOINT", "the saved values are not those of this game");

export class History {
  private lateHeaps: LateHeap[] = [];
  private archive: Archive | undefined;
  /** The table's length when the archive was last asked for. */
  private lookedBackAt: number = 0;
  /** The state to save while the table's memory is put to another use. */
  private pinnedState: State | undefined;

  constructor(
    private readonly table: SplitTable,
    private readonly sparse: SparseMethod,
    private readonly job: Job,
    private readonly recall: Recall | undefined,
  ) {}

  get canKeepSliding(): boolean {
    return this.lateHeaps.length <= mostLateHeaps(this.table.capacity);
  }

  /** The rare heaps that a whole table would leave behind if it slid now; undefined if it cannot slide. */
  lateHeapsAfterSlide(): LateHeap[] | undefined {
    const { table } = this;
    if (!this.sparse.isPossible) return undefined;
    const rare = table.rareList(table.rareCount);
    const late: LateHeap[] = [];
    for (let at = rare.length - 2; at >= 0 && rare[at] >= table.headLength; at -= 2) {
      if (late.push({ heap: rare[at], value: rare[at + 1] }) > mostLateHeaps(table.capacity)) return undefined;
    }
    return late.reverse();
  }

  startSliding(lateHeaps: LateHeap[]): void {
    this.lateHeaps = lateHeaps;
    // Their partners will be needed at once, and saving them now spares a replay.
    if (lateHeaps.length > 0) this.startArchive();
    this.table.startSliding();
  }

  /** Call after the table has proved more heaps. */
  archiveNewHeaps(): void {
    const isIdle = this.lateHeaps.length === 0 && this.table.length - this.lookedBackAt > IDLE_ARCHIVE_HEAPS;
    if (this.recall && isIdle) this.close();
    this.archive?.addNewHeaps(this.table);
  }

  /** Opens a run of guess and prove, with the partners of any late heaps at hand. */
  async openRun(): Promise<void> {
    const archive = this.lateHeaps.length > 0 ? await this.openArchive() : undefined;
    for (const { heap } of this.lateHeaps) {
      const partner = this.table.length - heap;
      await archive?.fetch(partner - MARGIN, partner + LONGEST_COPIED_RUN + MARGIN);
    }
    this.sparse.open(this.lateHeaps, archive);
  }

  /** The value of the heap at the table's end, whose guess has no proof within the head and the window. */
  async valueOfNext(shape: SplittingShape): Promise<number> {
    const [guess] = this.table.slots(this.table.end, this.table.end + 1);
    return (await this.openArchive()).valueOfNext(this.table.workspace, shape, guess, this.job);
  }

  /** Adds that value to the sliding table. */
  append(value: number): void {
    const { table } = this;
    const heap = table.length;
    table.append(value);
    table.raiseBoundIfReached();
    this.archiveNewHeaps();
    if (table.isRare(heap, value)) this.lateHeaps.push({ heap, value });
  }

  /** For a game that has stopped being sparse. */
  async restoreWholeTable(capacity: number): Promise<void> {
    const { table } = this;
    const archive = await this.openArchive();
    await archive.fetch(1, table.length);
    table.loadWhole(capacity, table.length, table.valueBound, (values) => archive.read(values, 1));
    this.lateHeaps = [];
    this.close();
  }

  private startArchive(start: number = 0): Archive {
    this.archive = new Archive(this.job.memory - this.table.capacity * BYTES_PER_SLOT, start, this.recall);
    this.archiveNewHeaps();
    return this.archive;
  }

  private async openArchive(): Promise<Archive> {
    this.lookedBackAt = this.table.length;
    return this.archive ?? (this.recall ? this.startArchive(this.table.length) : this.replay());
  }

  /** Guesses again all that has left the table, in the table itself, starting from its head. */
  private async replay(): Promise<Archive> {
    const { table, sparse } = this;
    const { length } = table;
    this.pinState(length);
    table.rewind();
    const archive = this.startArchive();
    for (let passed = 0; table.length < length; this.archiveNewHeaps()) {
      const late: LateHeap | undefined = this.lateHeaps[passed];
      if (table.end === table.capacity) table.slide();
      if (table.length === late?.heap) {
        table.append(late.value);
        passed++;
        continue;
      }
      if (!sparse.isRunning) sparse.open(this.lateHeaps.slice(0, passed), archive);
      if ((await sparse.advance(late?.heap ?? length, "replay")) === "failed") {
        throw failedReplay();
      }
    }
    if (table.end === table.capacity) table.slide();
    this.pinnedState = undefined;
    return archive;
  }

  /** From now on `save` gives the state at `position`, whatever happens to the table. */
  pinState(position: number): State {
    this.pinnedState = this.save(position);
    return this.pinnedState;
  }

  save(position: number): State {
    return this.pinnedState ?? saveState(this.table, position, this.lateHeaps);
  }

  load(state: State, fullCapacity: number): void {
    this.lateHeaps = loadState(this.table, state, fullCapacity);
  }

  close(): void {
    this.archive?.close();
    this.archive = undefined;
  }
}
