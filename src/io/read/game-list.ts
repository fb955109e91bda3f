import { NimberError, quoted } from "../../errors.js";
import type { Row } from "./cells.js";
import { type Line, REMARKS } from "./lines.js";
import { openTable } from "./rows.js";

/** A list needs no header, so a line far down that looks like one must not make a title of the games above it. */
const MOST_TITLE_LINES = 8;

/** A name may hold commas and spaces, so it is the whole line, less what a spreadsheet puts around it. */
const nameOn = ({ text }: Line): string => text.replace(/(^|\s)#.*/, "").replace(/^[\s"]+|[\s",;]+$/g, "");

const isListHeading = (line: Line): boolean => /^games?$/i.test(nameOn(line));
const gameColumn = ({ cells }: Row): number => cells.findIndex((cell) => /^game$/i.test(cell));
const isHeader = (row: Row): boolean => isListHeading(row) || (gameColumn(row) >= 0 && /\bgame\b/i.test(nameOn(row)));

/** One name a line, or the column `game` of a table, so that the rows of one sweep can be the games of the next. */
export async function* readGameNames(path: string): AsyncGenerator<string> {
  const { first, lines, rows } = await openTable(path, {
    remark: REMARKS.wholeLineButNoCell,
    refusesNul: true,
    mostTitleLines: MOST_TITLE_LINES,
    isFirst: isHeader,
  });
  if (!first || isListHeading(first)) {
    for await (const batch of lines()) {
      for (const line of batch) {
        const name = nameOn(line);
        if (name !== "" && line.line !== first?.line) yield name;
      }
    }
    return;
  }
  const column = gameColumn(first);
  for await (const batch of rows()) {
    for (const { line, text, cells } of batch) {
      // Without its quotes, subtraction:1,3,4 would quietly be read as subtraction:1.
      if (cells.slice(first.cells.length).some(Boolean)) {
        const cause = `the row ${quoted(text)} has more cells than the header; put its game in quotes`;
        throw new NimberError("BAD_FILE", `${path}: ${cause}`);
      }
      if (line > first.line && cells[column]) yield cells[column];
    }
  }
}
