// The loops that the text formats share. They write digits straight into bytes, and build no strings.
import { boundsOf, RowCursor } from "../../engines/rows.js";
import type { Values } from "../../engines/stream.js";
import { shownHeaps, shownPosition, type TableLayout } from "../format.js";
import { NUMBER_BYTES, TextBuffer } from "../text-buffer.js";

export const ascii = { space: 32, comma: 44, colon: 58, newline: 10, open: 91, close: 93, P: 80, N: 78 } as const;

/** Writes `count` heaps from `start` on, with commas between. */
export function writeHeaps(text: TextBuffer, heaps: ArrayLike<number>, start: number, count: number): void {
  for (let heap = 0; heap < count; heap++) {
    if (heap > 0) text.byte(ascii.comma);
    text.number(heaps[start + heap]);
  }
}

/** Encodes blocks of a table. `row` counts from the first row of the output. */
export function tableRows(
  layout: TableLayout,
  writeRow: (text: TextBuffer, position: readonly number[], value: number, row: number) => void,
): (values: Values) => Uint8Array {
  const text = new TextBuffer();
  const { game, from, written } = layout;
  const cursor = new RowCursor(game, boundsOf(layout), from, written);
  const isOrdered = layout.line?.order !== undefined;
  let row = written;
  return (values) => {
    text.start(values.length * NUMBER_BYTES * (shownHeaps(layout) + 2));
    const first = row;
    for (let index = 0; index < values.length; index++) {
      writeRow(
        text,
        isOrdered ? shownPosition(layout, cursor.position) : cursor.position,
        values[index],
        first + index,
      );
      cursor.advance();
    }
    row += values.length;
    return text.bytes();
  };
}

/** Encodes batches of cold positions. A row's heaps begin at `batch[start]`. */
export function coldRows(
  heaps: number,
  writeRow: (text: TextBuffer, batch: Float64Array, start: number, row: number) => void,
): (batch: Float64Array) => Uint8Array {
  const text = new TextBuffer();
  let written = 0;
  return (batch) => {
    text.start(2 * NUMBER_BYTES * batch.length);
    for (let start = 0, row = written; start < batch.length; start += heaps) writeRow(text, batch, start, row++);
    written += batch.length / heaps;
    return text.bytes();
  };
}

/** A position on each line, as in 3,5. */
export function positionLines(heaps: number): (batch: Float64Array) => Uint8Array {
  return coldRows(heaps, (text, batch, start) => {
    writeHeaps(text, batch, start, heaps);
    text.byte(ascii.newline);
  });
}
