import type { Stream, StreamRequest, Values } from "../engines/stream.js";
import { type OneHeapShape, oneHeapFiller } from "./one-heap.js";

const bytesFor = (to: number): number => 4 * (to + 1);
const LARGEST_BLOCK = 2 ** 16;
const BLOCK_MS = 10;

/** The reference as a stream. It keeps its whole table; with no end in sight, it doubles the table as it goes. */
export function openOneHeapReference(shape: OneHeapShape, { to, job, outcomes }: StreamRequest): Stream {
  const misere = outcomes === "misere";
  let values = new Uint32Array(0);
  let fill = oneHeapFiller(shape, 0, misere);
  let position = 0;
  let blockLength = 16;

  function makeRoom(last: number): void {
    job.requireRoom("the reference's table", last, bytesFor);
    const larger = new Uint32Array(last + 1);
    larger.set(values);
    values = larger;
    // Only a set of moves depends on the range.
    if (shape.kind !== "splitting") fill = oneHeapFiller(shape, last, misere);
  }

  makeRoom(Number.isFinite(to) ? to : 1023);
  return {
    get position() {
      return position;
    },
    async next(): Promise<Values | undefined> {
      if (position > to) return undefined;
      await job.yield();
      if (position === values.length) makeRoom(2 * position - 1);
      const end = Math.min(values.length, position + blockLength);
      const started = performance.now();
      fill(values, position, end);
      const isQuick = performance.now() - started < BLOCK_MS;
      blockLength = isQuick ? Math.min(LARGEST_BLOCK, 2 * blockLength) : Math.ceil(blockLength / 2);
      const block = values.subarray(position, end);
      position = end;
      return outcomes ? block.map(Math.sign) : block;
    },
    close() {},
  };
}
