import { SEGMENT_HEAPS } from "../../generated/subtraction.js";
import type { State, Stream, StreamRequest, Values } from "../stream.js";
import type { ColdSieve } from "./sieve.js";

/** A sieve's cold heaps as a stream of outcomes. */
export class SieveStream implements Stream {
  private readonly block: Uint8Array = new Uint8Array(SEGMENT_HEAPS);

  constructor(
    private readonly sieve: ColdSieve,
    private readonly request: StreamRequest,
    public position: number,
  ) {}

  /** Like `next`, but gives the cold heaps among at most `maxHeaps` heaps. */
  async nextCold(maxHeaps: number): Promise<Float64Array | undefined> {
    const { sieve, position } = this;
    const { to, job } = this.request;
    if (position > to) return undefined;
    if (job.shouldYield) await job.yield();
    if (position >= sieve.end) await sieve.advance();
    this.position = Math.min(sieve.end, to + 1, position + maxHeaps);
    return sieve.coldIn(position, this.position);
  }

  async next(): Promise<Values | undefined> {
    const first = this.position;
    const cold = await this.nextCold(SEGMENT_HEAPS);
    if (!cold) return undefined;
    const block = this.block.subarray(0, this.position - first).fill(1);
    for (const heap of cold) block[heap - first] = 0;
    return block;
  }

  save(): State {
    const { position, sieve } = this;
    // A resumed sieve redoes its last, partial segment.
    if (position > sieve.end && this.request.resume) return this.request.resume;
    return { position, cold: sieve.coldIn(0, position) };
  }

  close(): void {
    this.sieve.close();
  }
}
