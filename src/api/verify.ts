import { badOption } from "../errors.js";
import { tableHeaps } from "../games/game.js";
import { admit } from "../runtime/admission.js";
import { MAX_HEAP, type RangeRun, type Run } from "../solve/run.js";
import { verifyCold } from "../solve/verify/cold.js";
import { type ExpectedRows, firstEntries } from "../solve/verify/expected.js";
import { verifyAgainstGame } from "../solve/verify/games.js";
import { verifyListing } from "../solve/verify/listing.js";
import type { Verdict } from "../solve/verify/result.js";
import { verifyRows } from "../solve/verify/rows.js";
import { verifyItself } from "../solve/verify/tables.js";
import { readListRequest, readValue } from "./listing.js";
import {
  type Bound,
  type ColdOptions,
  type GameInput,
  readChoice,
  readCount,
  resolveGame,
  splitBounds,
  startRun,
  withRange,
} from "./options.js";
import { readLine, readOrder, readTerms, withSequence } from "./sequence.js";

/**
 * `to` or `terms` is needed unless `against` is a list, which otherwise is compared whole. `order` places its bare
 * values. `value`, `pairs` and `column` say that it is what `cold` lists with them.
 */
export interface VerifyOptions extends ColdOptions<Bound> {
  /**
   * Another game; rows of a position's heaps and its value; or bare values, from heap `from` on. Without it, the game is
   * checked against itself.
   */
  readonly against?: GameInput | ExpectedRows;
  /** With "cold", a list has the cold positions, and all others of the range must be hot; a game need only share those. */
  readonly as?: "values" | "cold";
  /** Heap n is compared with heap n + shift of `against`. It may be negative, and a list with one for each heap. */
  readonly shift?: Bound;
}

const LIST_OPTIONS = ["order", "value", "pairs", "column"] as const;
/** Leaves room to add it to a heap. */
const MAX_SHIFT = 2 ** 52;

const isRows = (against: VerifyOptions["against"]): against is ExpectedRows =>
  typeof against === "object" && against !== null && (Symbol.iterator in against || Symbol.asyncIterator in against);

/** One for each of `heaps`, or undefined if it moves nothing. */
function readShift(given: Bound | undefined, heaps: number): number[] | undefined {
  const shift = Array.from(splitBounds(given ?? 0), (part) => {
    const isNegative = /^\s*-\d+$/.test(String(part));
    const size = readCount(isNegative ? String(part).replace("-", "") : part, "--shift", 0, MAX_SHIFT);
    return isNegative ? 0 - size : size;
  });
  if (shift.length !== 1 && shift.length !== heaps) {
    throw badOption(
      `--shift has ${shift.length} numbers; give one${heaps > 1 ? `, or one for each of ${heaps} heaps` : ""}`,
    );
  }
  if (shift.every((part) => part === 0)) return undefined;
  return shift.length === heaps ? shift : new Array(heaps).fill(shift[0]);
}

/** The list is what `cold` gives as a sequence, so it is compared term by term. */
function againstListing(started: Run, list: ExpectedRows, options: VerifyOptions): Promise<Verdict> {
  const isWhole = (options.to ?? options.terms) === undefined;
  const request = readListRequest(started, isWhole ? { ...options, terms: 1 } : options);
  if (options.shift !== undefined && !request.pairs) throw badOption("--shift does not go with a list of positions");
  const [shift = 0] = readShift(options.shift, 1) ?? [];
  return admit(started.job, () => verifyListing(request, list, { isWhole, shift }));
}

async function againstList(
  started: Run,
  list: ExpectedRows,
  options: VerifyOptions,
  isCold: boolean,
): Promise<Verdict> {
  const [order, terms] = [readOrder(started, options), readTerms(options)];
  const value = readValue(started, options.value);
  const listsPositions = isCold || options.value !== undefined;
  if (options.pairs || options.column !== undefined || (listsPositions && (order !== "rows" || terms !== undefined))) {
    return againstListing(started, list, options);
  }
  const lined = readLine(started, options);
  const heaps = tableHeaps(lined.game);
  const shift = readShift(options.shift, heaps);
  const run =
    terms !== undefined && heaps === 1
      ? await withSequence(started, options)
      : withRange(lined, { ...options, to: options.to ?? MAX_HEAP });
  if (listsPositions) {
    if (shift) throw badOption("--shift does not go with a list of positions");
    return admit(run.job, () => verifyCold(run, list, value));
  }
  if (terms !== undefined && heaps > 1 && order === "rows")
    throw badOption("--terms needs one sequence; give --along or --order");
  const rows = terms !== undefined && heaps > 1 ? firstEntries(list, terms) : list;
  return admit(run.job, () => verifyRows(run, rows, order, shift));
}

/** Compares a game's rules, kernel and formula; or its table with another game's, or with a list of values. */
export async function verify(game: GameInput, options: VerifyOptions): Promise<Verdict> {
  const [started, given] = [startRun(game, options), { ...options }];
  const { against } = given;
  const isCold = readChoice(given.as ?? "values", "--as", ["values", "cold"]) === "cold";
  if (isRows(against)) return againstList(started, against, given, isCold);

  const asked = {
    ...given,
    order: readOrder(started, given) === "rows" ? undefined : given.order,
    pairs: given.pairs || undefined,
  };
  const stranger = LIST_OPTIONS.find((name) => asked[name] !== undefined);
  if (stranger) throw badOption(`--${stranger} needs a file or a list in --against`);
  const run: RangeRun = await withSequence(started, given);
  const shift = readShift(given.shift, tableHeaps(run.game));
  if (against === undefined) {
    if (isCold || shift) throw badOption(`${isCold ? "--as" : "--shift"} needs a game, a file or a list in --against`);
    return admit(run.job, () => verifyItself(run));
  }
  const other = { ...started, game: resolveGame(against) };
  // A game on one heap is a sequence already.
  const expected = tableHeaps(other.game) === 1 ? other : readLine(other, given);
  return admit(run.job, () => verifyAgainstGame(run, expected, shift, isCold));
}
