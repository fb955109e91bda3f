// What `table` and `cold` write as JSON, or a bare list. It is one line of any length, so the list is parsed in pieces.
import { describeVariant, variantOf } from "../../../engines/play.js";
import { describeBytes, messageOf, quoted } from "../../../errors.js";
import { fileFault } from "../faults.js";
import { MOST_LINE_LENGTH } from "../limits.js";
import { type Bytes, textPieces } from "../text.js";
import { type Entries, type Entry, LISTS_POSITIONS, LISTS_VALUES, type Request, type StatedRange } from "./request.js";

export const JSON_START: RegExp = /^\s*(```\w*\s*)?(\{\s*"|\[\s*[-\d["])/;
const FENCE = /^\s*```\w*|```\s*$/g;
const LIST_START = /^\s*\[|"(values|rows|positions)"\s*:\s*\[/;

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    // The position that the parser names is within a piece.
    throw fileFault(`it is not valid JSON: ${messageOf(cause).replace(/ (in JSON )?at position.*/, "")}`);
  }
}

/** Where the list closes, or else the last comma between two of its items; -1 if there is neither. */
function lastBreak(text: string): number {
  let comma = -1;
  for (let at = 0, depth = 0; at < text.length; at++) {
    const sign = text[at];
    if (sign === "[") depth++;
    else if (sign === "]" && depth-- === 0) return at;
    else if (sign === "," && depth === 0) comma = at;
  }
  return comma;
}

/** Read without the flags that it was written with, a sequence would give a false mismatch. */
function requireSameSequence(fields: Record<string, unknown>, request: Request): void {
  const isCut = fields.terms !== undefined && "positions" in fields && fields.heaps !== 1 && !fields.order;
  const flags = ["order", "value", "column", "pairs", ...(isCut ? ["terms" as const] : [])] as const;
  const tight = (setting: unknown): string => String(setting || "").replace(/\s/g, "");
  const flag = flags.find((name) => (name === "terms" ? !request.terms : tight(fields[name]) !== tight(request[name])));
  if (!flag) return;
  const written = fields[flag];
  throw fileFault(
    written
      ? `it was written with --${flag}${written === true ? "" : ` ${written}`}; add that`
      : `it was written without --${flag}`,
  );
}

/** The range in the fields beside the list, which must be of the kind that is wanted. */
function rangeIn(text: string, request: Request): StatedRange {
  const { heaps, misere = false, cold = false } = request;
  const fields = parse(text) as Record<string, unknown>;
  if (Array.isArray(fields)) return {};
  if ("misere" in fields) requireSameSequence(fields, request);
  if (!request.pairs && "positions" in fields !== cold) throw fileFault(cold ? LISTS_VALUES : LISTS_POSITIONS);
  if (request.column === undefined && (fields.heaps ?? heaps) !== heaps) {
    const hint = fields.along ? `; add --along ${fields.along}` : "";
    throw fileFault(`its positions have ${JSON.stringify(fields.heaps)} heaps, not ${heaps}${hint}`);
  }
  if ((fields.misere ?? misere) !== misere) {
    throw fileFault(misere ? "it is of normal play; drop --misere" : "it is of misere play; add --misere");
  }
  // Only a file that `table` or `cold` wrote says how the game was played.
  const [played, asked] = [fields, request].map((play) => describeVariant(variantOf(play)) || " with no pass or block");
  if ("misere" in fields && played !== asked) throw fileFault(`it is of play${played}, not${asked}`);
  const whole = (name: string, end: unknown): number | undefined => {
    if (end === undefined || (Number.isSafeInteger(end) && (end as number) >= 0)) return end as number | undefined;
    throw fileFault(`its field ${name} is ${quoted(String(end))}, not a whole number`);
  };
  const { from, to } = fields;
  const isList = Array.isArray(to) && to.length === heaps;
  return { from: whole("from", from), to: isList ? to.map((bound) => whole("to", bound) as number) : whole("to", to) };
}

export async function* readJson(bytes: Bytes, request: Request, range: StatedRange): Entries {
  /** The text up to the list's bracket. */
  let head: string | undefined;
  let unread = "";
  let isClosed = false;
  let firstHeap: number | undefined;
  let count = 0;
  for await (const piece of textPieces(bytes)) {
    unread += piece;
    if (unread.length > MOST_LINE_LENGTH) {
      throw fileFault(`an item or field is longer than the limit of ${describeBytes(MOST_LINE_LENGTH)}`);
    }
    if (head === undefined) {
      unread = unread.replace(FENCE, "");
      const list = LIST_START.exec(unread);
      if (!list) continue;
      head = unread.slice(0, list.index + list[0].length);
      unread = unread.slice(head.length);
      const { from } = rangeIn(list[1] ? `${head}]}` : "[]", request);
      if (list[1] === "values" && request.heaps === 1) firstHeap = from;
    }
    const end: number = isClosed ? -1 : lastBreak(unread);
    if (end < 0) continue;
    isClosed = unread[end] === "]";
    const items = parse(`[${unread.slice(0, end)}]`) as Entry[];
    unread = unread.slice(end + 1);
    const heap = firstHeap;
    yield heap === undefined ? items : items.map((value, index) => [heap + count + index, value as number]);
    count += items.length;
  }
  if (head === undefined) throw fileFault("it has no list named values, rows or positions");
  if (!isClosed) throw fileFault("it ends within its list");
  Object.assign(range, rangeIn(`${head}]${unread}`.replace(FENCE, ""), request));
  if (range.from && firstHeap === undefined && /"values"\s*:\s*\[$/.test(head)) {
    throw fileFault("its field from must come before its values");
  }
}
