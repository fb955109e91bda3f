import { type Stream, type Values, valuesTypeFor } from "../../engines/stream.js";

/** A copy of a table from heap 0 on. Once it outgrows `spareBytes`, all of it is dropped. */
export class TableCopy {
  private blocks: Values[] | undefined = [];
  length: number = 0;

  constructor(private spareBytes: number) {}

  append(block: Values): void {
    this.spareBytes -= block.byteLength;
    if (this.spareBytes < 0) this.blocks = undefined;
    this.blocks?.push(block.slice());
    this.length += block.length;
  }

  has(heap: number): boolean {
    return this.blocks !== undefined && heap < this.length;
  }

  stream(): Stream {
    const blocks = (this.blocks ?? []).values();
    let position = 0;
    return {
      get position() {
        return position;
      },
      async next() {
        const block: Values | undefined = blocks.next().value;
        position += block?.length ?? 0;
        return block;
      },
      close() {},
    };
  }

  /** The first `count` values as one array. */
  head(count: number): Values | undefined {
    if (!this.blocks || count > this.length) return undefined;
    const width = this.blocks.reduce((widest, block) => Math.max(widest, block.BYTES_PER_ELEMENT), 1);
    const head = new (valuesTypeFor(256 ** width - 1))(count);
    for (let index = 0, at = 0; at < count; at += this.blocks[index++].length) {
      head.set(this.blocks[index].subarray(0, count - at), at);
    }
    return head;
  }
}
