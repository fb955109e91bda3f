import { platform } from "#platform";
import { describeBytes, errorWithFacts, NimberError } from "../errors.js";
import { WORKSPACE_BYTES } from "./wasm/memories.js";

/** How long a job may hold the calling thread. */
const SLICE_MS = 15;

export interface Progress {
  readonly done: number;
  /** Infinity for a run with no end. */
  readonly total: number;
}

export interface JobSettings {
  readonly threads?: number;
  /** Bytes of solver data. */
  readonly memory?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** For tests: kernel methods to use wherever they can serve, whatever the engine's thresholds say. */
  readonly forcedMethods?: readonly string[];
  /** For tests and `explain`: told the name of each kernel method that an engine takes up. */
  readonly onMethod?: (name: string) => void;
  /** For `explain`: told the bytes of each `requireRoom` that is granted. */
  readonly onRoom?: (bytes: number) => void;
  /**
   * For the benchmark: the splitting engine lays its work out for `threads`, but starts no helper. It does the work
   * that helpers could share apart from the rest, and tells this how long each stretch of it took.
   */
  readonly onSharedWork?: (ms: number) => void;
}

let sliceEnd = 0;
/** Jobs that are waiting for the event loop. They share one slice, so that its turn comes as often however many run. */
let yielding = 0;

/** What one call may use, and its link to the caller: cancellation, progress and a turn for the event loop. */
export class Job {
  /** The calling thread included. */
  readonly threads: number;
  readonly memory: number;
  readonly settings: JobSettings;
  private reportedAt: number = Number.NEGATIVE_INFINITY;

  constructor(settings: JobSettings = {}) {
    this.settings = settings;
    this.threads = platform.sharesMemory ? (settings.threads ?? platform.cores) : 1;
    this.memory = Math.min(settings.memory ?? platform.memoryBytes / 2, WORKSPACE_BYTES);
  }

  /** The same job with other settings, for a part of the work. */
  with(settings: JobSettings): Job {
    return new Job({ ...this.settings, ...settings });
  }

  /** Whether `yield` has anything to do: a hot loop asks this first, and saves the await. */
  get shouldYield(): boolean {
    return performance.now() >= sliceEnd || this.settings.signal?.aborted === true;
  }

  /** Await this at least every 20 ms or so. It throws once the call is cancelled. */
  async yield(): Promise<void> {
    if (performance.now() >= sliceEnd) {
      yielding++;
      await platform.yieldToEvents();
      sliceEnd = performance.now() + SLICE_MS / yielding--;
    }
    this.throwIfCancelled();
  }

  /** Waits for a promise of the caller's own, which may never settle, unless the call is cancelled first. */
  async waitFor(pending: unknown): Promise<void> {
    const { signal } = this.settings;
    let giveUp = (): void => {};
    try {
      await new Promise<void>((resolve, reject) => {
        giveUp = resolve;
        if (signal?.aborted) giveUp();
        signal?.addEventListener("abort", giveUp);
        Promise.resolve(pending).then(giveUp, reject);
      });
    } finally {
      signal?.removeEventListener("abort", giveUp);
    }
    this.throwIfCancelled();
  }

  /**
   * Every choice among an engine's methods passes through here. `usual` is the one that its thresholds pick, and
   * `possible` lists all that would give right values at this point, so that a test can force any of them by name.
   */
  chooseMethod<Name extends string>(usual: Name, possible: readonly Name[]): Name {
    const chosen = possible.find((name) => this.settings.forcedMethods?.includes(name)) ?? usual;
    this.settings.onMethod?.(chosen);
    return chosen;
  }

  throwIfCancelled(): void {
    const { signal } = this.settings;
    if (signal?.aborted) throw new NimberError("ABORTED", "the run was cancelled", { cause: signal.reason });
  }

  report(done: number, total: number): void {
    const { onProgress } = this.settings;
    if (!onProgress || (done < total && performance.now() < this.reportedAt + SLICE_MS)) return;
    this.reportedAt = performance.now();
    onProgress({ done, total });
  }

  /**
   * Refuses a run that cannot fit, saying what it needs and what would fit. `bytesFor` never falls as `to` grows;
   * `what` begins the message, as in "the whole table".
   */
  requireRoom(what: string, to: number, bytesFor: (to: number) => number, advice: string = ""): void {
    const needed = bytesFor(to);
    if (needed <= this.memory) {
      this.settings.onRoom?.(needed);
      return;
    }
    const roundSizes: number[] = [];
    for (let size = 1; size < Math.min(to, 2 ** 53); size += 10 ** Math.max(0, String(size).length - 2))
      roundSizes.push(size);
    let fits = -1;
    for (let step = 2 ** 10; step >= 1; step /= 2) {
      if (fits + step < roundSizes.length && bytesFor(roundSizes[fits + step]) <= this.memory) fits += step;
    }
    const wayOut = fits >= 0 ? `--to ${roundSizes[fits]} fits` : "raise --memory";
    const range = Number.isFinite(to) ? `heaps up to ${to}` : "a run with no end";
    const sizes = `${this.describeNeed(needed)} for ${range}, and the limit is ${describeBytes(this.memory)}`;
    throw this.outOfMemory(`${what} needs ${sizes}; ${wayOut}${advice && `, and ${advice}`}`, roundSizes[fits]);
  }

  /** A size past this job's limit, which must not read the same as the limit once both are rounded. */
  describeNeed(bytes: number): string {
    const size = describeBytes(bytes);
    return size === describeBytes(this.memory) ? `over ${size}` : size;
  }

  /** The error for work that passes this job's memory limit. `fits` is a largest heap that would not. */
  outOfMemory(message: string, fits?: number): NimberError {
    return errorWithFacts("LIMIT", message, { kind: "memory", limit: this.memory, fits });
  }
}
