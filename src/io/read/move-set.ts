// A set as people save one: on one line or many, in brackets or quotes, with # comments or a heading, or as a b-file.
import { quoted } from "../../errors.js";
import type { Row } from "./cells.js";
import { numberColumns, select } from "./columns.js";
import { lineFault } from "./faults.js";
import type { Reading } from "./game-arguments.js";
import { linesOf, REMARKS } from "./lines.js";
import { splitList } from "./rows.js";
import { requireUnambiguous, standsForNumber } from "./spellings.js";

const GROUPED_THOUSANDS = /^\s*"?\d{1,3}([,'\s]\d{3})+"?\s*$/;
/** A move may be an expression, but 12-10 and 12/4 are more likely what is left of a date. */
const NO_MOVE = /^(?![+.(]?\d)|^0+$|^\d+[-/]\d+$|^\d*\.\d*[1-9]\d*$/;
/** Fewer lines are too few to tell an index from a move. */
const LEAST_BFILE_LINES = 3;

/** One cell may hold a whole set, in quotes or in brackets. */
const itemsIn = (text: string): string[] => text.match(/[^\s,;"'{}[\]]+/g) ?? [];

/** The rows of moves, with one in each cell. */
function rowsOfMoves(file: string): Row[] {
  const { title, rows } = splitList(linesOf(file, REMARKS.anywhere), ({ cells }) =>
    cells.some((cell) => itemsIn(cell).some(standsForNumber)),
  );
  const columns = numberColumns(title.at(-1), rows);
  if (columns && columns.named.length > 1) {
    const names = columns.named.map(({ name }) => quoted(name)).join(" and ");
    throw lineFault(columns.header, `the columns ${names} have numbers; keep only the moves, or start a title with #`);
  }
  const chosen = columns ? select(rows, columns).map((row) => ({ ...row, text: row.cells[0] })) : rows;
  return chosen
    .map(({ line, text, cells }) => ({ line, text, cells: itemsIn(cells.join()) }))
    .filter(({ cells }) => cells.length > 0);
}

function checkedMoves(rows: readonly Row[]): string {
  const isColumn = rows.some(({ cells }) => cells.length === 1);
  for (const row of rows) {
    if ((isColumn && GROUPED_THOUSANDS.test(row.text)) || row.cells.some((item) => /^0\d\d$/.test(item))) {
      throw lineFault(row, `${quoted(row.text.trim())} may be one move or several; drop the separators of thousands`);
    }
    for (const item of row.cells) {
      if (/^[1-9]\d*$/.test(item)) continue;
      requireUnambiguous(row, item);
      if (NO_MOVE.test(item)) throw lineFault(row, `${quoted(item)} is not a move`);
    }
  }
  return rows.flatMap(({ cells }) => cells).join(",");
}

/** Lines of equal length may be a set that was wrapped, but then it ascends. */
function hasColumns(rows: readonly Row[]): boolean {
  const width = rows[0]?.cells.length;
  if (rows.length < 2 || width < 2 || rows.some(({ cells }) => cells.length !== width)) return false;
  const amounts = rows.flatMap(({ cells }) => cells.map(Number));
  return amounts.some((amount, at) => amount <= amounts[at - 1]);
}

export function moveSetFromFile(file: string): Reading {
  const rows = rowsOfMoves(file);
  const isBfile =
    rows.length >= LEAST_BFILE_LINES &&
    rows.every(({ text }) => /^\s*\d+\s+\d+\s*$/.test(text)) &&
    rows.every(({ cells }, at) => Number(cells[0]) === Number(rows[0].cells[0]) + at);
  if (isBfile) {
    const terms = rows.map(({ line, cells: [, term] }) => ({ line, text: term, cells: [term] }));
    return { text: checkedMoves(terms), notes: ["read as a b-file, so the moves are its second column"] };
  }
  const text = checkedMoves(rows);
  if (hasColumns(rows)) {
    throw lineFault(rows[0], `it starts ${rows[0].cells.length} columns of numbers; keep only the column of moves`);
  }
  return { text, notes: [] };
}
