import type { State, Stream, Values } from "../../engines/stream.js";

/** Stored in checkpoints. */
export type StreamReaderState = { readonly position: number; readonly stream?: State; readonly unread: Values };

const NOTHING = new Uint8Array(0);

/** Reads a stream in pieces of the caller's choosing, and can be saved between any two values. */
export class StreamReader {
  /** The heap of unread[0]. */
  position: number;
  unread: Values;

  /** Reads from heap `from` on. A stream that could not be saved starts again, and is read up to the saved place. */
  constructor(
    private readonly stream: Stream,
    from: number,
    saved?: StreamReaderState,
  ) {
    this.position = saved?.position ?? from;
    this.unread = saved?.unread ?? NOTHING;
  }

  /** Reads one block if nothing is unread. Nothing is unread afterwards if that block ends before `position`. */
  async refill(): Promise<void> {
    if (this.unread.length > 0) return;
    // `next` may grow the memory that the last block lay in and then be cancelled. Even an empty view of that memory
    // could not be saved.
    this.unread = NOTHING;
    this.stream.skipTo?.(this.position);
    const block = await this.stream.next();
    if (!block) throw new Error(`a stream ended before heap ${this.position}`);
    this.unread = block.subarray(Math.max(0, this.position - (this.stream.position - block.length)));
  }

  take(count: number): Values {
    const taken = this.unread.subarray(0, count);
    this.unread = this.unread.subarray(count);
    this.position += taken.length;
    return taken;
  }

  save(): StreamReaderState {
    return { position: this.position, stream: this.stream.save?.(), unread: this.unread.slice() };
  }

  close(): void {
    this.stream.close();
  }
}
