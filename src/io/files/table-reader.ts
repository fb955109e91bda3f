// Reads a b-file or a CSV as people save one: with any separator, comments, a title, a header, or columns reordered.
import { Readable } from "node:stream";
import { CsvError, parse } from "csv-parse";
import { NimberError, quoted } from "../../errors.js";
import type { Outcome } from "../../games/game.js";
import { heapColumns } from "../format.js";
import { textPieces } from "./text-file.js";

type Row = (number | Outcome)[];

/** Spreadsheets group thousands, add a zero fraction, and mark text with an apostrophe. */
const WHOLE_NUMBER = /^'?\+?(\d+|\d{1,3}(?:[,'’\s]\d{3})+)(?:[.,]0{1,2})?$/;
const VALUE_COLUMNS = ["value", "outcome"];
const ONLY_NUMERALS = /^[-+.,\se]*\d[-+.,\se\d]*$/i;

function cellValue(cell: string): number | Outcome | undefined {
  const digits = WHOLE_NUMBER.exec(cell)?.[1].replace(/\D/g, "");
  if (digits !== undefined) return Number.isSafeInteger(Number(digits)) ? Number(digits) : undefined;
  return /^[pn]$/i.test(cell) ? (cell.toUpperCase() as Outcome) : undefined;
}

/** The separator of the first line that looks like data; a b-file has spaces or tabs. */
function delimiterOf(start: string): string[] {
  const lines = start.split(/\r\n?|\n/).map((line) => line.replace(/#.*/, "").replace(/"[^"]*"/g, "0"));
  const sample = lines.find((line) => /^[\s,;|]*'?[-+]?\d/.test(line) && !/[a-mo-z]{2}/i.test(line)) ?? lines[0];
  const mark =
    [";", "|"].find((mark) => sample.includes(mark)) ?? (/\d\t/.test(sample) && sample.includes(",") ? "\t" : ",");
  return sample.includes(mark) ? [mark] : [" ", "\t", "\u00a0"];
}

/** Where each heap and the value stand, if these cells are a header that names them all. */
function namedColumns(cells: readonly string[], heaps: number): number[] | undefined {
  const names = cells.map((cell) => cell.toLowerCase());
  const columns = heapColumns(heaps).map((name) => names.indexOf(name));
  columns.push(names.findIndex((name) => VALUE_COLUMNS.includes(name)));
  return columns.includes(-1) ? undefined : columns;
}

/** Each row of the file: `heaps` numbers, then a value or an outcome. */
export async function* readTableFile(path: string, heaps: number): AsyncGenerator<Row> {
  const pieces = textPieces(path);
  const { value: start = "" } = await pieces.next();
  const delimiter = delimiterOf(start);
  const isSpaced = delimiter.length > 1;
  const parser = parse({
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    comment: "#",
    relax_column_count: true,
    relax_quotes: true,
    trim: !isSpaced,
    info: true,
  });
  const text = Readable.from(
    (async function* () {
      yield start;
      yield* pieces;
    })(),
  );
  text.on("error", (error) => parser.destroy(error)).pipe(parser);

  let columns: number[] | undefined;
  let hasData = false;
  try {
    for await (const { record, info } of parser as AsyncIterable<{ record: string[]; info: { lines: number } }>) {
      const fault = (cause: string): NimberError =>
        new NimberError("BAD_FILE", `${path}, line ${info.lines}: ${cause}`);
      // Some editors end a file with Ctrl-Z, and joined files have byte order marks inside.
      const all = record.map((cell) => cell.normalize("NFKC").replaceAll("\x1a", "").trim());
      const filled = all.filter((cell) => cell !== "");
      if (filled.length === 0) continue;
      const header = namedColumns(isSpaced ? filled : all, heaps);
      if (header) {
        columns = header;
        continue;
      }
      const cells = columns ? columns.map((column) => (isSpaced ? filled : all)[column] ?? "") : filled;
      const row = cells.map(cellValue);
      // A damaged first row must not pass for a title.
      const isDataLike = typeof row[0] === "number" || (row.length === heaps + 1 && typeof row[heaps] === "number");
      if (!hasData && !columns && !isDataLike && !ONLY_NUMERALS.test(cells.join(" "))) continue;
      const bad = row.findIndex((cell, column) => cell === undefined || (typeof cell === "string" && column < heaps));
      if (bad >= 0) throw fault(`${quoted(cells[bad])} is not a whole number from 0 to 2^53`);
      if (row.length !== heaps + 1) throw fault(`it has ${row.length} columns, not ${heapColumns(heaps)},value`);
      hasData = true;
      yield row as Row;
    }
  } catch (error) {
    throw error instanceof CsvError ? new NimberError("BAD_FILE", `${path}: ${error.message}`) : error;
  } finally {
    text.destroy();
  }
  if (!hasData) throw new NimberError("BAD_FILE", `${path} has no rows of ${heapColumns(heaps)},value`);
}
