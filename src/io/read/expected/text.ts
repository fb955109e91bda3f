// Values in lines of text: what `table` prints, an entry of the OEIS, or columns.
import { quoted } from "../../../errors.js";
import type { Row } from "../cells.js";
import { fileFault, lineFault } from "../faults.js";
import { type Line, REMARKS } from "../lines.js";
import { openTable, type Table } from "../rows.js";
import { requireWhole } from "../spellings.js";
import type { Bytes } from "../text.js";
import { readColumns, startsColumns } from "./columns.js";
import { readPairs, startsPairs } from "./pairs.js";
import { type Entries, type Entry, LISTS_VALUES, type Request, termIn, valueIn } from "./request.js";

/** A position, or all its heaps but the last, and the values from there on. */
const PRINTED_LINE = /^\s*(\d+(?:,\d+)*):\s+(\S.*)$/;
/** The OEIS's internal format: a letter for the field, the number of the sequence, and the field. */
const OEIS_LINE = /^%([A-Za-z]) (A\d{6}) ?(.*)$/;

function printedRows(line: Line, { heaps, cold }: Request): Entry[] {
  if (cold) throw fileFault(LISTS_VALUES);
  const [, label, values] = PRINTED_LINE.exec(line.text) ?? [];
  const position = label?.split(",").map((heap) => requireWhole(line, heap)) ?? [];
  if (!label || (position.length !== heaps && position.length !== heaps - 1)) {
    throw lineFault(line, `${quoted(line.text.trim())} is no line of a table of ${heaps} heap${heaps > 1 ? "s" : ""}`);
  }
  const [last = 0] = position.splice(heaps - 1);
  const cells = values.trim().split(/\s+/);
  return cells.map((cell, index) => [...position, last + index, valueIn(line, cell)]);
}

async function* readPrinted({ lines }: Table, request: Request): Entries {
  for await (const batch of lines()) yield batch.flatMap((line) => printedRows(line, request));
}

/** The offset comes after the terms. It is the first heap only where the terms are the values of one heap. */
async function* readOeisEntry({ lines }: Table, { heaps, cold, column }: Request): Entries {
  const terms: number[] = [];
  const seen = new Set<string>();
  let offset: number | undefined;
  for await (const batch of lines()) {
    for (const line of batch) {
      const [, field, , text] = OEIS_LINE.exec(line.text) ?? [];
      if (!/^[STUO]$/.test(field)) continue;
      if (seen.has(field)) throw lineFault(line, `it is a second %${field}; keep one entry`);
      seen.add(field);
      const cells = text.match(/[^\s,]+/g) ?? [];
      if (field !== "O")
        for (const cell of cells) terms.push((column === undefined ? requireWhole : termIn)(line, cell));
      else if (heaps === 1 && !cold) offset = requireWhole(line, cells[0] ?? "");
    }
  }
  if (terms.length === 0) throw fileFault("the entry has no terms in a line %S");
  yield terms.map((term, index) => (offset === undefined ? term : [offset + index, term]));
}

const isPrinted = ({ text }: Line): boolean => /^\s*\d+(,\d+)*:\s[\s\dPN]+$/.test(text);

export async function* readTextTable(bytes: Bytes, request: Request): Entries {
  const startsRows = (row: Row): boolean => (request.pairs ? startsPairs(row) : startsColumns(row, request));
  const table = await openTable(bytes, {
    remark: REMARKS.outsideQuotes,
    holdsNumbers: true,
    isFirst: (row) => isPrinted(row) || OEIS_LINE.test(row.text) || startsRows(row),
  });
  try {
    const { first } = table;
    const inColumns = request.pairs ? readPairs : readColumns;
    const read =
      first && isPrinted(first) ? readPrinted : OEIS_LINE.test(first?.text ?? "") ? readOeisEntry : inColumns;
    yield* read(table, request);
  } finally {
    await table.close();
  }
}
