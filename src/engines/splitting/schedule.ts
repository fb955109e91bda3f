import type { Job } from "../../runtime/job.js";
import type { Crew } from "../../runtime/threads/crew.js";
import type { Table } from "./table.js";

// The counters of assembly/splitting/schedule.ts, as indexes of u32.
const METHOD = 0;
const LIMIT = 1;
const PIECE = 2;
const FAILED = 3;
const BUSY = 16;
const FILLED = 32;
const PREPARING = 64;
const PROVING = 80;
const SEATS = 352;
const SEAT_WORDS = 16;
const NONE = 0xffffffff;

export const DIRECT: number = 1;
export const SPARSE: number = 2;
/** Past this, the serial share leaves nothing to gain. */
const MOST_SEATS = 32;

const PATIENCE = 200;
const NAP_MS = 0.02;
let napCell: Int32Array | null | undefined;

/** Gives up the core for a moment, since the helper that is awaited may be waiting for it. */
function nap(): void {
  if (napCell === null) return;
  try {
    napCell ??= new Int32Array(new SharedArrayBuffer(4));
    Atomics.wait(napCell, 0, 0, NAP_MS);
  } catch {
    // A page's main thread may not block.
    napCell = null;
  }
}

/** Runs that the calling thread and its crew share. Each is opened, awaited, perhaps extended, and then closed. */
export class Schedule {
  /** Threads that are working, or have been called for. */
  seats: number = 1;
  isOpen: boolean = false;
  private readonly table: Table;
  private readonly job: Job;
  private readonly address: number;
  private readonly mostSeats: number;
  private readonly crew: Crew;
  private cachedWords: Uint32Array = new Uint32Array();

  constructor(table: Table, job: Job, threads: number) {
    this.table = table;
    this.job = job;
    this.mostSeats = Math.min(threads, MOST_SEATS);
    this.address = table.space.allocate(4 * (SEATS + SEAT_WORDS * this.mostSeats));
    this.crew = table.space.crew("work", table.address, this.mostSeats - 1);
    table.fields.set({ schedule: this.address });
  }

  private get words(): Uint32Array {
    if (this.cachedWords.length === 0) {
      this.cachedWords = this.table.space.view(Uint32Array, this.address, SEATS + SEAT_WORDS * this.mostSeats);
    }
    return this.cachedWords;
  }

  recruit(): void {
    this.seats = this.mostSeats;
  }

  /** The least slot that the kernels have left to the host. */
  get failed(): number {
    return Atomics.load(this.words, FAILED);
  }

  /** Slots below this have values, which only a direct run has proved. */
  get filled(): number {
    return Math.min(Atomics.load(this.words, FILLED), Atomics.load(this.words, LIMIT), this.failed);
  }

  /** How far the guesses have come, which may be past the limit. */
  get guessed(): number {
    return Atomics.load(this.words, FILLED);
  }

  /** Slots below this are proved. A seat shows its claim before it takes it, and a failure before it moves on. */
  get proved(): number {
    const { words } = this;
    let proved = Atomics.load(words, PROVING);
    for (let seat = 0; seat < this.seats; seat++) {
      proved = Math.min(proved, Atomics.load(words, SEATS + SEAT_WORDS * seat));
    }
    return Math.min(proved, this.failed);
  }

  /** Values are filled in from slot `from`, and proved from the table's end. No work is done before `extend`. */
  open(method: number, from: number): void {
    const { words } = this;
    // Not BUSY: a helper may be looking in.
    words.fill(0, LIMIT, BUSY).fill(0, FILLED, SEATS).fill(NONE, SEATS);
    words[FAILED] = NONE;
    words[FILLED] = from;
    words[PREPARING] = from;
    words[PROVING] = this.table.end;
    Atomics.store(words, METHOD, method);
    this.isOpen = true;
  }

  extend(limit: number, piece: number): void {
    Atomics.store(this.words, PIECE, piece);
    Atomics.store(this.words, LIMIT, Math.max(limit, Atomics.load(this.words, LIMIT)));
  }

  /** Works beside the crew until `isDone`. */
  async workUntil(isDone: () => boolean): Promise<void> {
    const { job, table } = this;
    if (this.seats > 1) this.crew.startHelpers();
    for (let idleTurns = 0; !isDone(); ) {
      idleTurns = table.space.kernel.work(table.address, 0) ? 0 : idleTurns + 1;
      if (idleTurns > PATIENCE) nap();
      if (!job.shouldYield) continue;
      await job.yield();
      if (this.seats > 1) this.crew.startHelpers();
    }
  }

  /** Resolves when no thread is in a kernel. Work that is not finished is lost. */
  async close(): Promise<void> {
    if (!this.isOpen) return;
    Atomics.store(this.words, METHOD, 0);
    await this.workUntil(() => Atomics.load(this.words, BUSY) === 0);
    this.isOpen = false;
  }
}
