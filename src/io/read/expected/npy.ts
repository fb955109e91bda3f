// NumPy's format, for little-endian numbers in C order.
import { NPY_HEADER_BYTES } from "../../formats/npy.js";
import { fileFault } from "../faults.js";
import { type Bytes, peek } from "../text.js";
import { type Entries, type Entry, LISTS_POSITIONS, type Request, type StatedRange } from "./request.js";

/** The length of the header is in 16 bits, after 8 bytes of signature and version. */
const PREFIX_BYTES = 10;
const MOST_HEADER_BYTES = PREFIX_BYTES + 2 ** 16;

const READERS: Readonly<Record<string, (bytes: Buffer, at: number) => number>> = {
  u1: (bytes, at) => bytes.readUInt8(at),
  u2: (bytes, at) => bytes.readUInt16LE(at),
  u4: (bytes, at) => bytes.readUInt32LE(at),
  u8: (bytes, at) => Number(bytes.readBigUInt64LE(at)),
  i1: (bytes, at) => bytes.readInt8(at),
  i2: (bytes, at) => bytes.readInt16LE(at),
  i4: (bytes, at) => bytes.readInt32LE(at),
  i8: (bytes, at) => Number(bytes.readBigInt64LE(at)),
  f8: (bytes, at) => bytes.readDoubleLE(at),
};

export const isNpy = (start: Buffer): boolean => start.toString("latin1", 0, 6) === "\x93NUMPY";

interface Header {
  readonly length: number;
  readonly type: string;
  readonly shape: readonly number[];
}

function parseHeader(start: Buffer): Header {
  const length = start.length < PREFIX_BYTES ? 0 : PREFIX_BYTES + start.readUInt16LE(8);
  const fields = start.toString("latin1", PREFIX_BYTES, length);
  const [, type, shape] = /^\{'descr': '[<|](\w+)', 'fortran_order': False, 'shape': \(([\d, ]+)\)/.exec(fields) ?? [];
  if (!Object.hasOwn(READERS, type)) throw fileFault("it is no npy file of little-endian integers in C order");
  return { length, type, shape: shape.match(/\d+/g)?.map(Number) ?? [] };
}

/** How many numbers make one entry. An array with an axis for each heap holds bare values. */
function entryWidth({ length, type, shape }: Header, { heaps, hasHoles, cold, pairs }: Request): number {
  const columns = shape.length === 2 ? shape[1] : undefined;
  // On two heaps, a narrow box has the shape of a list. `table` writes a box in a form that it uses for nothing else.
  const mayBeList = (columns === heaps || columns === heaps + 1) && !(type === "u4" && length === NPY_HEADER_BYTES);
  const isBox = shape.length === heaps && (!mayBeList || shape.every((side) => side === shape[0]));
  if (cold) {
    if (columns === heaps || (heaps === 1 && isBox)) return heaps;
    if (pairs && columns === heaps + 1) return columns;
  } else {
    // On two heaps, a box of 3 by 3 has the shape of three rows; `table` writes rows only where a box has holes.
    if (columns === heaps + 1 && (hasHoles || !isBox)) return columns;
    if (isBox || shape.length === 1) return 1;
    if (columns === heaps) throw fileFault(LISTS_POSITIONS);
  }
  throw fileFault(`its shape (${shape.join(", ")}) does not fit ${cold ? "positions" : "a table"} of ${heaps} heaps`);
}

export async function* readNpy(file: Bytes, request: Request, range: StatedRange): Entries {
  const [start, bytes] = await peek(file, MOST_HEADER_BYTES);
  try {
    const header = parseHeader(start);
    const { length, type, shape } = header;
    const [read, size, width] = [READERS[type], Number(type[1]), entryWidth(header, request)];
    if (width === 1 && shape.length > 1 && shape.length === request.heaps) range.to = shape.map((side) => side - 1);
    let missing = length + size * shape.reduce((count, side) => count * side, 1);
    let unread = Buffer.alloc(0);
    let at = length;
    for await (const chunk of bytes) {
      missing -= chunk.length;
      if (missing < 0) break;
      unread = Buffer.concat([unread, chunk]);
      const batch: Entry[] = [];
      for (; at + size * width <= unread.length; at += size * width) {
        batch.push(
          width === 1 ? read(unread, at) : Array.from({ length: width }, (_, k) => read(unread, at + size * k)),
        );
      }
      yield batch;
      unread = unread.subarray(at);
      at = 0;
    }
    if (missing !== 0) throw fileFault(`it is ${missing > 0 ? "shorter" : "longer"} than its header says`);
  } finally {
    await file.return(undefined);
  }
}
