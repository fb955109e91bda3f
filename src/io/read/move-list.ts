import { badOption, messageOf, quoted } from "../../errors.js";
import type { Vector } from "../../games/shapes/lattice.js";
import { heapColumns } from "../format.js";
import type { Row } from "./cells.js";
import { type NumberColumns, numberColumns, select } from "./columns.js";
import { fileFault, lineFault, withPath } from "./faults.js";
import { type Line, linesOf, REMARKS } from "./lines.js";
import { splitList } from "./rows.js";
import { requireWhole, standsForNumber, wholeNumber } from "./spellings.js";
import { readText } from "./text.js";

const BRACKETED = /[([{]([^()[\]{}]*)[)\]}]/g;

const ENTRY = /[^\s,;|"'()[\]{}]+/g;

const hasNumber = ({ text }: Line): boolean => text.match(ENTRY)?.some(standsForNumber) ?? false;

/** Makes a line of each group in brackets, and one of what stands outside them. */
function oneVectorEach(lines: readonly Line[]): Line[] {
  const vectors: Line[] = [];
  for (const { line, text } of lines) {
    const outside = text.replace(BRACKETED, (_, inside: string) => {
      vectors.push({ line, text: inside });
      return " ";
    });
    if (/[^\s,]/.test(outside)) vectors.push({ line, text: outside });
  }
  return vectors;
}

/** A cell may hold a whole vector. Beside other cells, "1,400" is one amount. */
function entriesOf({ cells }: Row): string[] {
  const isOneOfSeveral = cells.filter(Boolean).length > 1;
  return cells.flatMap((cell) =>
    isOneOfSeveral && wholeNumber(cell) !== undefined ? cell : (cell.match(ENTRY) ?? []),
  );
}

/** Columns that are named as a table's heaps are may come in any order. */
function inHeapOrder(columns: NumberColumns): NumberColumns {
  const named = heapColumns(columns.named.length).flatMap(
    (heap) => columns.named.find(({ name }) => name.toLowerCase() === heap) ?? [],
  );
  return named.length === columns.named.length ? { ...columns, named } : columns;
}

/** Reads vectors as people write them: in brackets, or one on each line, with # comments and perhaps a heading. */
export function parseMoveList(file: string): Vector[] {
  const written = linesOf(file, REMARKS.anywhere);
  // JSON may break a line within a vector.
  const isJson = /^\s*\[\s*\[/.test(written.map(({ text }) => text).join(""));
  const lines = isJson ? [{ ...written[0], text: written.map(({ text }) => text).join(" ") }] : written;
  const firstLine = lines.find(hasNumber)?.line;
  const { title, rows } = splitList(oneVectorEach(lines), (row) => row.line === firstLine);
  const columns = numberColumns(title.at(-1), rows);
  const moves: Vector[] = [];
  for (const row of columns ? select(rows, inHeapOrder(columns)) : rows) {
    const entries = columns && columns.named.length > 1 ? row.cells : entriesOf(row);
    if (!entries.some(Boolean)) continue;
    moves.push(entries.map((entry) => requireWhole(row, entry)));
    if (entries.length !== moves[0].length) {
      throw lineFault(row, `${quoted(entries.join())} has not ${moves[0].length} entries, as the first move has`);
    }
  }
  if (moves.length === 0) throw fileFault("there is no move to test; write them as in (1,0),(0,1)");
  return moves;
}

/** The moves themselves, or @FILE. */
export async function readMoveList(given: string): Promise<Vector[]> {
  const path = given.startsWith("@") ? given.slice(1) : undefined;
  try {
    return parseMoveList(path === undefined ? given : await readText(path));
  } catch (error) {
    throw path === undefined ? badOption(messageOf(error).replace(/^line 1: /, "")) : withPath(path, error);
  }
}
