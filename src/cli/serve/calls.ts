// Runs requests: a bounded number at once, each with its cancellation, its timeout and its progress.
import { readBytes, readCount } from "../../api/options.js";
import { NimberError } from "../../errors.js";
import type { Progress } from "../../runtime/job.js";
import { CACHE } from "../../solve/cache.js";
import type { ServerCache } from "./cache.js";
import { MOST_RUNNING, requireReplyRoom } from "./limits.js";
import { spellId } from "./messages.js";
import { type Call, METHODS } from "./methods.js";
import type { Outbox } from "./outbox.js";
import type { Params } from "./params.js";

const PROGRESS_MS = 100;

export interface Settings {
  readonly cache: ServerCache | undefined;
  /** The most that each request gets. */
  readonly threads: number | undefined;
  readonly memory: number | undefined;
}

interface Pending {
  /** As JSON. */
  readonly id: string;
  readonly name: string;
  readonly params: Params;
  resolve(result: string): void;
  reject(error: unknown): void;
}

const capped = (asked: number | undefined, most: number | undefined): number | undefined =>
  asked === undefined ? most : Math.min(asked, most ?? asked);

export class Calls {
  /** In the order of arrival. */
  private readonly waiting: Pending[] = [];
  private readonly running = new Map<Pending, AbortController>();
  /** Making one costs a tenth of a short request. */
  private readonly spare: AbortController[] = [];
  private awaitsReader = false;

  constructor(
    private readonly settings: Settings,
    private readonly outbox: Outbox,
  ) {}

  get load(): { running: number; waiting: number } {
    return { running: this.running.size, waiting: this.waiting.length };
  }

  /** The result, as JSON text. */
  run(id: unknown, name: string, params: Params): Promise<string> {
    let pending: Pending;
    const result = new Promise<string>((resolve, reject) => {
      pending = { id: spellId(id), name, params, resolve, reject };
      this.waiting.push(pending);
      this.startWaiting();
    });
    if (params.timeout === undefined) return result;
    const giveUp = (): boolean => this.stop((one) => one === pending, `the timeout of ${params.timeout} s has passed`);
    const timer = setTimeout(giveUp, 1000 * params.timeout);
    return result.finally(() => clearTimeout(timer));
  }

  /** Whether any request had that id and no result yet. */
  cancel(id: unknown): boolean {
    const wanted = spellId(id);
    return this.stop((pending) => pending.id === wanted, "the request was cancelled");
  }

  cancelAll(why: string): void {
    this.stop(() => true, why);
  }

  /** A request at work keeps its place, and has no reply, until its work has really ended. */
  private stop(isChosen: (pending: Pending) => boolean, why: string): boolean {
    const error = new NimberError("ABORTED", why);
    const atWork = [...this.running].filter(([pending]) => isChosen(pending));
    for (const [, controller] of atWork) controller.abort(error);
    const queued = this.waiting.splice(0);
    for (const pending of queued) {
      if (isChosen(pending)) pending.reject(error);
      else this.waiting.push(pending);
    }
    return atWork.length > 0 || this.waiting.length < queued.length;
  }

  private startWaiting(): void {
    while (this.waiting.length > 0 && this.running.size < MOST_RUNNING && !this.awaitsReader) {
      if (this.outbox.isFull) void this.startAfterReader();
      else void this.start(this.waiting.shift() as Pending);
    }
  }

  private async startAfterReader(): Promise<void> {
    this.awaitsReader = true;
    await this.outbox.flush();
    this.awaitsReader = false;
    this.startWaiting();
  }

  private async start(pending: Pending): Promise<void> {
    const controller = this.spare.pop() ?? new AbortController();
    const { signal } = controller;
    this.running.set(pending, controller);
    try {
      const result = await this.compute(pending, signal);
      signal.throwIfAborted();
      requireReplyRoom(result.length);
      pending.resolve(result);
    } catch (error) {
      pending.reject(signal.aborted ? signal.reason : error);
    }
    this.running.delete(pending);
    if (!signal.aborted) this.spare.push(controller);
    this.startWaiting();
  }

  private async compute({ id, name, params }: Pending, signal: AbortSignal): Promise<string> {
    const { run, isCached } = METHODS[name];
    const { cache, threads, memory } = this.settings;
    const question = isCached && name + JSON.stringify(params);
    // Another engine is asked for so that values are computed, and with other memory a call may choose otherwise.
    const usesCache = cache && question && (params.engine ?? "auto") === "auto" && params.memory === undefined;
    const call: Call = Object.assign(params, {
      threads: capped(params.threads === undefined ? undefined : readCount(params.threads, "--threads", 1), threads),
      memory: capped(params.memory === undefined ? undefined : readBytes(params.memory), memory),
      signal,
      onProgress: params.progress ? this.reporterFor(id) : undefined,
      [CACHE]: usesCache ? cache : undefined,
    });
    return usesCache ? cache.answer(question, () => run(call)) : run(call);
  }

  private reporterFor(id: string): (progress: Progress) => void {
    let reportedAt = Number.NEGATIVE_INFINITY;
    return ({ done, total }) => {
      if (performance.now() < reportedAt + PROGRESS_MS || this.outbox.isFull) return;
      reportedAt = performance.now();
      // JSON spells the total of an endless run as null.
      const amounts = `"done":${JSON.stringify(done)},"total":${JSON.stringify(total)}`;
      this.outbox.send(`{"jsonrpc":"2.0","method":"progress","params":{"id":${id},${amounts}}}`);
    };
  }
}
