import type { Choice } from "../view.js";
import { isCancelled, Solver } from "./solver.js";

/** A worker that has not stopped by then is ended, and its data with it. */
const STOP_GRACE_MS = 3000;

/** One table, or one list of cold positions, on a worker that computes it and then draws from it. */
export class Computation {
  readonly solver: Solver = new Solver();
  isRunning: boolean = true;
  share: number = 0;
  status: string = "Computing…";
  failure: unknown;
  private readonly began: number = performance.now();

  constructor(choice: Choice, isCold: boolean, onChange: () => void) {
    const advance = (share: number): void => {
      this.share = Number.isFinite(share) ? share : 0;
      this.status = `Computing… ${Math.floor(this.share * 100)}%, ${this.elapsed}`;
      onChange();
    };
    this.solver
      .call("compute", { choice, isCold }, advance)
      .then(({ isWhole, summary }) => {
        if (isWhole) this.share = 1;
        this.status = `${isWhole ? "Done in" : "Stopped after"} ${this.elapsed}: ${summary}`;
      })
      .catch((error) => {
        if (isCancelled(error)) {
          this.share = 0;
          this.status = "Stopped by force, so nothing was kept.";
        } else {
          this.failure = error;
          this.status = this.share > 0 ? `Failed after ${this.elapsed}.` : "Not computed.";
        }
      })
      .finally(() => {
        this.isRunning = false;
        onChange();
      });
  }

  private get elapsed(): string {
    const seconds = (performance.now() - this.began) / 1000;
    return `${seconds.toFixed(seconds < 1 ? 2 : 1)} s`;
  }

  stop(): void {
    if (!this.isRunning) return;
    const timer = setTimeout(() => this.solver.end(), STOP_GRACE_MS);
    const cancel = (): void => clearTimeout(timer);
    this.solver.call("stop", undefined).then(cancel, cancel);
  }
}
