// The file of `verify --against`. Its contents say what kind it is, so it may have any name or be a pipe.
import { withPath } from "../faults.js";
import { type Bytes, decoderFor, peek, readBytes } from "../text.js";
import { JSON_START, readJson } from "./json.js";
import { isNpy, readNpy } from "./npy.js";
import type { Entries, Entry, Request, StatedRange } from "./request.js";
import { readTextTable } from "./text.js";

/** Enough to know the kind by. */
const START_BYTES = 256;

function entriesOf(start: Buffer, bytes: Bytes, request: Request, range: StatedRange): Entries {
  if (isNpy(start)) return readNpy(bytes, request, range);
  const isJson = JSON_START.test(decoderFor(start).decode(start.subarray(0, START_BYTES)));
  return isJson ? readJson(bytes, request, range) : readTextTable(bytes, request);
}

interface ExpectedFile extends AsyncIterable<Entry> {
  /** What the file says of itself, once it has been read. */
  readonly range: StatedRange;
  entryBatches(): Entries;
}

export function readExpected(path: string, request: Request): ExpectedFile {
  const range: StatedRange = {};
  async function* entryBatches(): Entries {
    try {
      const [start, bytes] = await peek(readBytes(path), START_BYTES);
      yield* entriesOf(start, bytes, request, range);
    } catch (error) {
      throw withPath(path, error);
    }
  }
  async function* entries(): AsyncGenerator<Entry> {
    for await (const batch of entryBatches()) for (const entry of batch) yield entry;
  }
  return { range, entryBatches, [Symbol.asyncIterator]: entries };
}
