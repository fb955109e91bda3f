// One object, with the rows in a list that is streamed between its other fields.
import { variantOf } from "../../engines/play.js";
import {
  type ColdList,
  columnsOf,
  type FileFormat,
  type Range,
  type Summary,
  shownHeaps,
  subjectFields,
  utf8,
} from "../format.js";
import { ascii, coldRows, tableRows, writeHeaps } from "./ascii-rows.js";

/** Opens an object whose last field so far is the list. */
const opening = (fields: object, list: string): string => `${JSON.stringify(fields).slice(0, -1)},"${list}":[`;

/** The fields before the list. */
export function rangeFields(range: ColdList): object {
  const { misere, from, fields } = range;
  return { ...subjectFields(range), heaps: shownHeaps(range), misere, ...variantOf(range), ...fields, from };
}

const rangeHeader = (range: Range, list: string): Uint8Array => utf8(opening(rangeFields(range), list));

export const jsonFooter = (summary: Summary): Uint8Array => utf8(`],${JSON.stringify(summary).slice(1)}\n`);

export const json = {
  endings: /\.json$/i,

  /** A box with holes has no shape that says where a value belongs, so each value comes after its position. */
  table(layout) {
    const { game } = layout;
    const encode = tableRows(layout, (text, position, value, row) => {
      if (row > 0) text.byte(ascii.comma);
      if (game.valid) {
        text.byte(ascii.open);
        writeHeaps(text, position, 0, position.length);
        text.byte(ascii.comma);
      }
      text.number(value);
      if (game.valid) text.byte(ascii.close);
    });
    return { header: rangeHeader(layout, game.valid ? "rows" : "values"), encode, footer: jsonFooter };
  },

  cold(range) {
    const heaps = columnsOf(range).length;
    const encode = coldRows(heaps, (text, batch, start, row) => {
      if (row > 0) text.byte(ascii.comma);
      text.byte(ascii.open);
      writeHeaps(text, batch, start, heaps);
      text.byte(ascii.close);
    });
    return { header: rangeHeader(range, range.columns ? "rows" : "positions"), encode, footer: jsonFooter };
  },

  records: ({ json: { fields, list, record } }) => ({
    header: opening(fields, list),
    row: (item, isFirst) => (isFirst ? "" : ",") + record(item),
    footer: "]}\n",
  }),
} satisfies FileFormat;
