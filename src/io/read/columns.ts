// The reader's third step: which columns under a header hold data. Row names never do, nor text beside numbers.
import type { Row } from "./cells.js";
import { isText } from "./spellings.js";

export interface Column {
  readonly name: string;
  /** Its index among the cells of a row of data. */
  readonly at: number;
}

export interface Columns {
  /** Without the row names, and without columns that are empty throughout. */
  readonly named: readonly Column[];
  readonly rowNames?: Column;
}

/** What stands above row names: nothing, what pandas and readr make of nothing, or the corner of a grid. */
const CORNER = /^(|Unnamed: 0|\.\.\.1|\w ?\\ ?\w)$/;

/** Undefined unless `header` has a name for each column of `rows`; it is then a title. */
export function columnsUnder(header: Row | undefined, rows: readonly Row[]): Columns | undefined {
  if (!header) return undefined;
  // R's write.table leaves out the cell above the row names.
  const lacksCorner =
    rows.length > 0 &&
    header.text.startsWith('"') &&
    rows.every(({ text, cells }) => cells.length === header.cells.length + 1 && /^"\d+"/.test(text));
  const names = lacksCorner ? ["", ...header.cells] : header.cells;
  if (rows.some(({ cells }) => cells.length > names.length && cells.slice(names.length).some(Boolean)))
    return undefined;
  if (rows.length > 0 && rows.every(({ cells }) => cells.length < names.length)) return undefined;
  const used = names.map((name, at) => ({ name, at })).filter(({ name, at }) => name || rows.some((r) => r.cells[at]));
  const rowNames = used.length > 1 && CORNER.test(used[0].name) ? used[0] : undefined;
  const named = used.slice(rowNames ? 1 : 0);
  return named.every(({ name }) => name) ? { named, rowNames } : undefined;
}

/**
 * pandas numbers rows and columns that have no names, and so do the edges of a grid. Both must count from 0, or this is
 * a row of data that lacks its first cell.
 */
function numbersColumns([first, ...rows]: readonly Row[]): boolean {
  const corner = (first?.cells.indexOf("0") ?? 0) - 1;
  if (corner < 0 || rows.length === 0 || !CORNER.test(first.cells[corner])) return false;
  const edges = [first.cells.slice(corner + 1).filter(Boolean), rows.map(({ cells }) => cells[corner])];
  return edges.every((names) => names.every((name, index) => name === `${index}`));
}

export interface NumberColumns extends Columns {
  readonly header: Row;
}

/** For rows of numbers, the first of which may turn out to be the header. `above` is the line before them. */
export function numberColumns(
  above: Row | undefined,
  rows: readonly Row[],
  isData: (cell: string) => boolean = (cell) => !isText(cell),
): NumberColumns | undefined {
  const underAbove = columnsUnder(above, rows);
  const [header, data] = !underAbove && numbersColumns(rows) ? [rows[0], rows.slice(1)] : [above, rows];
  const columns = underAbove ?? columnsUnder(header, data);
  const named = columns?.named.filter(({ at }) => data.some(({ cells }) => cells[at] && isData(cells[at])));
  return header && named?.length ? { ...columns, named, header } : undefined;
}

/** The rows below the header, with only the cells of these columns. */
export function select(rows: readonly Row[], { header, named }: NumberColumns): Row[] {
  return rows
    .filter(({ line }) => line > header.line)
    .map(({ line, text, cells }) => ({ line, text, cells: named.map(({ at }) => cells[at] ?? "") }));
}
