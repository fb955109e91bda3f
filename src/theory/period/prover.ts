import { PeriodicValues } from "../../engines/periodic.js";
import type { Values } from "../../engines/stream.js";
import type { Game } from "../../games/game.js";
import type { Job } from "../../runtime/job.js";
import { type PeriodWatcher, periodWatcher } from "./watcher.js";

/** A watcher keeps what it has seen, so it sees only this many heaps of a table. */
const WATCHED_HEAPS = 2 ** 23;
const BYTES_PER_WATCHED_HEAP = 4;
const SHARE_OF_MEMORY = 1 / 8;

/** Watches the first heaps of a stream. What it finds does not depend on where the blocks end. */
export class PeriodProver {
  private readonly watcher: PeriodWatcher;
  private heapsLeft: number;

  private constructor(watcher: PeriodWatcher, heaps: number) {
    this.watcher = watcher;
    this.heapsLeft = heaps;
  }

  static async watch(game: Game, job: Job, outcomes: boolean): Promise<PeriodProver | undefined> {
    if (game.valid) return undefined;
    const heaps = Math.min(WATCHED_HEAPS, Math.floor((job.memory * SHARE_OF_MEMORY) / BYTES_PER_WATCHED_HEAP));
    // A block that the stream has given must reach its reader, so the watcher may not throw for a cancellation.
    const request = { job: job.with({ signal: undefined }), outcomes, bytes: heaps * BYTES_PER_WATCHED_HEAP };
    const watcher = await periodWatcher(game, request);
    return watcher && new PeriodProver(watcher, heaps);
  }

  get hasGivenUp(): boolean {
    return this.heapsLeft === 0;
  }

  async feed(block: Values): Promise<PeriodicValues | undefined> {
    const watched = block.subarray(0, this.heapsLeft);
    this.heapsLeft -= watched.length;
    const found = await this.watcher.feed(watched);
    return found && new PeriodicValues(found.table, found.result.preperiod, found.result.period, found.result.saltus);
  }

  save(): Values | undefined {
    return this.watcher.save();
  }

  close(): void {
    this.watcher.close();
  }
}
