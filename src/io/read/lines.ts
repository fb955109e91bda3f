// The reader's first step: from text to the numbered lines that hold something.
import { describeBytes } from "../../errors.js";
import { fileFault, lineFault } from "./faults.js";
import { MOST_LINE_LENGTH } from "./limits.js";
import { ERROR_CELL } from "./spellings.js";
import { type Bytes, textPieces } from "./text.js";

export interface Line {
  /** Its number in the file, from 1. */
  readonly line: number;
  readonly text: string;
  /** Whether it began with the bullet or number of a list, which `text` leaves out. */
  readonly isItem?: boolean;
}

/** Where a # begins a remark, which depends on whether a cell could hold one. A spreadsheet's error never does. */
export const REMARKS = {
  /** A spreadsheet puts quotes around a line of remark that has a comma. */
  outsideQuotes: /^\s*"#(?!").*|#(?<=^(?:[^"#]|"[^"]*")*#).*/,
  anywhere: /#.*/,
  /** C# is a label. */
  startOfWord: /(^|[\s"])#.*/,
  /** Also a line that begins with two slashes. */
  wholeLine: /^\s*(#|\/\/).*/,
  /** Not a row whose first cell is #1. */
  wholeLineButNoCell: /^\s*#(?![^\s,;|]*[,;|\t]).*/,
} as const;

const LINE_END = /\r\n?|\n/;
/** An empty row, Excel's hint of the separator, or a fence or rule of Markdown. */
const NO_ROW = /^(?:[\s,;|]|"")*$|^"?sep=|^\s*(```|~~~)|^[\s|:]*(---|:-|-:|-\s*\|\s*-)[-\s|:]*$/;
/** The bullet or number of an item in Markdown. NumPy's 1. 3. 4. is no such item, nor the game 4. with a remark. */
const LIST_MARK = new RegExp(
  String.raw`^\s*(?:[-*+•]|\d+\)|\d+\.(?!.*\d\.(?:\s|$))) +(?=[^\s,;|<#]|${ERROR_CELL.source})`,
  "u",
);
/** Nearly every line of a long file is such, and needs none of the tests above. */
const PLAIN = /^\d[\d ,]*$/;

const ERROR_CELLS = new RegExp(ERROR_CELL, "gu");
/** A noncharacter, which stands in for the # of an error while a remark is looked for. */
const HIDDEN_HASH = "\ufdef";

function withoutRemark(text: string, remark: RegExp): string {
  if (!text.includes("#")) return text.replace(remark, "");
  const hidden = text.replace(ERROR_CELLS, (cell) => cell.replace("#", HIDDEN_HASH));
  return hidden.replace(remark, "").replaceAll(HIDDEN_HASH, "#");
}

function numbered(texts: readonly string[], linesBefore: number, remark: RegExp): Line[] {
  const lines: Line[] = [];
  for (let index = 0; index < texts.length; index++) {
    let text = texts[index];
    let isItem = false;
    if (!PLAIN.test(text)) {
      if (text.includes("\0")) throw fileFault("it is not a text file");
      // Some editors end a file with Ctrl-Z.
      text = withoutRemark(text, remark).replaceAll("\x1a", "");
      if (NO_ROW.test(text)) continue;
      isItem = LIST_MARK.test(text);
      text = text.replace(LIST_MARK, "").replace(/`([^`]+)`/g, "$1");
    }
    lines.push({ line: linesBefore + index + 1, text, isItem });
  }
  return lines;
}

/** The lines of a whole text, with full-width digits and the like made plain. */
export const linesOf = (text: string, remark: RegExp): Line[] =>
  numbered(text.normalize("NFKC").split(LINE_END), 0, remark);

/** The lines of a file of any length, in batches. */
export async function* readLines(bytes: Bytes, remark: RegExp): AsyncGenerator<Line[]> {
  let unended = "";
  let linesBefore = 0;
  let endedInReturn = false;
  for await (const piece of textPieces(bytes)) {
    const texts = (endedInReturn ? piece.replace(/^\n/, "") : piece).split(LINE_END);
    endedInReturn = piece.endsWith("\r");
    texts[0] = unended + texts[0];
    if (texts[0].length > MOST_LINE_LENGTH) {
      throw lineFault({ line: linesBefore + 1 }, `it is longer than the limit of ${describeBytes(MOST_LINE_LENGTH)}`);
    }
    unended = texts.pop() ?? "";
    yield numbered(texts, linesBefore, remark);
    linesBefore += texts.length;
  }
  yield numbered([unended], linesBefore, remark);
}
