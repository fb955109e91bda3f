// The host's side of assembly/splitting/schedule.ts. A run is opened, awaited, perhaps extended, and then closed. The
// calling thread works on it like any helper, so a run ends even if no helper ever comes.
import {
  BUSY,
  FAILED,
  FILLED,
  type Kernel,
  LIMIT,
  LOCK,
  NO_RUN,
  NO_SLOT,
  PAGES,
  PIECE_LENGTH,
  PREPARING,
  PROVING,
  RUN_KIND,
  THREAD_RECORD_BYTES,
  THREAD_RECORDS,
} from "../../generated/splitting.js";
import type { Job } from "../../runtime/job.js";
import type { Crew } from "../../runtime/threads/crew.js";
import type { Workspace } from "../../runtime/wasm/workspace.js";
import { choose } from "./methods.js";
import type { TableFields } from "./table.js";
import { MOST_THREADS, SLEEP_MS, SPINS } from "./tuning.js";

let sleepCell: Int32Array | undefined;
let maySleep = true;

/** Gives up the core for a moment, since the helper that is awaited may be waiting for it. */
function sleep(): void {
  if (!maySleep) return;
  try {
    sleepCell ??= new Int32Array(new SharedArrayBuffer(4));
    Atomics.wait(sleepCell, 0, 0, SLEEP_MS);
  } catch {
    // A page's main thread may not block.
    maySleep = false;
  }
}

export class Schedule {
  /** Threads that are working, or have been called for. */
  threadCount: number = 1;
  isOpen: boolean = false;
  private readonly address: number;
  private readonly bytes: number;
  private readonly mostThreads: number;
  private readonly crew: Crew;
  private cachedWords: Uint32Array = new Uint32Array();

  constructor(
    private readonly workspace: Workspace<Kernel>,
    private readonly table: TableFields,
    private readonly job: Job,
    threads: number,
  ) {
    this.mostThreads = Math.min(threads, MOST_THREADS);
    this.bytes = THREAD_RECORDS + THREAD_RECORD_BYTES * this.mostThreads;
    this.address = workspace.allocate(this.bytes);
    this.crew = workspace.crew("work", table.address, this.mostThreads - 1);
    table.set({ schedule: this.address });
  }

  private get words(): Uint32Array {
    // A view of unshared memory is emptied when the memory grows.
    if (this.cachedWords.length === 0)
      this.cachedWords = this.workspace.view(Uint32Array, this.address, this.bytes / 4);
    return this.cachedWords;
  }

  private read(counter: number): number {
    return Atomics.load(this.words, counter >> 2);
  }

  private write(counter: number, value: number): void {
    Atomics.store(this.words, counter >> 2, value);
  }

  /** Later runs use every thread, once the job has been found long enough. */
  chooseThreads(isLongJob: boolean): void {
    if (this.threadCount === this.mostThreads) return;
    const method = choose(this.job, isLongJob ? "all-threads" : "one-thread", {
      "one-thread": true,
      "all-threads": true,
    });
    if (method === "all-threads") this.threadCount = this.mostThreads;
  }

  /** The least slot that the kernels have left to the host, or NO_SLOT. */
  get failed(): number {
    return this.read(FAILED);
  }

  /** Slots below this have values, which only a run of drafts has proved. */
  get filled(): number {
    return Math.min(this.read(FILLED), this.read(LIMIT), this.failed);
  }

  /** How far the guesses have come, which may be past the limit. */
  get guessed(): number {
    return this.read(FILLED);
  }

  /**
   * Slots below this are proved. The order of the reads matters: a thread's record shows a piece before PROVING passes
   * it, and FAILED shows a failure before the record moves on.
   */
  get proved(): number {
    let proved = this.read(PROVING);
    for (let threadIndex = 0; threadIndex < this.threadCount; threadIndex++) {
      proved = Math.min(proved, this.read(THREAD_RECORDS + THREAD_RECORD_BYTES * threadIndex));
    }
    return Math.min(proved, this.failed);
  }

  /** `kind` is DRAFT_RUN or SPARSE_RUN. No work is done before `extend`. All that the run uses must be allocated. */
  open(kind: number, fillFrom: number, proveFrom: number): void {
    const { words } = this;
    // All but BUSY, which a helper may have raised in order to look at RUN_KIND.
    words.fill(0, LIMIT / 4, BUSY / 4).fill(0, FILLED / 4, THREAD_RECORDS / 4);
    words.fill(NO_SLOT, THREAD_RECORDS / 4);
    this.write(PAGES, this.workspace.pages);
    this.write(FAILED, NO_SLOT);
    this.write(FILLED, fillFrom);
    this.write(PREPARING, fillFrom);
    this.write(PROVING, proveFrom);
    this.write(RUN_KIND, kind);
    this.isOpen = true;
  }

  /** Lets threads fill the slots below `limit`, and prove them in pieces of `pieceLength`. */
  extend(limit: number, pieceLength: number): void {
    this.write(PIECE_LENGTH, pieceLength);
    this.write(LIMIT, Math.max(limit, this.read(LIMIT)));
  }

  /** Works beside the helpers until `isDone`. */
  async workUntil(isDone: () => boolean): Promise<void> {
    const { job, table, workspace } = this;
    if (job.settings.onSharedWork) return this.timeUntil(isDone, job.settings.onSharedWork);
    if (this.threadCount > 1) this.crew.startHelpers();
    for (let idleCalls = 0; !isDone(); ) {
      idleCalls = workspace.kernel.work(table.address, 0) ? 0 : idleCalls + 1;
      if (idleCalls > SPINS) sleep();
      if (!job.shouldYield) continue;
      await job.yield();
      if (this.threadCount > 1) this.crew.startHelpers();
    }
  }

  /** Holding the lock keeps the serial work back until all else has run as far ahead as it may. */
  private timeUntil(isDone: () => boolean, onSharedWork: (ms: number) => void): void {
    const work = (): number => this.workspace.kernel.work(this.table.address, 0);
    while (!isDone()) {
      const began = performance.now();
      this.write(LOCK, 1);
      while (work());
      this.write(LOCK, 0);
      onSharedWork(performance.now() - began);
      work();
    }
  }

  /** Resolves when no thread is in a kernel. Work that is not finished is lost. */
  async close(): Promise<void> {
    if (!this.isOpen) return;
    this.write(RUN_KIND, NO_RUN);
    await this.workUntil(() => this.read(BUSY) === 0);
    this.isOpen = false;
  }
}
