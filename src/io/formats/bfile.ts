// The OEIS's format for one sequence: an index and a term on each line.
import { badOption } from "../../errors.js";
import { tableHeaps } from "../../games/game.js";
import type { FileFormat } from "../format.js";
import { ascii, coldRows, tableRows } from "./ascii-rows.js";

export const bfile = {
  // The OEIS names its files b000045.txt.
  endings: /(^|[\\/])b\d+\.txt$|\.b(file)?$/i,

  table: (layout) => ({
    encode: tableRows(layout, (text, position, value, row) => {
      text.number(position.length === 1 ? position[0] : row);
      text.byte(ascii.space);
      text.number(value);
      text.byte(ascii.newline);
    }),
  }),

  cold({ game }) {
    const heaps = tableHeaps(game);
    if (heaps > 1) throw badOption(`a b-file has one number a line, and ${game.name} has ${heaps} heaps; use csv`);
    const encode = coldRows(1, (text, batch, start, row) => {
      text.number(row + 1);
      text.byte(ascii.space);
      text.number(batch[start]);
      text.byte(ascii.newline);
    });
    return { encode };
  },

  records: ({ cells }) => ({
    row(item) {
      const [index, term] = cells(item);
      return `${index} ${term}\n`;
    },
  }),
} satisfies FileFormat;
