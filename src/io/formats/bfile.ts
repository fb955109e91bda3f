// The OEIS's format for one sequence: an index and a term on each line.
import { badOption } from "../../errors.js";
import { tableHeaps } from "../../games/game.js";
import type { ColdList, FileFormat } from "../format.js";
import { ascii, coldRows, tableRows } from "./ascii-rows.js";

export function requireOneHeap({ game }: ColdList, demand: string): void {
  const heaps = tableHeaps(game);
  if (heaps === 1) return;
  throw badOption(
    `${demand}, and ${game.name} has ${heaps} heaps; use csv${heaps === 2 ? ", or --column a or b" : ""}`,
  );
}

export const bfile = {
  // The OEIS names its files b000045.txt.
  endings: /(^|[\\/])b\d+\.txt$|\.b(file)?$/i,

  table(layout) {
    const { offset } = layout;
    const encode = tableRows(layout, (text, position, value, row) => {
      text.number(offset === undefined && position.length === 1 ? position[0] : row + (offset ?? 0));
      text.byte(ascii.space);
      text.number(value);
      text.byte(ascii.newline);
    });
    return { encode };
  },

  cold(list) {
    const { offset = 1 } = list;
    requireOneHeap(list, "a b-file has one number a line");
    const encode = coldRows(1, (text, batch, start, row) => {
      text.number(row + offset);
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
