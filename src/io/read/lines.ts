// The reader's first step: from text to the numbered lines that hold something.
import { NimberError } from "../../errors.js";
import { textPieces } from "./text.js";

export interface Line {
  /** Its number in the file, from 1. */
  readonly line: number;
  readonly text: string;
}

/** Where a # begins a remark, which depends on whether a cell could hold one. */
export const REMARKS = {
  anywhere: /#.*/,
  /** C# is a label. */
  startOfWord: /(^|[\s"])#.*/,
  outsideQuotes: /#(?<=^(?:[^"#]|"[^"]*")*#).*/,
  /** Also a line that begins with two slashes. */
  wholeLine: /^\s*(#|\/\/).*/,
  /** Not a row whose first cell is #1 or #N/A. */
  wholeLineButNoCell: /^\s*#(?![^\s,;|]*[,;|\t]).*/,
} as const;

export interface LineSyntax {
  /** One of `REMARKS`. */
  readonly remark: RegExp;
  /** For a file in which any line would pass for a row, so that nothing else would refuse a binary one. */
  readonly refusesNul?: boolean;
}

const LINE_END = /\r\n?|\n/;
/** An empty row, Excel's hint of the separator, or a fence or rule of Markdown. */
const NO_ROW = /^(?:[\s,;|]|"")*$|^"?sep=|^```|^[\s|:]*---[-\s|:]*$/;

export const lineFault = (path: string, { line }: Line, cause: string): NimberError =>
  new NimberError("BAD_FILE", `${path}, line ${line}: ${cause}`);

function numbered(texts: readonly string[], linesBefore: number, remark: RegExp): Line[] {
  const lines: Line[] = [];
  for (let index = 0; index < texts.length; index++) {
    // Some editors end a file with Ctrl-Z.
    const text = texts[index].replace(remark, "").replaceAll("\x1a", "");
    if (!NO_ROW.test(text)) lines.push({ line: linesBefore + index + 1, text });
  }
  return lines;
}

/** The lines of a whole text, with full-width digits and the like made plain. */
export const linesOf = (text: string, remark: RegExp): Line[] =>
  numbered(text.normalize("NFKC").split(LINE_END), 0, remark);

/** The lines of a file of any length, in batches. */
export async function* readLines(path: string, { remark, refusesNul }: LineSyntax): AsyncGenerator<Line[]> {
  let unended = "";
  let linesBefore = 0;
  let endedInReturn = false;
  for await (const piece of textPieces(path)) {
    if (refusesNul && piece.includes("\0")) throw new NimberError("BAD_FILE", `${path} is not a text file`);
    const texts = (endedInReturn ? piece.replace(/^\n/, "") : piece).split(LINE_END);
    endedInReturn = piece.endsWith("\r");
    texts[0] = unended + texts[0];
    unended = texts.pop() ?? "";
    yield numbered(texts, linesBefore, remark);
    linesBefore += texts.length;
  }
  yield numbered([unended], linesBefore, remark);
}
