import { hasValues } from "../../engines/play.js";
import { columnsOf, type FileFormat, heapColumns, shownHeaps, utf8 } from "../format.js";
import { ascii, positionLines, tableRows, writeHeaps } from "./ascii-rows.js";

/** A spreadsheet would run a cell that begins like a formula, so that gets an apostrophe. */
function textCell(text: string): string {
  const inert = /^\s*[=+\-@]/.test(text) ? `'${text}` : text;
  if (/["\r\n]/.test(inert)) return `"${inert.replaceAll('"', '""')}"`;
  return /[,;\t]/.test(inert) ? `"${inert}"` : inert;
}

export const csv = {
  endings: /\.csv$/i,

  table(layout) {
    const ofOutcomes = !hasValues(layout);
    return {
      header: utf8(`${heapColumns(shownHeaps(layout))},${ofOutcomes ? "outcome" : "value"}\n`),
      encode: tableRows(layout, (text, position, value) => {
        writeHeaps(text, position, 0, position.length);
        text.byte(ascii.comma);
        if (ofOutcomes) text.byte(value ? ascii.N : ascii.P);
        else text.number(value);
        text.byte(ascii.newline);
      }),
    };
  },

  cold: (list) => ({ header: utf8(`${columnsOf(list)}\n`), encode: positionLines(columnsOf(list).length) }),

  records: ({ columns, cells }) => ({
    header: `${columns}\n`,
    row: (item) => `${cells(item).map((cell) => (typeof cell === "string" ? textCell(cell) : cell))}\n`,
  }),

  sweep(parameters, results) {
    const start = (values: readonly number[], game: string): string => {
      let cells = "";
      for (let index = 0; index < parameters.length; index++) cells += `${values[index]},`;
      return cells + textCell(game);
    };
    return {
      header: `${[...parameters, "game", ...results.columns, "notes", "error"].join()}\n`,
      result(values, game, result) {
        const { notes } = result as { notes?: readonly string[] };
        return `${start(values, game)},${results.cells(result)},${notes ? textCell(notes.join(" ")) : ""},\n`;
      },
      failure: (values, game, message) =>
        `${start(values, game)},${",".repeat(results.columns.length)},${textCell(message)}\n`,
    };
  },
} satisfies FileFormat;
