import { describeBytes, NimberError } from "../errors.js";
import { tableHeaps } from "../games/game.js";
import { ascii, type Encoder, type Format, heapColumns, jsonFooter, jsonHeader, utf8 } from "./format.js";
import { bytesOf, npyHeader } from "./npy.js";
import type { TableLayout } from "./table-encoder.js";
import { NUMBER_BYTES, TextBuffer } from "./text-buffer.js";

const empty = (): Uint8Array => new Uint8Array(0);

/** The header states the count, so nothing can be written before the end. */
function npyEncoder(heaps: number, memory: number): Encoder<Float64Array> {
  const batches: BigUint64Array[] = [];
  let bytes = 0;
  return {
    header: empty,
    encode(batch) {
      bytes += batch.byteLength;
      // The batches, and the file that joins them.
      if (2 * bytes > memory) {
        const cause = `an npy file is held until its end, and this one passes the limit of ${describeBytes(memory)}`;
        throw new NimberError("LIMIT", `${cause}; csv streams`);
      }
      batches.push(BigUint64Array.from(batch, BigInt));
      return empty();
    },
    footer() {
      const count = batches.reduce((sum, batch) => sum + batch.length, 0) / heaps;
      const parts = [npyHeader(8, heaps === 1 ? [count] : [count, heaps]), ...batches.map(bytesOf)];
      const file = new Uint8Array(parts[0].length + 8 * count * heaps);
      parts.reduce((at, part) => {
        file.set(part, at);
        return at + part.length;
      }, 0);
      return file;
    },
  };
}

/** Encodes batches of cold positions: the heaps of one, then those of the next. */
export function coldEncoder(
  format: Format,
  { game, from, misere }: TableLayout,
  memory: number = Number.POSITIVE_INFINITY,
): Encoder<Float64Array> {
  const heaps = tableHeaps(game);
  if (format === "npy") return npyEncoder(heaps, memory);
  if (format === "bfile" && heaps > 1) {
    throw new NimberError("BAD_OPTION", `a b-file has one number a line, and ${game.name} has ${heaps} heaps; use csv`);
  }
  const text = new TextBuffer();
  const isJson = format === "json";
  let count = 0;
  const encode = (batch: Float64Array): Uint8Array => {
    text.start(2 * NUMBER_BYTES * batch.length);
    for (let at = 0; at < batch.length; count++) {
      if (isJson && count > 0) text.byte(ascii.comma);
      if (isJson) text.byte(ascii.open);
      if (format === "bfile") {
        text.number(count + 1);
        text.byte(ascii.space);
      }
      for (let heap = 0; heap < heaps; heap++) {
        if (heap > 0) text.byte(ascii.comma);
        text.number(batch[at++]);
      }
      text.byte(isJson ? ascii.close : ascii.newline);
    }
    return text.bytes();
  };
  if (isJson) {
    return {
      header: () => jsonHeader({ game: game.name, heaps, misere, from }, "positions"),
      encode,
      footer: jsonFooter,
    };
  }
  if (format === "csv") return { header: () => utf8(`${heapColumns(heaps).join(",")}\n`), encode, footer: empty };
  const footer: Encoder<Float64Array>["footer"] = ({ method }) =>
    utf8(`# ${game.name}: ${count} cold positions${misere ? " in misere play" : ""}, by ${method}\n`);
  return { header: empty, encode, footer: format === "text" ? footer : empty };
}
