// The plain solvers of one-heap games, as streams that start in the middle.
import type { Start } from "../engines/restart.js";
import type { Recall, Stream, StreamRequest, Values } from "../engines/stream.js";
import { type SplittingShape, splitsOnlyInTwo } from "../games/shapes/splitting.js";
import { type OneHeapShape, oneHeapFiller } from "./one-heap.js";
import { SparseSpaceChecker } from "./sparse-space.js";

/** How many new values a table that keeps only recent ones has room for, before it drops the oldest. */
const ROOM = 2 ** 18;

/** The latest values: that of heap n is in values[n - shift]. It keeps at least `kept` of them. */
class Recent {
  values: Uint32Array;
  shift: number;

  constructor(
    position: number,
    recent: Values,
    private readonly kept: number,
    to: number,
  ) {
    this.shift = position - recent.length;
    this.values = new Uint32Array(Math.min(to + 1 - this.shift, Math.max(kept, recent.length) + ROOM));
    this.values.set(recent);
  }

  /** The place for `heap`, which is the next. */
  placeOf(heap: number): number {
    const at = heap - this.shift;
    if (at < this.values.length) return at;
    this.values.copyWithin(0, at - this.kept);
    this.shift = heap - this.kept;
    return this.kept;
  }
}

async function recallRange(recall: Recall, from: number, end: number): Promise<Uint32Array> {
  const range = new Uint32Array(end - from);
  for (let heap = from; heap < end; ) {
    for await (const stretch of recall(heap)) {
      const values = stretch.values.subarray(Math.max(0, heap - stretch.from), end - stretch.from);
      range.set(values, heap - from);
      heap += values.length;
      if (heap === end) break;
    }
  }
  return range;
}

/** `fill` adds the value of one heap to the table that `table` gives, or says that it needs `deepen` first. */
function streamOf(
  { position: first }: Start,
  { to, job }: StreamRequest,
  table: () => Recent,
  fill: (heap: number, at: number) => boolean,
  deepen?: (heap: number) => Promise<void>,
): Stream {
  let position = first;
  return {
    get position() {
      return position;
    },
    async next() {
      if (position > to) return undefined;
      await job.yield();
      while (!fill(position, table().placeOf(position))) await deepen?.(position);
      const { values, shift } = table();
      const from = position++ - shift;
      while (position - shift < values.length && position <= to && fill(position, position - shift)) {
        if (++position % 64 === 0 && job.shouldYield) break;
      }
      return values.subarray(from, position - shift);
    },
    close() {},
  };
}

function openSparse(shape: SplittingShape, start: Start, request: StreamRequest): Stream {
  const { position, sparse, recall } = start;
  // Without a mask every heap is rare, and so every split is tried.
  const checker = new SparseSpaceChecker({ ...shape, mask: 0, parity: false, ...(sparse?.space ?? start.rarity) });
  let depth = sparse ? start.recent.length : Number.POSITIVE_INFINITY;
  let recent = new Recent(position, start.recent, depth, request.to);
  let first = sparse ? new Uint32Array(sparse.head) : recent.values;
  for (let heap = 1; heap < Math.min(position, first.length); heap++) checker.note(heap, first[heap]);
  for (const [heap, value] of sparse?.space.late ?? []) checker.note(heap, value);
  checker.expect(2 ** (sparse?.space.valueBits ?? 0) - 1);

  function fill(heap: number, at: number): boolean {
    const value = heap === 0 ? 0 : checker.valueOf(heap, first, recent.values, at, sparse?.isReplay ?? false);
    if (value === undefined) return false;
    recent.values[at] = value;
    if (heap > 0) checker.note(heap, value);
    return true;
  }
  async function deepen(heap: number): Promise<void> {
    depth = Math.min(2 * depth, heap);
    request.job.requireRoom("the reference's search for a witness", depth, (last) => 8 * last);
    first = await recallRange(recall, 0, depth);
    recent = new Recent(heap, await recallRange(recall, heap - depth, heap), depth, request.to);
  }
  return streamOf(start, request, () => recent, fill, deepen);
}

/** `reach` is that of the shape's restart. */
export function restartReference(shape: OneHeapShape, reach: number, start: Start, request: StreamRequest): Stream {
  const { to, job } = request;
  if (!start.sparse) job.requireRoom("the reference's table", to, (last) => 4 * Math.min(last + 1, reach + ROOM));
  if (shape.kind === "splitting" && splitsOnlyInTwo(shape)) {
    return openSparse(shape, start, request);
  }
  const recent = new Recent(start.position, start.recent, reach, to);
  let filler = oneHeapFiller(shape, to);
  let { shift } = recent;
  // From `reach` on, all heaps have the same moves, so a place may stand for its heap.
  const fill = (_: number, at: number): boolean => {
    // A filler marks values with the place, so it must not see one twice.
    if (shift !== recent.shift) [filler, shift] = [oneHeapFiller(shape, to), recent.shift];
    filler(recent.values, at, at + 1);
    return true;
  };
  return streamOf(start, request, () => recent, fill);
}
