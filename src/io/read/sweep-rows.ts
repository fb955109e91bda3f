// The rows of what `sweep` wrote, as JSON Lines or CSV, also after a spreadsheet has saved it.
import { messageOf, NimberError } from "../../errors.js";
import type { Row } from "./cells.js";
import { type Line, lineFault, REMARKS } from "./lines.js";
import { openTable } from "./rows.js";

type Fields = Record<string, unknown>;

/** Two parameters and a result. A line with fewer cells before the header is a title. */
const LEAST_COLUMNS = 3;

const isJson = ({ text }: Line): boolean => text.trimStart().startsWith("{");

function jsonFields(path: string, line: Line): Fields {
  let fields: unknown;
  try {
    fields = JSON.parse(line.text);
  } catch (cause) {
    throw lineFault(path, line, messageOf(cause));
  }
  if (fields?.constructor !== Object) throw lineFault(path, line, "not a JSON object");
  return fields as Fields;
}

function csvFields(path: string, row: Row, names: readonly string[]): Fields {
  if (row.cells.length !== names.length) {
    throw lineFault(path, row, `it has ${row.cells.length} cells, and the header has ${names.length}`);
  }
  return Object.fromEntries(names.map((name, at) => [name, row.cells[at]]));
}

export async function* readSweepRows(path: string): AsyncGenerator<Fields> {
  const { first, lines, rows, close } = await openTable(path, {
    remark: REMARKS.wholeLine,
    isFirst: (row) => isJson(row) || row.cells.filter(Boolean).length >= LEAST_COLUMNS,
  });
  if (!first) {
    await close();
    throw new NimberError("BAD_FILE", `${path} has no header with two parameters and a result`);
  }
  if (isJson(first)) {
    for await (const batch of lines()) for (const line of batch) yield jsonFields(path, line);
    return;
  }
  for await (const batch of rows()) {
    for (const row of batch) {
      if (row.line > first.line && row.cells.some(Boolean)) yield csvFields(path, row, first.cells);
    }
  }
}
