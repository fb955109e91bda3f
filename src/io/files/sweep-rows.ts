import { createInterface } from "node:readline";
import { pipeline, Readable } from "node:stream";
import { parse } from "csv-parse";
import { messageOf, NimberError } from "../../errors.js";
import { textPieces } from "./text-file.js";

type Row = Record<string, unknown>;

const DELIMITERS = [",", ";", "\t", "|"];
/** Two parameters and a result. A line with fewer fields before the header is a title. */
const LEAST_COLUMNS = 3;

async function* numberedLines(path: string): AsyncGenerator<[number, string]> {
  const input = Readable.from(textPieces(path));
  let number = 0;
  try {
    for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) yield [++number, line];
  } finally {
    input.destroy();
  }
}

const isRemark = (line: string): boolean => /^\s*(#|\/\/|$)/.test(line);

const fieldCount = (line: string, delimiter: string): number =>
  line.split(delimiter).filter((field) => /[^\s"]/.test(field)).length;

async function* jsonRows(path: string): AsyncGenerator<Row> {
  for await (const [number, line] of numberedLines(path)) {
    if (isRemark(line)) continue;
    let row: unknown;
    try {
      row = JSON.parse(line);
    } catch (cause) {
      throw new NimberError("BAD_FILE", `${path}, line ${number}: ${messageOf(cause)}`, { cause });
    }
    if (row?.constructor !== Object) throw new NimberError("BAD_FILE", `${path}, line ${number}: not a JSON object`);
    yield row as Row;
  }
}

async function* csvRows(path: string, headerLine: number, delimiter: string): AsyncGenerator<Row> {
  // The title's lines become empty ones, so that a message gives the file's own line number.
  const lines = async function* (): AsyncGenerator<string> {
    for await (const [number, line] of numberedLines(path)) {
      yield number < headerLine || isRemark(line) ? "\n" : `${line}\n`;
    }
  };
  const parser = parse({
    delimiter,
    columns: true,
    trim: true,
    skip_empty_lines: true,
    skip_records_with_empty_values: true,
  });
  try {
    yield* pipeline(lines(), parser, () => {});
  } catch (cause) {
    throw cause instanceof NimberError ? cause : new NimberError("BAD_FILE", `${path}: ${messageOf(cause)}`, { cause });
  }
}

/** The rows of what `sweep` wrote, as JSON Lines or CSV, also after a spreadsheet has saved it. */
export async function* readSweepRows(path: string): AsyncGenerator<Row> {
  for await (const [number, line] of numberedLines(path)) {
    if (isRemark(line)) continue;
    if (line.trimStart().startsWith("{")) return yield* jsonRows(path);
    const [delimiter] = DELIMITERS.toSorted((a, b) => fieldCount(line, b) - fieldCount(line, a));
    if (fieldCount(line, delimiter) >= LEAST_COLUMNS) return yield* csvRows(path, number, delimiter);
  }
  throw new NimberError("BAD_FILE", `${path} has no header with two parameters and a result`);
}
