import { RowCursor } from "../engines/rows.js";
import type { Values } from "../engines/stream.js";
import { type Game, tableHeaps } from "../games/game.js";
import { ascii, type Encoder, type Format, heapColumns, jsonFooter, jsonHeader, utf8 } from "./format.js";
import { bytesOf, npyHeader } from "./npy.js";
import { NUMBER_BYTES, TextBuffer } from "./text-buffer.js";

export interface TableLayout {
  readonly game: Game;
  readonly from: number;
  readonly to: number;
  readonly misere: boolean;
}

const NOTHING = new Uint8Array(0);
const VALUES_PER_LINE = 20;
const VALUE_COLUMNS = 3;

/** Writes one row. `row` counts from the first row of the output. */
type RowWriter = (text: TextBuffer, position: readonly number[], value: number, row: number) => void;

function writePosition(text: TextBuffer, position: readonly number[], heaps: number): void {
  for (let heap = 0; heap < heaps; heap++) {
    if (heap > 0) text.byte(ascii.comma);
    text.number(position[heap]);
  }
}

function rowEncoder(layout: TableLayout, written: number, writeRow: RowWriter): (values: Values) => Uint8Array {
  const text = new TextBuffer();
  const cursor = new RowCursor(layout.game, layout.to, layout.from, written);
  let row = written;
  return (values) => {
    text.start(values.length * NUMBER_BYTES * (cursor.position.length + 2));
    const first = row;
    for (let index = 0; index < values.length; index++) {
      writeRow(text, cursor.position, values[index], first + index);
      cursor.advance();
    }
    row += values.length;
    return text.bytes();
  };
}

/** Twenty heaps a line, or a line for each row of a box; where the box has holes, a line for each position. */
function readableRows({ game, misere }: TableLayout): RowWriter {
  const heaps = tableHeaps(game);
  const isGrid = heaps > 1 && !game.valid;
  return (text, position, value, row) => {
    if (game.valid || (isGrid ? position[heaps - 1] === 0 : row % VALUES_PER_LINE === 0)) {
      if (row > 0) text.byte(ascii.newline);
      text.paddedNumber(position[0], 6);
      for (let heap = 1; heap < (isGrid ? heaps - 1 : heaps); heap++) {
        text.byte(ascii.comma);
        text.number(position[heap]);
      }
      text.byte(ascii.colon);
    }
    text.byte(ascii.space);
    if (misere) text.byte(value ? ascii.N : ascii.P);
    else text.paddedNumber(value, VALUE_COLUMNS);
  };
}

function csvRows({ misere }: TableLayout): RowWriter {
  return (text, position, value) => {
    writePosition(text, position, position.length);
    text.byte(ascii.comma);
    if (misere) text.byte(value ? ascii.N : ascii.P);
    else text.number(value);
    text.byte(ascii.newline);
  };
}

const bfileRows: RowWriter = (text, position, value, row) => {
  text.number(position.length === 1 ? position[0] : row);
  text.byte(ascii.space);
  text.number(value);
  text.byte(ascii.newline);
};

/** A box with holes has no shape that says where a value belongs, so each value comes after its position. */
function jsonRows({ game }: TableLayout): RowWriter {
  return (text, position, value, row) => {
    if (row > 0) text.byte(ascii.comma);
    if (game.valid) {
      text.byte(ascii.open);
      writePosition(text, position, position.length);
      text.byte(ascii.comma);
    }
    text.number(value);
    if (game.valid) text.byte(ascii.close);
  };
}

function npyEncoder({ game, from, to }: TableLayout, rowCount: number, written: number): Encoder<Values> {
  const heaps = tableHeaps(game);
  const cursor = new RowCursor(game, to, from, written);
  const withPositions = (values: Values): BigUint64Array => {
    const rows = new BigUint64Array(values.length * (heaps + 1));
    for (const [row, value] of values.entries()) {
      rows.set([...cursor.position, value].map(BigInt), row * (heaps + 1));
      cursor.advance();
    }
    return rows;
  };
  return {
    header: () => (game.valid ? npyHeader(8, [rowCount, heaps + 1]) : npyHeader(4, Array(heaps).fill(to - from + 1))),
    encode: (values) => bytesOf(game.valid ? withPositions(values) : new Uint32Array(values)),
    footer: () => NOTHING,
  };
}

/** An encoder for those of `rowCount` rows that follow the first `written`. The bytes do not depend on where blocks end. */
export function tableEncoder(
  format: Format,
  layout: TableLayout,
  rowCount: number,
  written: number = 0,
): Encoder<Values> {
  if (format === "npy") return npyEncoder(layout, rowCount, written);
  const { game, from, misere } = layout;
  const heaps = tableHeaps(game);
  const rows = (writer: RowWriter): Encoder<Values>["encode"] => rowEncoder(layout, written, writer);
  const empty = (): Uint8Array => NOTHING;
  if (format === "bfile") return { header: empty, encode: rows(bfileRows), footer: empty };
  if (format === "csv") {
    const columns = [...heapColumns(heaps), misere ? "outcome" : "value"];
    return { header: () => utf8(`${columns.join(",")}\n`), encode: rows(csvRows(layout)), footer: empty };
  }
  if (format === "json") {
    const header = (): Uint8Array =>
      jsonHeader({ game: game.name, heaps, misere, from }, game.valid ? "rows" : "values");
    return { header, encode: rows(jsonRows(layout)), footer: jsonFooter };
  }
  return {
    header: empty,
    encode: rows(readableRows(layout)),
    footer: ({ method }) => utf8(`\n# ${game.name}: ${misere ? "misere outcomes" : "values"} by ${method}\n`),
  };
}
