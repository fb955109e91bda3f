// The one reader of rows, for files as people, editors and spreadsheets save them. It finds the separator and the end
// of the title; a caller says only how to know its first row, and interprets the rows from there on.
//
// A table has fixed columns and one separator, and streams. A list is free in form, may mix separators, and is read whole.
import { BLANKS, GROUP, MARKS, type Row, splitKeepingGroups, splitLines } from "./cells.js";
import { lineFault } from "./faults.js";
import { type Line, readLines } from "./lines.js";
import type { Bytes } from "./text.js";

/** The most lines of a title, or of one quoted cell. */
const MOST_LINES = 1000;

export interface List {
  /** The rows above the first that was recognised, the names of columns among them; all rows, if none was. */
  readonly title: readonly Row[];
  readonly rows: readonly Row[];
}

/** Cells are separated by blanks, unless some line has a mark. */
export function splitList(lines: readonly Line[], isFirst: (row: Row) => boolean): List {
  const hasMark = lines.some(({ text }) => /[,;\t|]/.test(text) && /[,;\t|]/.test(text.replace(GROUP, "")));
  const rows = splitKeepingGroups(lines, hasMark ? MARKS : BLANKS);
  const first = rows.findIndex(isFirst);
  return first < 0 ? { title: rows, rows: [] } : { title: rows.slice(0, first), rows: rows.slice(first) };
}

export interface TableKind {
  /** One of `REMARKS`. */
  readonly remark: RegExp;
  /** Such a table needs no header, and blanks may separate its cells. */
  readonly holdsNumbers?: boolean;
  readonly mostTitleLines?: number;
  /** Whether this is the header, or the first row of data. */
  isFirst(row: Row): boolean;
}

/** Read it to its end or close it. `lines` and `rows` both begin at `first`, and only one of them may be used. */
export interface Table {
  /** Undefined if no row was recognised; nothing is then taken for a title. */
  readonly first: Row | undefined;
  /** The line before `first`, which may name the columns. */
  readonly above: Row | undefined;
  /** The rows at the start, from which to judge the columns. */
  readonly sample: readonly Row[];
  /** Not split, for a file that turns out to have one item on each line. */
  lines(): AsyncGenerator<Line[]>;
  rows(): AsyncGenerator<Row[]>;
  close(): Promise<unknown>;
}

/**
 * By the first line that has several numbers and no words, or else by a late one, which is no title. A comma comes last, since
 * it may also stand within a number.
 */
function separatorsOfNumbers(lines: readonly Line[]): readonly string[] {
  const bare = (line?: Line): string => line?.text.replace(/"[^"]*"/g, "0") ?? "";
  const isNumeric = (text: string): boolean => /^[\s,;|]*'?[-+]?\d.*[\s,;|]\S/.test(text) && !/[a-mo-z]{2}/i.test(text);
  const startsWithNumber = (line: Line): boolean => /^[\s,;|]*\d/.test(bare(line));
  const sample = bare(lines.find((line) => isNumeric(bare(line))) ?? lines.findLast(startsWithNumber) ?? lines.at(-1));
  const mark = [";", "|"].find((mark) => sample.includes(mark));
  if (mark) return [mark];
  return sample.includes(",") ? [/\d\t/.test(sample) ? "\t" : ","] : BLANKS;
}

/** The separators to try on a line that may be a header, the commonest in it first. */
function likelySeparators({ text }: Line): string[][] {
  const count = (mark: string): number => text.split(mark).filter((cell) => /[^\s"]/.test(cell)).length;
  return MARKS.toSorted((a, b) => count(b) - count(a)).map((mark) => [mark]);
}

function findFirst(head: readonly Line[], kind: TableKind): { at: number; row?: Row; separators: readonly string[] } {
  const known = kind.holdsNumbers ? separatorsOfNumbers(head) : undefined;
  for (const [at, line] of head.slice(0, kind.mostTitleLines ?? MOST_LINES).entries()) {
    for (const separators of known ? [known] : likelySeparators(line)) {
      let { rows } = splitLines([line], separators);
      if (rows.length === 0) ({ rows } = splitLines(head.slice(at, at + MOST_LINES), separators));
      const row = rows[0] ?? { ...line, cells: [line.text] };
      if (kind.isFirst(row)) return { at, row, separators };
    }
  }
  return { at: 0, separators: known ?? [","] };
}

export async function openTable(bytes: Bytes, kind: TableKind): Promise<Table> {
  const batches = readLines(bytes, kind.remark);
  let head: Line[] = [];
  while (head.length < (kind.mostTitleLines ?? MOST_LINES)) {
    const { done, value } = await batches.next();
    if (done) break;
    head = head.concat(value);
  }
  const { at, row: first, separators } = findFirst(head, kind);
  const close = (): Promise<unknown> => batches.return(undefined);

  async function* lines(): AsyncGenerator<Line[]> {
    try {
      yield head.slice(at);
      yield* batches;
    } finally {
      await close();
    }
  }

  async function* rows(): AsyncGenerator<Row[]> {
    let unclosed: Line[] = [];
    for await (const batch of lines()) {
      const { rows, rest } = splitLines(unclosed.concat(batch), separators);
      yield rows;
      unclosed = rest;
      if (unclosed.length > MOST_LINES) break;
    }
    if (unclosed.length > 0) throw lineFault(unclosed[0], "a quote is not closed");
  }

  const above = at > 0 ? splitLines([head[at - 1]], separators).rows[0] : undefined;
  const sample = splitLines(head.slice(at, at + MOST_LINES), separators).rows;
  return { first, above, sample, lines, rows, close };
}
