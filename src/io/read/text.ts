import { createReadStream } from "node:fs";
import { onFile } from "../files/file-errors.js";

/** Windows tools save UTF-16, with or without a mark; every file that nimber reads starts with an ASCII character. */
function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || first === 0 ? "utf-16be" : "utf-8";
}

/** A file's text in pieces, without its byte order mark. */
export async function* textPieces(path: string): AsyncGenerator<string> {
  const chunks: AsyncIterator<Buffer> = createReadStream(path)[Symbol.asyncIterator]();
  let decoder: TextDecoder | undefined;
  try {
    for (;;) {
      const { done, value } = await onFile("BAD_FILE", `read ${path}`, () => chunks.next());
      if (done) break;
      decoder ??= new TextDecoder(encodingOf(value));
      yield decoder.decode(value, { stream: true });
    }
  } finally {
    await chunks.return?.();
  }
}

export function readText(path: string): Promise<string> {
  return onFile("BAD_FILE", `read ${path}`, async () => {
    let text = "";
    for await (const piece of textPieces(path)) text += piece;
    return text;
  });
}
