// The values that `verify --against` compares: a b-file, or a CSV whose columns may be named and reordered.
import { NimberError, quoted } from "../../errors.js";
import type { Outcome } from "../../games/game.js";
import { heapColumns } from "../format.js";
import type { Row } from "./cells.js";
import { lineFault, REMARKS } from "./lines.js";
import { openTable } from "./rows.js";

/** Spreadsheets group thousands, add a zero fraction, and mark text with an apostrophe. */
const WHOLE_NUMBER = /^'?\+?(\d+|\d{1,3}(?:[,'’\s]\d{3})+)(?:[.,]0{1,2})?$/;
const VALUE_COLUMNS = ["value", "outcome"];
const ONLY_NUMERALS = /^[-+.,\se]*\d[-+.,\se\d]*$/i;

function cellValue(cell: string): number | Outcome | undefined {
  const digits = WHOLE_NUMBER.exec(cell)?.[1].replace(/\D/g, "");
  if (digits !== undefined) return Number.isSafeInteger(Number(digits)) ? Number(digits) : undefined;
  return /^[pn]$/i.test(cell) ? (cell.toUpperCase() as Outcome) : undefined;
}

const plainCells = ({ cells }: Row): string[] => cells.map((cell) => cell.normalize("NFKC"));

/** Where each heap and the value stand, if these cells are a header that names them all. */
function namedColumns(cells: readonly string[], heaps: number): number[] | undefined {
  const names = cells.map((cell) => cell.toLowerCase());
  const value = names.findIndex((name) => VALUE_COLUMNS.includes(name));
  if (value < 0) return undefined;
  const columns = [...heapColumns(heaps).map((name) => names.indexOf(name)), value];
  return columns.includes(-1) ? undefined : columns;
}

/** It is generous, since a damaged first row must not pass for a title. */
function looksLikeData(cells: readonly string[], heaps: number): boolean {
  const isNumber = (at: number): boolean => typeof cellValue(cells[at] ?? "") === "number";
  return isNumber(0) || (cells.length === heaps + 1 && isNumber(heaps)) || ONLY_NUMERALS.test(cells.join(" "));
}

/** Each row of the file: `heaps` numbers, then a value or an outcome. */
export async function* readTableFile(path: string, heaps: number): AsyncGenerator<(number | Outcome)[]> {
  const isFirst = (row: Row): boolean => {
    const cells = plainCells(row).filter(Boolean);
    return namedColumns(cells, heaps) !== undefined || looksLikeData(cells, heaps);
  };
  const table = await openTable(path, { remark: REMARKS.outsideQuotes, holdsNumbers: true, isFirst });
  let columns: number[] | undefined;
  let hasData = false;
  for await (const rows of table.rows()) {
    if (!table.first) break;
    for (const row of rows) {
      const all = plainCells(row);
      // Files that were joined have a header for each part.
      const header = namedColumns(all, heaps);
      columns = header ?? columns;
      if (header || !all.some(Boolean)) continue;
      const cells = columns?.map((column) => all[column] ?? "") ?? all.filter(Boolean);
      const values = cells.map(cellValue);
      const bad = values.findIndex((value, at) => value === undefined || (typeof value === "string" && at < heaps));
      if (bad >= 0) throw lineFault(path, row, `${quoted(cells[bad])} is not a whole number from 0 to 2^53`);
      if (values.length !== heaps + 1) {
        throw lineFault(path, row, `it has ${values.length} columns, not ${heapColumns(heaps)},value`);
      }
      hasData = true;
      yield values as (number | Outcome)[];
    }
  }
  if (!hasData) throw new NimberError("BAD_FILE", `${path} has no rows of ${heapColumns(heaps)},value`);
}
