// NumPy's format 1.0, for little-endian unsigned integers in C order.
import { boundsOf, cornerOf, RowCursor } from "../../engines/rows.js";
import type { Values } from "../../engines/stream.js";
import { describeBytes, NimberError } from "../../errors.js";
import { bytesOf, columnsOf, type FileFormat, NO_BYTES, shownHeaps, shownPosition, utf8 } from "../format.js";

/** Fixed, so that a longer table can have its header replaced. It holds the shape of a 64-heap box. */
export const NPY_HEADER_BYTES: number = 384;

/** `width` is the bytes of one integer. */
function headerOf(width: number, shape: readonly number[]): Uint8Array {
  const dimensions = shape.length === 1 ? `${shape[0]},` : shape.join(", ");
  const fields = `{'descr': '<u${width}', 'fortran_order': False, 'shape': (${dimensions}), }`;
  const header = utf8(`${`_NUMPY\x01\x00__${fields}`.padEnd(NPY_HEADER_BYTES - 1)}\n`);
  header[0] = 0x93;
  new DataView(header.buffer).setUint16(8, NPY_HEADER_BYTES - 10, true);
  return header;
}

export const npy = {
  endings: /\.npy$/i,

  /** An axis for each heap; where the box has holes, a row of heaps and value for each position. */
  table(layout) {
    const { game, from, rowCount, written } = layout;
    const corner = cornerOf(game, boundsOf(layout));
    const heaps = shownHeaps(layout);
    if (!game.valid) {
      const header = headerOf(
        4,
        corner.map((bound) => bound - from + 1),
      );
      return { header, encode: (values: Values) => bytesOf(new Uint32Array(values)) };
    }
    const cursor = new RowCursor(game, corner, from, written);
    return {
      header: headerOf(8, [rowCount, heaps + 1]),
      encode(values: Values) {
        const rows = new BigUint64Array(values.length * (heaps + 1));
        for (const [row, value] of values.entries()) {
          rows.set([...shownPosition(layout, cursor.position), value].map(BigInt), row * (heaps + 1));
          cursor.advance();
        }
        return bytesOf(rows);
      },
    };
  },

  /** The header states the count, so nothing can be written before the end. */
  cold(list, memory) {
    const heaps = columnsOf(list).length;
    const batches: BigUint64Array[] = [];
    let bytes = 0;
    return {
      encode(batch) {
        bytes += batch.byteLength;
        // The batches, and the file that joins them.
        if (2 * bytes > memory) {
          const cause = `an npy file is held until its end, and this one passes the limit of ${describeBytes(memory)}`;
          throw new NimberError("LIMIT", `${cause}; csv streams`);
        }
        batches.push(BigUint64Array.from(batch, BigInt));
        return NO_BYTES;
      },
      footer() {
        const count = bytes / 8 / heaps;
        const file = new Uint8Array(NPY_HEADER_BYTES + bytes);
        let at = 0;
        for (const part of [headerOf(8, heaps === 1 ? [count] : [count, heaps]), ...batches.map(bytesOf)]) {
          file.set(part, at);
          at += part.length;
        }
        return file;
      },
    };
  },
} satisfies FileFormat;
