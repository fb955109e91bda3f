// The stream of a code with no digit above 3, in normal or misere play; see assembly/splitting/unsplit.ts. No move
// looks further back than the longest take, so it keeps only that many values.
import type { SplittingShape } from "../../games/shapes/splitting.js";
import { type Kernel, LONGEST_TAKE, MOST_MOVES_FOR_BITS, UNSPLIT_MARKS_BYTES } from "../../generated/splitting.js";
import type { Workspace } from "../../runtime/wasm/workspace.js";
import type { State, Stream, StreamRequest, Values } from "../stream.js";
import { choose } from "./methods.js";
import { placeRules, takesLeaving } from "./rules.js";
import { LARGEST_UNSPLIT_BLOCK } from "./tuning.js";

export class UnsplitStream implements Stream {
  position: number = 0;
  private readonly rules: number;
  private readonly marks: number;
  private readonly fitsBits: boolean;
  /** The last LONGEST_TAKE values, and then room for a block. */
  private readonly values: Uint16Array;
  private readonly bytes: Uint8Array;

  constructor(
    private readonly workspace: Workspace<Kernel>,
    shape: SplittingShape,
    private readonly request: StreamRequest,
  ) {
    const room = Math.min(LARGEST_UNSPLIT_BLOCK, request.to + 1);
    const moves = takesLeaving(shape, 1).length;
    this.fitsBits = moves > 0 && moves <= MOST_MOVES_FOR_BITS;
    this.rules = placeRules(workspace, shape);
    this.marks = workspace.allocate(UNSPLIT_MARKS_BYTES);
    const bytes = workspace.allocate(room);
    this.values = workspace.view(Uint16Array, workspace.allocate(2 * (LONGEST_TAKE + room)), LONGEST_TAKE + room);
    this.bytes = workspace.view(Uint8Array, bytes, room);
    if (request.resume) {
      this.position = request.resume.position as number;
      this.values.set(request.resume.window as Values);
    }
  }

  async next(): Promise<Values | undefined> {
    const { to, job, outcomes } = this.request;
    const { position, values } = this;
    const count = Math.min(to + 1 - position, Math.max(LONGEST_TAKE, position), LARGEST_UNSPLIT_BLOCK);
    if (count <= 0) return undefined;
    if (job.shouldYield) await job.yield();
    const at = values.byteOffset + 2 * LONGEST_TAKE;
    const heap = Math.min(position, LONGEST_TAKE + 1);
    const { kernel } = this.workspace;
    // Up to the longest take, some moves are illegal.
    const byBits = this.fitsBits && position + count > LONGEST_TAKE + 1;
    const isPossible = { "unsplit-bits": byBits, "unsplit-marks": true };
    const method = choose(job, byBits ? "unsplit-bits" : "unsplit-marks", isPossible);
    kernel.fillUnsplit(
      this.rules,
      at,
      heap,
      count,
      outcomes === "misere" ? 1 : 0,
      this.marks,
      method === "unsplit-bits",
    );
    values.copyWithin(0, count, count + LONGEST_TAKE);
    this.position += count;
    const block = values.subarray(LONGEST_TAKE, LONGEST_TAKE + count);
    if (outcomes) for (let index = 0; index < count; index++) this.bytes[index] = block[index] === 0 ? 0 : 1;
    else if (!kernel.packBytes(at, count, this.bytes.byteOffset)) return block;
    return this.bytes.subarray(0, count);
  }

  save(): State {
    return { position: this.position, window: this.values.slice(0, LONGEST_TAKE) };
  }

  close(): void {
    this.workspace.release();
  }
}
