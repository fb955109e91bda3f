import { NimberError, quoted } from "../../errors.js";
import { linesOf, REMARKS } from "./lines.js";
import { splitList } from "./rows.js";

const GROUPED_THOUSANDS = /^\s*"?\d{1,3}([,'\s]\d{3})+"?\s*$/;

/** One cell may hold a whole set, in quotes or in brackets. */
const itemsIn = (text: string): string[] => text.match(/[^\s,;"'{}[\]]+/g) ?? [];

/** A missing number counts too, so that it is refused and not taken for a heading. */
const isAmount = (item: string): boolean => /^[-+.(]?\d|^(nan|-?inf(inity)?|n\/a|null)$/i.test(item);

/** Reads a set as people save one: on one line or many, in brackets or quotes, with # comments or a heading. */
export function moveSetFromFile(file: string): string {
  const { rows } = splitList(linesOf(file, REMARKS.anywhere), ({ cells }) =>
    cells.some((cell) => itemsIn(cell).some(isAmount)),
  );
  const data = rows.map((row) => ({ row, items: itemsIn(row.cells.join()) })).filter(({ items }) => items.length > 0);
  const isColumn = data.some(({ items }) => items.length === 1);
  for (const { row, items } of data) {
    if ((isColumn && GROUPED_THOUSANDS.test(row.text)) || items.some((item) => /^0\d\d$/.test(item))) {
      const cause = `${quoted(row.text.trim())} may be one move or several; drop the separators of thousands`;
      throw new NimberError("BAD_FILE", `line ${row.line}: ${cause}`);
    }
    const bad = items.find((item) => !isAmount(item));
    if (bad) throw new NimberError("BAD_FILE", `line ${row.line}: ${quoted(bad)} is not a move`);
  }
  // Reading both columns of a b-file as moves would quietly give another game.
  const firstIndex = Number(data[0]?.items[0]);
  if (data.length > 2 && data.every(({ items }, at) => items.length === 2 && +items[0] === firstIndex + at)) {
    throw new NimberError("BAD_FILE", "its first column looks like row numbers; keep only the column of moves");
  }
  return data.flatMap(({ items }) => items).join(",");
}
