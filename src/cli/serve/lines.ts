const LINE_FEED = 10;

/**
 * The lines that each chunk completes, with null for a line of more than `mostBytes`, which is never held. readline has no
 * limit on a line, and split2 either ends at a long one or drops it without a word.
 */
export async function* linesOf(chunks: AsyncIterable<Buffer>, mostBytes: number): AsyncGenerator<(Buffer | null)[]> {
  let parts: Buffer[] = [];
  let length = 0;
  function add(part: Buffer): void {
    length += part.length;
    if (length <= mostBytes) parts.push(part);
  }
  function finish(): Buffer | null {
    const line = length > mostBytes ? null : Buffer.concat(parts);
    parts = [];
    length = 0;
    return line;
  }
  for await (const chunk of chunks) {
    const lines: (Buffer | null)[] = [];
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
      add(chunk.subarray(start, end));
      lines.push(finish());
      start = end + 1;
    }
    add(chunk.subarray(start));
    yield lines;
  }
  if (length > 0) yield [finish()];
}
