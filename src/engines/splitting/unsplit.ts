import type { SplittingShape } from "../../games/shapes/one-heap.js";
import type { State, Stream, StreamRequest, Values } from "../stream.js";
import type { Space } from "./kernel.js";
import { placeRules } from "./rules.js";

/** The longest move. */
const WINDOW = 256;
const LARGEST_BLOCK = 2 ** 14;
const SEEN_BYTES = 272;

/** A code with no digit above 3, in either convention. */
export class UnsplitStream implements Stream {
  position: number = 0;
  private readonly space: Space;
  private readonly request: StreamRequest;
  private readonly rules: number;
  private readonly seen: number;
  /** The last WINDOW values, and then room for a block. */
  private readonly values: Uint16Array;
  private readonly bytes: Uint8Array;

  constructor(space: Space, shape: SplittingShape, request: StreamRequest) {
    const room = Math.min(LARGEST_BLOCK, request.to + 1);
    this.space = space;
    this.request = request;
    this.rules = placeRules(space, shape);
    this.seen = space.allocate(SEEN_BYTES);
    const bytes = space.allocate(room);
    this.values = space.view(Uint16Array, space.allocate(2 * (WINDOW + room)), WINDOW + room);
    this.bytes = space.view(Uint8Array, bytes, room);
    if (request.resume) {
      this.position = request.resume.position as number;
      this.values.set(request.resume.window as Values);
    }
  }

  async next(): Promise<Values | undefined> {
    const { to, job, outcomes } = this.request;
    const { position, values } = this;
    const count = Math.min(to + 1 - position, Math.max(WINDOW, position), LARGEST_BLOCK);
    if (count <= 0) return undefined;
    if (job.shouldYield) await job.yield();
    const at = values.byteOffset + 2 * WINDOW;
    const heap = Math.min(position, WINDOW + 1);
    const { kernel } = this.space;
    kernel.fillUnsplit(this.rules, at, heap, count, outcomes === "misere" ? 1 : 0, this.seen);
    values.copyWithin(0, count, count + WINDOW);
    this.position += count;
    const block = values.subarray(WINDOW, WINDOW + count);
    if (outcomes) for (let index = 0; index < count; index++) this.bytes[index] = block[index] === 0 ? 0 : 1;
    else if (!kernel.narrow(at, count, this.bytes.byteOffset)) return block;
    return this.bytes.subarray(0, count);
  }

  save(): State {
    return { position: this.position, window: this.values.slice(0, WINDOW) };
  }

  close(): void {
    this.space.release();
  }
}
