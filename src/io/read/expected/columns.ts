// Values or cold positions in columns. A header that names the columns decides what they are, and otherwise their number.
import { heapColumns } from "../../format.js";
import type { Row } from "../cells.js";
import { columnsUnder, numberColumns } from "../columns.js";
import { fileFault, lineFault } from "../faults.js";
import type { Table } from "../rows.js";
import { isText, requireWhole, standsForNumber, wholeNumber } from "../spellings.js";
import {
  type Entries,
  type Entry,
  isOutcome,
  LISTS_POSITIONS,
  LISTS_VALUES,
  type Request,
  valueIn,
} from "./request.js";

const VALUE_COLUMNS = ["value", "outcome"];
const ONLY_NUMERALS = /^[-+.,\se]*\d[-+.,\se\d]*$/i;

/** Adds the entries of one row to a batch. */
interface Layout {
  add(batch: Entry[], row: Row, cells: readonly string[]): void;
  finish?(): void;
}

const plainCells = ({ cells }: Row): string[] => cells.map((cell) => cell.normalize("NFKC"));

/** Where each heap and the value stand, if these cells are a header that names all that is wanted. */
function namedColumns(cells: readonly string[], { heaps, cold }: Request): number[] | undefined {
  const names = cells.map((cell) => cell.toLowerCase());
  const value = names.findIndex((name) => VALUE_COLUMNS.includes(name));
  if (value < 0 && !cold) return undefined;
  const columns = heapColumns(heaps).map((name) => names.indexOf(name));
  if (columns.includes(-1)) return undefined;
  if (cold && value >= 0) throw fileFault(LISTS_VALUES);
  return cold ? columns : [...columns, value];
}

/** It is generous, since a damaged first row must not pass for a title. */
export function startsColumns(row: Row, request: Request): boolean {
  const cells = plainCells(row).filter(Boolean);
  const isNumber = (at: number): boolean => wholeNumber(cells[at] ?? "") !== undefined;
  return (
    namedColumns(cells, request) !== undefined ||
    isNumber(0) ||
    (isNumber(1) && cells.length > 2 && cells.slice(1).every(standsForNumber)) ||
    (cells.length === request.heaps + 1 && isNumber(request.heaps)) ||
    ONLY_NUMERALS.test(cells.join(" ")) ||
    // A lower-case n is the heading of heaps.
    (cells.length > 0 && cells.every((cell) => /^[PN]$/.test(cell) || (standsForNumber(cell) && !isText(cell))))
  );
}

function requireWidth(row: Row, cells: readonly string[], width: number, wanted: string): void {
  if (cells.length === width) return;
  for (const cell of cells) valueIn(row, cell);
  throw lineFault(row, `it has ${cells.length} column${cells.length === 1 ? "" : "s"}, not ${wanted}`);
}

/** A position on each row, and its value unless it is cold. */
function positions({ heaps, cold }: Request): Layout {
  const names = [...heapColumns(heaps), ...(cold ? [] : ["value"])];
  const wanted = names.join();
  return {
    add(batch, row, cells) {
      requireWidth(row, cells, names.length, wanted);
      batch.push(cells.map((cell, at) => (at < heaps ? requireWhole(row, cell) : valueIn(row, cell))));
    },
  };
}

/** Bare values, or cold heaps: one on each line, or any number. */
function sequence(isColumn: boolean): Layout {
  return {
    add(batch, row, cells) {
      if (isColumn) requireWidth(row, cells, 1, "one, as the first row has");
      for (const cell of cells) batch.push(valueIn(row, cell));
    },
  };
}

/** A b-file whose index is no heap, and only counts the terms. */
function countedTerms({ cold, offset }: Request): Layout {
  let next = offset;
  return {
    add(batch, row, cells) {
      requireWidth(row, cells, 2, "an index and a term");
      const index = requireWhole(row, cells[0]);
      if (next === undefined ? index > 1 && !cold : index !== next) {
        const hint = cold ? "" : "; for a list of positions, add --as cold";
        throw lineFault(row, `its index is ${index}, not ${next ?? "0 or 1"}${hint}`);
      }
      next = index + 1;
      batch.push(valueIn(row, cells[1]));
    },
  };
}

/** Line x has the values at (x,0), (x,1) and so on. Only a square one can be told from other columns. */
function grid(side: number): Layout {
  let x = 0;
  return {
    add(batch, row, cells) {
      requireWidth(row, cells, side, `${side}, as the first row has`);
      if (x === side) throw lineFault(row, `it has ${side} columns, so it is neither x,y,value nor of a square grid`);
      for (const [y, cell] of cells.entries()) batch.push([x, y, valueIn(row, cell)]);
      x++;
    },
    finish() {
      if (x < side)
        throw fileFault(`it has ${x} rows of ${side} columns, so it is neither x,y,value nor a square grid`);
    },
  };
}

/** `rows` are the first rows of data, with only the cells that count. */
function layoutOf(rows: readonly Row[], request: Request, hasNumberedEdges: boolean): Layout {
  const { heaps, cold, order, offset } = request;
  const isOrdered = order !== undefined;
  const width = rows[0].cells.length;
  const isEven = rows.every(({ cells }) => cells.length === width);
  const fullWidth = cold ? heaps : heaps + 1;
  // Lines of a wrapped list end in a comma, all but the last.
  const isWrapped = width > fullWidth && rows.every(({ text }, at) => /,\s*$/.test(text) === at < rows.length - 1);
  if (cold && heaps > 1) return positions(request);
  if (offset !== undefined) return countedTerms(request);
  if (heaps === 2 && hasNumberedEdges && rows.length === width) return grid(width);
  // One line of terms, as the OEIS shows them, may be as long as a position and its value.
  if (isOrdered && rows.length === 1 && rows[0].text.includes(", ")) return sequence(false);
  if (isOrdered && !isEven && width !== 2 && width !== fullWidth) return sequence(false);
  if (width === fullWidth) return positions(request);
  if (width === 1) return sequence(true);
  if (width === 2 && (cold || isOrdered || !/\d,\d/.test(rows[0].text))) {
    return rows.length === 1 && rows[0].text.includes(",") ? sequence(false) : countedTerms(request);
  }
  if (isWrapped || rows.length === 1) return sequence(false);
  if (width === heaps && rows.length !== width) throw fileFault(LISTS_POSITIONS);
  return heaps === 2 && !isOrdered ? grid(width) : positions(request);
}

/** The columns of data under a header of the user's own words, and its line. */
function ownColumns({ above, sample }: Table, { heaps, cold }: Request): { line: number; columns?: number[] } {
  const found = numberColumns(above, sample, (cell) => isOutcome(cell) || !isText(cell));
  if (!found) return { line: 0 };
  const { header, named, rowNames } = found;
  if (!cold && named.map(({ name }) => name).join() === heapColumns(heaps).join()) throw fileFault(LISTS_POSITIONS);
  // The index of a pandas Series is the heap. R counts from "1" whatever the first heap is.
  const isIndex = !cold && named.length === heaps && heaps === 1 && !/^"1"/.test(sample[0].text);
  return { line: header.line, columns: [...(rowNames && isIndex ? [rowNames] : []), ...named].map(({ at }) => at) };
}

export async function* readColumns(table: Table, request: Request): Entries {
  const { first, sample } = table;
  const hasNames = first && namedColumns(plainCells(first), request);
  // R's write.table puts each name one cell to the left of its column.
  const lastColumn = hasNames && columnsUnder(first, sample.slice(1))?.named.at(-1);
  const shift = lastColumn ? lastColumn.at - first.cells.lastIndexOf(lastColumn.name) : 0;
  let { line: headerLine, columns } = hasNames ? { line: 0, columns: undefined } : ownColumns(table, request);
  const chosen = (cells: string[]): string[] => columns?.map((at) => cells[at] ?? "") ?? cells.filter(Boolean);
  let layout: Layout | undefined;
  let hasData = false;
  for await (const rows of first ? table.rows() : []) {
    const batch: Entry[] = [];
    for (const row of rows) {
      const isPlain = /^[\d ,]*$/.test(row.text);
      const cells = isPlain ? (row.cells as string[]) : plainCells(row);
      // Files that were joined have a header for each part.
      const header = isPlain ? undefined : namedColumns(cells, request);
      if (header) [columns, layout] = [header.map((at) => at + shift), positions(request)];
      if (header || row.line <= headerLine || !cells.some(Boolean)) continue;
      layout ??= layoutOf(
        sample.filter(({ line }) => line >= row.line).map((row) => ({ ...row, cells: chosen(plainCells(row)) })),
        request,
        headerLine === first?.line,
      );
      layout.add(batch, row, chosen(cells));
      hasData = true;
    }
    yield batch;
  }
  layout?.finish?.();
  // A range may have no cold position.
  if (!hasData && !(request.cold && sample.length <= (first ? 1 : 0))) {
    throw fileFault(`it has no rows of ${heapColumns(request.heaps)}${request.cold ? "" : ",value"}`);
  }
}
