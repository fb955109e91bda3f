import { writeStdout } from "../output.js";
import { MOST_UNREAD_BYTES } from "./limits.js";

/** Writes lines to stdout. Those that are ready together go in one write, since a write costs as much as a request. */
export class Outbox {
  private gathered = "";
  private unread = 0;
  private lastWrite: Promise<void> = Promise.resolve();

  constructor(private readonly onFailure: (error: unknown) => void) {}

  get isFull(): boolean {
    return this.unread + this.gathered.length > MOST_UNREAD_BYTES;
  }

  send(line: string): void {
    if (this.gathered === "") setImmediate(() => this.flush());
    this.gathered += `${line}\n`;
  }

  /** Resolves when stdout has taken all that was sent so far, or has failed. */
  flush(): Promise<void> {
    const text = this.gathered;
    if (text === "") return this.lastWrite;
    const { length } = text;
    this.gathered = "";
    this.unread += length;
    this.lastWrite = writeStdout(text)
      .catch(this.onFailure)
      .then(() => {
        this.unread -= length;
      });
    return this.lastWrite;
  }
}
