import { platform } from "#platform";
import { NimberError } from "../errors.js";
import type { Executor } from "../runtime/executor.js";
import type { Job } from "../runtime/job.js";
import { type BatchResult, MOST_STEPS, sweepTask } from "./batch.js";
import type { Plan } from "./plan.js";
import type { Piece, Source } from "./sources.js";

/** A batch whose rows have not yet been given out. */
interface Slot {
  piece: Piece;
  /** Set once it has started. */
  stop?: AbortController;
  result?: BatchResult;
}

/** A batch stops early once it has taken this many times as long as it should. */
const OVERRUN = 4;
/** How often to start more batches though none has ended, since workers may have joined. */
const RECHECK_MS = 50;
/** Behind one slow game, later batches go on until this much waits. */
const MOST_WAITING_CHARACTERS = 2 ** 24;
const MOST_WAITING_BATCHES = 4096;

/**
 * Cuts a source into batches, runs several at once, and gives their results in order. Batches are sized by how long
 * the last one took; one that runs long stops early, and its remainder is shared out again.
 */
class Schedule {
  private readonly slots: Slot[] = [];
  /** The size of the next batch. */
  private steps: number = 1;
  private isCancelled: boolean = false;
  private reading: "idle" | "busy" | "finished" = "idle";
  private running: number = 0;
  private waitingCharacters: number = 0;
  private failure: { readonly error: unknown } | undefined;
  private wake: () => void = () => {};

  constructor(
    private readonly plan: Plan,
    private readonly source: Source,
    private readonly executor: Executor,
  ) {}

  readonly cancel = (): void => {
    this.isCancelled = true;
    for (const { stop, result } of this.slots) if (!result) stop?.abort();
    this.wake();
  };

  /** Undefined at the end, or once it is cancelled. */
  async next(): Promise<{ piece: Piece; result: BatchResult } | undefined> {
    while (!this.isCancelled) {
      const woken = new Promise<void>((resolve) => {
        this.wake = resolve;
      });
      this.startBatches();
      const first = this.slots.at(0);
      if (first?.result) {
        this.slots.shift();
        this.waitingCharacters -= first.result.text.length;
        return { piece: first.piece, result: first.result };
      }
      if (this.failure) throw this.failure.error;
      if (!first && this.reading === "finished") return undefined;
      const cancelRecheck = platform.whenIdle(RECHECK_MS, this.wake);
      await woken;
      cancelRecheck();
    }
    return undefined;
  }

  private startBatches(): void {
    const { slots } = this;
    while (this.running < this.executor.concurrency && !this.failure && !this.isCancelled) {
      const slot = slots.find(({ stop }) => !stop);
      if (!slot) {
        const isFull = this.waitingCharacters > MOST_WAITING_CHARACTERS || slots.length > MOST_WAITING_BATCHES;
        if (!isFull && this.reading === "idle") void this.read();
        return;
      }
      this.start(slot);
    }
  }

  /** Nothing awaits this, so a list that stalls holds up neither the finished rows nor a cancellation. */
  private async read(): Promise<void> {
    this.reading = "busy";
    try {
      const piece = await this.source.take(this.steps);
      if (piece) this.slots.push({ piece });
      this.reading = piece ? "idle" : "finished";
      this.startBatches();
    } catch (error) {
      this.failure ??= { error };
    }
    this.wake();
  }

  /** Leaves the slot with its first `steps` steps, and gives the others a slot of their own. */
  private shorten(slot: Slot, steps: number): void {
    if (steps >= slot.piece.steps) return;
    const [head, tail] = this.source.split(slot.piece, steps);
    slot.piece = head;
    this.slots.splice(this.slots.indexOf(slot) + 1, 0, { piece: tail });
  }

  private start(slot: Slot): void {
    this.shorten(slot, this.steps);
    slot.stop = new AbortController();
    const { signal } = slot.stop;
    this.running++;
    const batch = { plan: this.plan, piece: slot.piece, limitMs: OVERRUN * this.executor.batchMs };
    // A game that is not just a name has functions, which cannot be sent anywhere.
    const staysHere = slot.piece.games?.some((game) => typeof game !== "string");
    void (staysHere ? sweepTask.run(batch, signal) : this.executor.run(sweepTask, batch, signal))
      .then((result) => {
        if (result.fault) throw new NimberError(result.fault.code, result.fault.message);
        this.shorten(slot, result.steps);
        slot.result = result;
        this.waitingCharacters += result.text.length;
        const fitting = Math.ceil((result.steps * this.executor.batchMs) / (result.milliseconds + 0.01));
        this.steps = Math.min(fitting, 4 * this.steps, MOST_STEPS);
      })
      .catch((error: unknown) => {
        this.failure ??= { error };
      })
      .finally(() => {
        this.running--;
        this.wake();
      });
  }
}

/** Leaving the loop early cancels the batches under way. */
export async function* runBatches(
  plan: Plan,
  source: Source,
  executor: Executor,
  job: Job,
): AsyncGenerator<{ piece: Piece; result: BatchResult }> {
  const schedule = new Schedule(plan, source, executor);
  const { cancel } = schedule;
  job.throwIfCancelled();
  job.settings.signal?.addEventListener("abort", cancel);
  try {
    for (let batch = await schedule.next(); batch; batch = await schedule.next()) {
      yield batch;
      await job.yield();
    }
    job.throwIfCancelled();
  } finally {
    job.settings.signal?.removeEventListener("abort", cancel);
    cancel();
  }
}
