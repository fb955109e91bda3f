// Reads the options that make one sequence of a table: `along`, `order` and `terms`. It is loaded only if one is given.
import { badOption, NimberError } from "../errors.js";
import { tableHeaps } from "../games/game.js";
import { alongLine, parseLine } from "../solve/line/index.js";
import { ORDERS, type Order, orderLine, placesBefore } from "../solve/line/orders.js";
import { MAX_HEAP, type RangeRun, type Run } from "../solve/run.js";
import { type Bound, readChoice, readCount, type SequenceOptions, splitBounds, withRange } from "./options.js";

/** The places of an order stay below 2^53 up to this row. */
const MOST_ROWS = 10 ** 8;
/** A game that rules out this many places in a row is taken to have no more. */
const LONGEST_GAP = 2 ** 24;

export function readOrder({ game }: Run, { order, along }: SequenceOptions<Bound>): Order {
  const chosen = readChoice(order ?? "rows", "--order", ORDERS);
  if (chosen === "rows") return chosen;
  if (along !== undefined) throw badOption(`--along and --order ${chosen} each give a sequence; choose one`);
  if (tableHeaps(game) !== 2) throw badOption(`--order ${chosen} is for the values of a game on two heaps`);
  return chosen;
}

export function readTerms({ to, terms }: SequenceOptions<Bound>): number | undefined {
  if (terms === undefined) return undefined;
  if (to !== undefined) throw badOption("--terms replaces --to; give one of them");
  return readCount(terms, "--terms", 1);
}

/** The last antidiagonal, or the last row of the triangle. */
export function readLastRow(to: Bound | undefined, order: Order): number {
  if (splitBounds(to as Bound).length !== 1) throw badOption(`--order ${order} takes one number in --to`);
  return readCount(splitBounds(to as Bound)[0], "--to", 0, MOST_ROWS);
}

export function readLine(run: Run, { along, to }: SequenceOptions<Bound>): Run {
  if (along === undefined) return run;
  if (splitBounds(to as Bound).length > 1) throw badOption("with --along, --to is one number, since it bounds n");
  return alongLine(run, parseLine(run.game, along));
}

/** The heap at which a one-heap table has that many rows. */
async function heapOfTerm({ game, job }: Run, from: number, terms: number): Promise<number> {
  if (terms - 1 > MAX_HEAP - from) throw new NimberError("LIMIT", `--terms ${terms} from ${from} on passes 2^53`);
  if (!game.valid) return from + terms - 1;
  let [found, last] = [0, from - 1];
  for (let heap = from; found < terms; heap++) {
    if (game.valid([heap])) [found, last] = [found + 1, heap];
    if (heap - last > LONGEST_GAP) {
      throw new NimberError("LIMIT", `${game.name} has only ${found} of ${terms} terms up to ${heap}`);
    }
    if (heap % 256 === 0 && job.shouldYield) await job.yield();
  }
  return last;
}

export async function withSequence(started: Run, options: SequenceOptions<Bound>): Promise<RangeRun> {
  const order = readOrder(started, options);
  const terms = readTerms(options);
  const from = readCount(options.from ?? 0, "--from");
  if (order !== "rows" && from > 0) throw badOption(`--order ${order} starts at (0,0), and takes no --from`);
  const run = order === "rows" ? readLine(started, options) : alongLine(started, orderLine(started.game, order));
  if (terms === undefined) {
    if (order === "rows") return withRange(run, options);
    return { ...run, from, to: placesBefore(readLastRow(options.to, order) + 1) - 1 };
  }
  const heaps = tableHeaps(run.game);
  if (heaps > 1) {
    const ways = heaps === 2 ? "--along, or for a table --order antidiagonals or triangle" : "--along";
    throw badOption(`--terms needs one sequence, and ${run.game.name} has ${heaps} heaps; give ${ways}`);
  }
  return { ...run, from, to: await heapOfTerm(run, from, terms) };
}
