// Reads the options with which `cold` lists more than the cold positions of a box.
import { hasValues } from "../engines/play.js";
import { badOption } from "../errors.js";
import { tableHeaps } from "../games/game.js";
import { parseColumn } from "../solve/listing/column.js";
import type { ListRequest } from "../solve/listing/index.js";
import type { Run } from "../solve/run.js";
import { type Bound, type ColdOptions, type Count, readCount, withRange } from "./options.js";
import { readLastRow, readLine, readOrder, readTerms } from "./sequence.js";

const MAX_VALUE = 2 ** 32 - 1;

export function readValue(run: Run, given: Count | undefined, most: number = MAX_VALUE): number {
  const value = readCount(given ?? 0, "--value", 0, most);
  if (value === 0 || hasValues(run)) return value;
  throw badOption(`${run.misere ? "--misere" : "--block"} gives outcomes only, so there is no --value ${value}`);
}

export function readListRequest(started: Run, options: ColdOptions<Bound>): ListRequest {
  const order = readOrder(started, options);
  const terms = readTerms(options);
  const value = readValue(started, options.value);
  const column = options.column === undefined ? undefined : parseColumn(options.column);
  const pairs = Boolean(options.pairs) || column !== undefined;
  const run = readLine(started, options);
  const heaps = tableHeaps(run.game);
  const flag = options.pairs ? "--pairs" : "--column";
  if (pairs && (run.line || order !== "rows"))
    throw badOption(`${flag} does not go with ${run.line ? "--along" : "--order"}`);
  if (pairs && heaps !== 2) throw badOption(`${flag} is for games on two heaps, and ${run.game.name} has ${heaps}`);
  if (terms !== undefined && heaps > 2) {
    throw badOption(`--terms needs one or two heaps, and ${run.game.name} has ${heaps}; give --along or --to`);
  }
  const from = readCount(options.from ?? 0, "--from");
  const to = terms !== undefined ? from : order === "rows" ? options.to : readLastRow(options.to, order);
  const range = withRange(run, { to, from: pairs ? 0 : from });
  return { run: range, value, pairs, order, terms, column, first: pairs ? from : 0 };
}

/** The fields by which a result repeats the request. */
export function requestFields({ value, pairs, order, terms, column }: ListRequest): object {
  return {
    ...(value > 0 && { value }),
    ...(pairs && { pairs }),
    ...(column && { column: column.text }),
    ...(order !== "rows" && { order }),
    ...(terms !== undefined && { terms }),
  };
}
