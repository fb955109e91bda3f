// The OEIS's format for the start of a sequence: one line of terms, with commas between.
import { badOption } from "../../errors.js";
import { type FileFormat, utf8 } from "../format.js";
import type { TextBuffer } from "../text-buffer.js";
import { ascii, coldRows, tableRows } from "./ascii-rows.js";
import { requireOneHeap } from "./bfile.js";

function writeTerm(text: TextBuffer, term: number, row: number): void {
  if (row > 0) {
    text.byte(ascii.comma);
    text.byte(ascii.space);
  }
  text.number(term);
}

const footer = (): Uint8Array => utf8("\n");

export const oeis = {
  table: (layout) => ({ encode: tableRows(layout, (text, _, value, row) => writeTerm(text, value, row)), footer }),

  cold(list) {
    requireOneHeap(list, "--format oeis has one number a term");
    return { encode: coldRows(1, (text, batch, start, row) => writeTerm(text, batch[start], row)), footer };
  },

  records: ({ columns, cells }) => {
    if (columns.length > 2)
      throw badOption(`--format oeis holds one sequence, and this has the columns ${columns.slice(1).join(", ")}`);
    return { row: (item, isFirst) => `${isFirst ? "" : ", "}${cells(item)[1]}`, footer: "\n" };
  },
} satisfies FileFormat;
