// Runs a sieve shape: a game on one heap that gives its own recurrence, from the table so far to the next value. That
// is one pass over a whole table in plain TypeScript, with no list of options and no search.
import type { SieveShape } from "../games/shapes/sieve.js";
import { type Stream, type StreamRequest, valuesTypeFor } from "./stream.js";

// What a heap costs differs a millionfold between games, so blocks are sized by the clock. Other settings were not
// measured.
/** Small, so that a caller that stops early has paid little. */
const FIRST_BLOCK_LENGTH = 16;
/** Longer blocks spread the cost of handing one over, and take longer to notice that heaps have become slow. */
const MOST_BLOCK_LENGTH = 2 ** 16;
/** A quicker block doubles the next, and a slower one halves it. Less makes cancellation and progress prompter. */
const BLOCK_MS = 10;

/** Normal play only. */
export function openSieve(name: string, shape: SieveShape, { to, job, outcomes }: StreamRequest): Stream {
  const bytesPerHeap = Uint32Array.BYTES_PER_ELEMENT + shape.bytesPerHeap;
  const what = `the whole table of ${name}`;
  const last = Number.isFinite(to) ? to : Math.max(0, Math.floor(job.memory / bytesPerHeap) - 1);
  job.requireRoom(what, last, (heap) => (heap + 1) * bytesPerHeap);
  const values = new Uint32Array(last + 1);
  const step = shape.begin(values);
  let position = 0;
  let blockLength = FIRST_BLOCK_LENGTH;
  return {
    get position() {
      return position;
    },
    async next() {
      if (position > to) return undefined;
      if (position > last) throw job.outOfMemory(`${what} fills its memory at heap ${last}; raise --memory`);
      await job.yield();
      const [first, end] = [position, Math.min(position + blockLength, last + 1)];
      const started = performance.now();
      let anyBits = 0;
      for (let heap = first; heap < end; heap++) {
        values[heap] = step(heap);
        anyBits |= values[heap];
      }
      position = end;
      const isQuick = performance.now() - started < BLOCK_MS;
      blockLength = isQuick ? Math.min(MOST_BLOCK_LENGTH, 2 * blockLength) : Math.ceil(blockLength / 2);
      const block = values.subarray(first, end);
      return outcomes ? new Uint8Array(block.map(Math.sign)) : new (valuesTypeFor(anyBits))(block);
    },
    close() {},
  };
}
