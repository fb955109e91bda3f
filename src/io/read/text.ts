// From a path to bytes, and from bytes to text.
import { createReadStream } from "node:fs";
import { onFile } from "../files/file-errors.js";
import { noteInput } from "../files/inputs.js";
import { MOST_FILE_BYTES, tooLarge } from "./limits.js";

export type Bytes = AsyncGenerator<Buffer>;

/** Read it to its end or close it. */
export async function* readBytes(path: string): Bytes {
  noteInput(path);
  const chunks: AsyncIterator<Buffer> = createReadStream(path)[Symbol.asyncIterator]();
  try {
    for (;;) {
      const { done, value } = await onFile("BAD_FILE", `read ${path}`, () => chunks.next());
      if (done) break;
      yield value;
    }
  } finally {
    await chunks.return?.();
  }
}

/** The first `count` bytes or more, and all the bytes again. A pipe cannot be opened twice. */
export async function peek(bytes: Bytes, count: number): Promise<[start: Buffer, all: Bytes]> {
  let start = Buffer.alloc(0);
  while (start.length < count) {
    const { done, value } = await bytes.next();
    if (done) break;
    start = Buffer.concat([start, value]);
  }
  async function* all(): Bytes {
    try {
      yield start;
      yield* bytes;
    } finally {
      await bytes.return(undefined);
    }
  }
  return [start, all()];
}

/** Windows tools save UTF-16, with or without a mark; every file that nimber reads starts with an ASCII character. */
export function decoderFor([first, second]: Buffer): TextDecoder {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return new TextDecoder("utf-16le");
  return new TextDecoder((first === 0xfe && second === 0xff) || first === 0 ? "utf-16be" : "utf-8");
}

/** A file's text in pieces, without its byte order mark. */
export async function* textPieces(bytes: Bytes): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  for await (const chunk of bytes) {
    decoder ??= decoderFor(chunk);
    yield decoder.decode(chunk, { stream: true });
  }
}

export async function readText(path: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of readBytes(path)) {
    size += chunk.length;
    if (size > MOST_FILE_BYTES) throw tooLarge(path, MOST_FILE_BYTES);
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  return decoderFor(bytes).decode(bytes);
}
