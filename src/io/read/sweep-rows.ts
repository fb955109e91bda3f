// The rows of what `sweep` wrote, as JSON Lines or CSV, also after a spreadsheet has saved it.
import { messageOf } from "../../errors.js";
import type { Row } from "./cells.js";
import { columnsUnder } from "./columns.js";
import { fileFault, lineFault, withPath } from "./faults.js";
import { type Line, REMARKS } from "./lines.js";
import { openTable, type Table } from "./rows.js";
import { requireUnambiguous, wholeNumber } from "./spellings.js";
import { readBytes } from "./text.js";

type Fields = Record<string, unknown>;

/** Two parameters and a result. A line with fewer cells before the header is a title. */
const LEAST_COLUMNS = 3;

const isJson = ({ text }: Line): boolean => text.trimStart().startsWith("{");

function jsonFields(line: Line): Fields {
  let fields: unknown;
  try {
    fields = JSON.parse(line.text);
  } catch (cause) {
    throw lineFault(line, messageOf(cause));
  }
  if (fields?.constructor !== Object) throw lineFault(line, "not a JSON object");
  return fields as Fields;
}

function csvReader(header: Row, sample: readonly Row[]): (row: Row) => Fields {
  const columns = columnsUnder(header, sample)?.named ?? header.cells.map((name, at) => ({ name, at }));
  const width = Math.max(header.cells.length, ...columns.map(({ at }) => at + 1));
  // A sweep writes no fraction before its notes. Later columns, and a table with no games, are the user's own.
  const [game, notes] = ["game", "notes"].map((wanted) =>
    columns.findIndex(({ name }) => name.toLowerCase() === wanted),
  );
  const whole = game < 0 ? [] : columns.filter((_, index) => index !== game && (notes < 0 || index < notes));
  return (row) => {
    const cells = [...row.cells];
    if (cells.length !== width) throw lineFault(row, `it has ${cells.length} cells, and the header has ${width}`);
    for (const { at } of whole) {
      if (!/^[#\d].*\D/.test(cells[at])) continue;
      requireUnambiguous(row, cells[at]);
      cells[at] = String(wholeNumber(cells[at]) ?? cells[at]);
    }
    return Object.fromEntries(columns.map(({ name, at }) => [name, cells[at]]));
  };
}

export async function* readSweepRows(path: string): AsyncGenerator<Fields> {
  let table: Table | undefined;
  try {
    table = await openTable(readBytes(path), {
      remark: REMARKS.wholeLine,
      isFirst: (row) => isJson(row) || row.cells.filter(Boolean).length >= LEAST_COLUMNS,
    });
    const { first, sample, lines, rows } = table;
    if (!first) throw fileFault("it has no header with two parameters and a result");
    if (isJson(first)) {
      for await (const batch of lines()) for (const line of batch) yield jsonFields(line);
      return;
    }
    const fieldsOf = csvReader(first, sample.slice(1));
    for await (const batch of rows()) {
      for (const row of batch) if (row.line > first.line && row.cells.some(Boolean)) yield fieldsOf(row);
    }
  } catch (error) {
    throw withPath(path, error);
  } finally {
    await table?.close();
  }
}
