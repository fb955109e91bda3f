// The reader's second step: from lines to cells.
import { createRequire } from "node:module";
import type { Line } from "./lines.js";

export interface Row extends Line {
  /** Trimmed, and without their quotes. Between blanks, none is empty. */
  readonly cells: readonly string[];
}

export const MARKS: readonly string[] = [",", ";", "\t", "|"];
export const BLANKS: readonly string[] = [" ", "\t", "\u00a0"];

/** Text in quotes or in brackets. In a list it stays in one cell, so that {1,2} can be a label. */
export const GROUP: RegExp = /"(?:[^"]|"")*"|\([^()]*\)|\[[^[\]]*\]|\{[^{}]*\}/g;

let csv: typeof import("csv-parse/sync") | undefined;

/** A record whose quote is still open at the end is left out. */
function parseCsv(lines: readonly Line[], separators: readonly string[]): string[][] {
  csv ??= createRequire(import.meta.url)("csv-parse/sync") as NonNullable<typeof csv>;
  return csv.parse(lines.map(({ text }) => `${text}\n`).join(""), {
    delimiter: [...separators],
    record_delimiter: "\n",
    ltrim: true,
    relax_column_count: true,
    relax_quotes: true,
    skip_records_with_error: true,
  });
}

/** csv-parse leaves the quotes on a cell that has a space after them. */
const unquoted = (cell: string): string => (/^"([^"]*)"\s+$/.exec(cell)?.[1] ?? cell).trim();

/** A quoted cell may run over several lines. `rest` has the lines from one whose quote does not close. */
export function splitLines(lines: readonly Line[], separators: readonly string[]): { rows: Row[]; rest: Line[] } {
  const rowOf = ({ line, text }: Line, cells: string[]): Row => ({
    line,
    text,
    cells: separators === BLANKS ? cells.filter((cell) => cell !== "") : cells,
  });
  // With no quote there is nothing to parse, and a long b-file or set of moves is split several times faster.
  if (!lines.some(({ text }) => text.includes('"'))) {
    const separator = separators.length > 1 ? new RegExp(`[${separators.join("")}]`) : separators[0];
    const cellsOf = ({ text }: Line): string[] => text.split(separator).map((cell) => cell.trim());
    return { rows: lines.map((line) => rowOf(line, cellsOf(line))), rest: [] };
  }
  let next = 0;
  const rows = parseCsv(lines, separators).map((record) => {
    const row = rowOf(lines[next++], record.map(unquoted));
    for (const cell of record) if (cell.includes("\n")) next += cell.split("\n").length - 1;
    return row;
  });
  return { rows, rest: lines.slice(next) };
}

/** While a line is split, Unicode's noncharacters stand in for the signs that must not act. */
const SIGNS = ',;\t| "<';
const FIRST_STAND_IN = 0xfdd0;
const hide = (text: string): string =>
  text.replace(/[,;\t| "<]/g, (sign) => String.fromCharCode(FIRST_STAND_IN + SIGNS.indexOf(sign)));
const restore = (text: string): string =>
  text.replace(/[\ufdd0-\ufdd6]/g, (standIn) => SIGNS[standIn.charCodeAt(0) - FIRST_STAND_IN]);

/** One row for each line. A group in brackets stays whole, and a quote with no partner is plain text. */
export function splitKeepingGroups(lines: readonly Line[], separators: readonly string[]): Row[] {
  if (!lines.some(({ text }) => /["([{]/.test(text))) return splitLines(lines, separators).rows;
  const groupOrQuote = new RegExp(`${GROUP.source}|"`, "g");
  const hidden = lines.map(({ line, text }) => ({
    line,
    text: text.replace(groupOrQuote, (group) => (/^".*"$/.test(group) ? group : hide(group))),
  }));
  const { rows, rest } = splitLines(hidden, separators);
  const unquotable = rest.map(({ line, text }) => ({ line, text: text.replaceAll('"', hide) }));
  return [...rows, ...splitLines(unquotable, separators).rows].map(({ line, text, cells }) => ({
    line,
    text: restore(text),
    cells: cells.map(restore),
  }));
}
