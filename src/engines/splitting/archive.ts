// Proved values, at 2 bytes each in a spill file, for a sliding table that must see further back than its window. It
// holds all of them from heap `start` on. Earlier ones are recalled when they are first needed.
import { platform } from "#platform";
import { NimberError } from "../../errors.js";
import type { SplittingShape } from "../../games/shapes/splitting.js";
import { type Kernel, NO_HEAP, SPARSE_VALUE_BOUND } from "../../generated/splitting.js";
import type { Job } from "../../runtime/job.js";
import type { SpillFile } from "../../runtime/platform.js";
import type { Workspace } from "../../runtime/wasm/workspace.js";
import type { Recall } from "../stream.js";
import { takesLeaving } from "./rules.js";
import type { SplitTable } from "./table.js";
import { ARCHIVE_READ } from "./tuning.js";

const PAGE_BYTES = 2 ** 20;

/** Stands in for a disk where there is none, within `room` bytes. */
export function spillToMemory(room: number): SpillFile {
  const pages: Uint8Array[] = [];
  const eachPage = (bytes: Uint8Array, position: number, copy: (page: Uint8Array, part: Uint8Array) => void): void => {
    if (position + bytes.length > room) {
      throw new NimberError(
        "LIMIT",
        "this game needs its older values, and there is neither memory nor a disk for them",
      );
    }
    for (let done = 0; done < bytes.length; ) {
      const at = (position + done) % PAGE_BYTES;
      const part = bytes.subarray(done, done + PAGE_BYTES - at);
      const index = Math.floor((position + done) / PAGE_BYTES);
      pages[index] ??= new Uint8Array(PAGE_BYTES);
      copy(pages[index].subarray(at, at + part.length), part);
      done += part.length;
    }
  };
  return {
    write: (bytes, position) => eachPage(bytes, position, (page, part) => page.set(part)),
    read: (bytes, position) => eachPage(bytes, position, (page, part) => part.set(page)),
    close: () => void pages.splice(0),
  };
}

function bytesOf(values: Uint16Array): Uint8Array {
  return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
}

export class Archive {
  private length: number;
  private readonly file: SpillFile;
  private readonly recalled: { readonly from: number; readonly end: number }[] = [];

  constructor(
    spareMemory: number,
    private readonly start: number = 0,
    private readonly recall?: Recall,
  ) {
    this.file = platform.openSpillFile?.() ?? spillToMemory(spareMemory);
    this.length = start;
  }

  /** Makes heaps [from, end) ready to be read. */
  async fetch(from: number, end: number): Promise<void> {
    for (let heap = Math.max(1, from); this.recall && heap < Math.min(end, this.start); ) {
      const held = this.recalled.find((range) => range.from <= heap && heap < range.end);
      if (held) {
        heap = held.end;
        continue;
      }
      const range = { from: heap, end: heap };
      for await (const stretch of this.recall(heap)) {
        const values = new Uint16Array(stretch.values.subarray(0, this.start - stretch.from));
        this.file.write(bytesOf(values), 2 * stretch.from);
        range.from = Math.min(range.from, stretch.from);
        range.end = stretch.from + values.length;
        if (range.end === this.start) break;
      }
      if (range.end <= heap) throw new Error(`heap ${heap} was not recalled`);
      this.recalled.push(range);
    }
  }

  /** Adds the heaps that the table has proved since the last call, and still holds. */
  addNewHeaps(table: SplitTable): void {
    if (table.length <= this.length) return;
    this.file.write(bytesOf(table.slots(this.length - table.shift, table.end)), 2 * this.length);
    this.length = table.length;
  }

  /** Fills `values` from heap `from` on. Numbers below 1 are no heaps, and read as they do in a table. */
  read(values: Uint16Array, from: number): void {
    const missing = Math.min(values.length, Math.max(0, 1 - from));
    values.fill(NO_HEAP, 0, missing);
    if (missing < values.length) this.file.read(bytesOf(values.subarray(missing)), 2 * (from + missing));
  }

  /** The value of the next heap, from all its moves. It is known that no move gives `absent`. */
  async valueOfNext(workspace: Workspace<Kernel>, shape: SplittingShape, absent: number, job: Job): Promise<number> {
    const heap = this.length;
    const [marks, small, large] = [SPARSE_VALUE_BOUND + 1, 2 * ARCHIVE_READ, 2 * ARCHIVE_READ].map((bytes) =>
      workspace.allocate(bytes),
    );
    const isMarked = workspace.view(Uint8Array, marks, SPARSE_VALUE_BOUND + 1);
    const read = async (address: number, from: number, count: number): Promise<Uint16Array> => {
      await this.fetch(from, from + count);
      const values = workspace.view(Uint16Array, address, count);
      this.read(values, from);
      return values;
    };
    for (const take of takesLeaving(shape, 1)) isMarked[(await read(large, heap - take, 1))[0]] = 1;
    for (let first = 1; 2 * first <= heap && isMarked.indexOf(0) < absent; first += ARCHIVE_READ) {
      for (const take of takesLeaving(shape, 2)) {
        const rest = heap - take;
        const count = Math.min(ARCHIVE_READ, Math.floor((shape.unequal ? rest - 1 : rest) / 2) + 1 - first);
        if (count <= 0) break;
        await read(small, first, count);
        await read(large, rest - first - count + 1, count);
        workspace.kernel.markPairs(marks, small, large, count);
        if (job.shouldYield) await job.yield();
      }
    }
    workspace.freeFrom(marks);
    return isMarked.indexOf(0);
  }

  close(): void {
    this.file.close();
  }
}
