import { badOption, quoted } from "../../errors.js";
import type { Vector } from "../../games/shapes/lattice.js";
import { type Line, linesOf, REMARKS } from "./lines.js";
import { splitList } from "./rows.js";
import { readText } from "./text.js";

const BRACKETED = /[([{]([^()[\]{}]*)[)\]}]/g;

const ENTRY = /[^\s,;|"'()[\]{}]+/g;

const hasNumber = ({ text }: Line): boolean => text.match(ENTRY)?.some((entry) => /^[-+.]?\d/.test(entry)) ?? false;

/** Makes a line of each group in brackets, and one of what stands outside them. */
function oneVectorEach(lines: readonly Line[]): Line[] {
  const vectors: Line[] = [];
  for (const { line, text } of lines) {
    const outside = text.replace(BRACKETED, (_, inside: string) => {
      vectors.push({ line, text: inside });
      return " ";
    });
    if (/[^\s,]/.test(outside)) vectors.push({ line, text: outside });
  }
  return vectors;
}

/** Reads vectors as people write them: in brackets, or one on each line, with # comments and perhaps a heading. */
export function parseMoveList(file: string): Vector[] {
  const written = linesOf(file, REMARKS.anywhere);
  // JSON may break a line within a vector.
  const isJson = /^\s*\[\s*\[/.test(file);
  const lines = isJson ? [{ line: 1, text: written.map(({ text }) => text).join(" ") }] : written;
  const firstLine = lines.find(hasNumber)?.line;
  const moves: Vector[] = [];
  for (const { line, cells } of splitList(oneVectorEach(lines), (row) => row.line === firstLine).rows) {
    const entries = cells.join().match(ENTRY);
    if (!entries) continue;
    const isWhole = entries.every((entry) => /^\d{1,15}(\.0+)?$/.test(entry));
    if (!isWhole || entries.length !== (moves[0] ?? entries).length) {
      const place = /[\r\n]/.test(file) && !isJson ? `line ${line}: ` : "";
      const cause = isWhole
        ? `has not ${moves[0].length} entries, as the first move has`
        : "is not a list of whole amounts";
      throw badOption(`${place}${quoted(entries.join())} ${cause}`);
    }
    moves.push(entries.map(Number));
  }
  if (moves.length === 0) throw badOption("there is no move to test; write them as in (1,0),(0,1)");
  return moves;
}

/** The moves themselves, or @FILE. */
export async function readMoveList(given: string): Promise<Vector[]> {
  return parseMoveList(given.startsWith("@") ? await readText(given.slice(1)) : given);
}
