// What `cold --pairs` and `cold --column` write: rows of a and b, or of one term, each with its n or without.
import type { Row } from "../cells.js";
import { numberColumns } from "../columns.js";
import { fileFault, lineFault } from "../faults.js";
import type { Table } from "../rows.js";
import { requireWhole } from "../spellings.js";
import { type Entries, type Entry, type Request, termIn } from "./request.js";

/** It is generous, since a damaged first row must not pass for a title. */
export const startsPairs = ({ cells }: Row): boolean =>
  cells.some((cell) => /^[-+−]?[\d.,]*\d(e[-+]?\d+)?$/i.test(cell));

/** Where the cells stand, if a header says so. Its own names decide where it has them, and else its order. */
function chosenColumns({ above, sample }: Table, { column }: Request): number[] | undefined {
  const named = numberColumns(above, sample)?.named;
  const find = (name: string): number[] =>
    named?.flatMap((each) => (each.name.toLowerCase() === name ? [each.at] : [])) ?? [];
  const wanted = column === undefined ? ["a", "b"] : [column.trim().toLowerCase()];
  const found = wanted.flatMap(find);
  const index = find("n");
  const terms = found.length === wanted.length ? found : named?.map(({ at }) => at).filter((at) => !index.includes(at));
  if (terms && terms.length < wanted.length) throw fileFault(`it lacks a column of numbers for ${wanted.join(" or ")}`);
  return terms && [...index, ...terms];
}

export async function* readPairs(table: Table, request: Request): Entries {
  const { first, sample } = table;
  if (!first) throw fileFault("it has no rows of numbers");
  const { column, offset } = request;
  const columns = chosenColumns(table, request);
  const width = column === undefined ? 2 : 1;
  // As the OEIS shows terms: on one line, or on several of which all but the last end in a comma.
  const isList =
    width === 1 && !columns && first.text.includes(",") && sample.slice(0, -1).every(({ text }) => /,\s*$/.test(text));
  let next = offset;
  for await (const rows of table.rows()) {
    yield rows.flatMap((row): Entry[] => {
      const cells = columns?.map((at) => row.cells[at] ?? "") ?? row.cells.filter(Boolean);
      if (isList) return cells.map((cell) => termIn(row, cell));
      if (cells.length !== width && cells.length !== width + 1) {
        throw lineFault(row, `it has ${cells.length} columns, not ${width === 1 ? "n and a term" : "n,a,b or a,b"}`);
      }
      const term = cells.slice(-width).map((cell) => (width === 1 ? termIn : requireWhole)(row, cell));
      if (cells.length === width) return [term];
      const n = requireWhole(row, cells[0]);
      if (next === undefined) return [[n, ...term]];
      if (n !== next++) throw lineFault(row, `its index is ${n}, not ${next - 1}`);
      return [term];
    });
  }
}
