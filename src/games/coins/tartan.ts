// The tartan product of two coin-turning games: a move of one picks the rows, a move of the other picks the columns, and
// the coins where they cross are turned.
import { NimberError } from "../../errors.js";
import { nimInverse, nimProduct } from "../../numbers/nim-product.js";
import type { Declaration } from "../declare.js";
import type { Family } from "../family.js";
import type { BigPosition, Option } from "../game.js";
import { ruleOf } from "../rule-text.js";
import { asOption, moveText, WINNING_WAYS } from "./one-row.js";
import { requireShortMove, TURNINGS, type Turning, valueAt } from "./turnings.js";

/** How many coins' values are looked up in a search for moves. It cannot yield to the event loop, so it must be short. */
const MOST_TRIED_COINS = 2 ** 20;

/** Every crossing but the last, which is the head that goes to tails. */
const crossings = <Place>(rows: readonly Place[], columns: readonly Place[]): Place[][] =>
  rows.flatMap((row) => columns.map((column) => [row, column])).slice(0, -1);

function ruleOfProduct(first: Turning, second: Turning): string | undefined {
  const [rows, columns] = [first.patterns?.("x", "a", "b"), second.patterns?.("y", "c", "d")];
  if (!rows || !columns) return undefined;
  const moves = rows.flatMap((row) =>
    columns.map((column) =>
      moveText(
        crossings([...row.others, "x"], [...column.others, "y"]).map(String),
        `${row.condition} and ${column.condition}`,
      ),
    ),
  );
  return ruleOf(["x", "y"], moves);
}

/**
 * A move changes the value by the product of what its rows and its columns would change in their own games. So each choice
 * of rows says, by a division, what the columns must change.
 */
function* movesChanging(
  first: Turning,
  second: Turning,
  [x, y]: BigPosition,
  change: bigint,
): Generator<Option<BigPosition>> {
  let tried = 0;
  function* valued(turning: Turning, last: bigint): Generator<[others: bigint[], worth: bigint]> {
    for (const places of turning.others(Number(last))) {
      tried += places.length + 1;
      if (tried > MOST_TRIED_COINS) throw new NimberError("LIMIT", "the head has too many moves to try them all");
      const others = places.map(BigInt);
      yield [others, others.reduce((worth, place) => worth ^ valueAt(turning, place), 0n)];
    }
  }
  let listed: Map<bigint, bigint[][]> | undefined;
  function columnsWorth(target: bigint): Iterable<bigint[]> {
    if (second.othersWorth) return second.othersWorth(y, target);
    if (!listed) {
      listed = new Map();
      for (const [others, worth] of valued(second, y)) {
        if (!listed.get(worth)?.push(others)) listed.set(worth, [others]);
      }
    }
    return listed.get(target) ?? [];
  }
  const [valueOfX, valueOfY] = [first.value(x), second.value(y)];
  for (const [rows, worth] of valued(first, x)) {
    for (const columns of columnsWorth(valueOfY ^ nimProduct(change, nimInverse(valueOfX ^ worth)))) {
      requireShortMove((rows.length + 1) * (columns.length + 1));
      yield asOption(crossings([...rows, x], [...columns, y]));
    }
  }
}

function productOf(first: Turning, second: Turning): Declaration {
  const value = ([x, y]: BigPosition): bigint => nimProduct(valueAt(first, x), valueAt(second, y));
  return {
    name: `tartan:${first.name},${second.name}`,
    heaps: 2,
    rule: () => ruleOfProduct(first, second),
    *moves([x, y]) {
      for (const rows of x > 0 && y > 0 ? first.others(x) : []) {
        for (const columns of second.others(y)) yield asOption(crossings([...rows, x], [...columns, y]));
      }
    },
    formula: {
      status: "proved",
      value,
      movesTo(head, target) {
        const change = value(head) ^ target;
        if (change === 0n || head.includes(0n)) return [];
        const isListed = (place: bigint, at: number): boolean =>
          place <= Number.MAX_SAFE_INTEGER || (at === 1 && !!second.othersWorth);
        return head.every(isListed) ? movesChanging(first, second, head, change) : undefined;
      },
    },
    coins: { firstPlaces: [first.firstPlace, second.firstPlace] },
  };
}

export const tartan: Family = {
  name: "tartan",
  usage: "GAME,GAME",
  rules:
    "Coins lie in a grid. Pick rows as a move of the first coin-turning game would pick coins, and columns by the second. Turn the coins where they cross; the last must go from heads to tails. Position x,y is a lone head in row x and column y, and a grid is typed by its rows, as in HTT/THT.",
  theorem: "G(x,y) is the nim-product of the values of x in the first game and y in the second.",
  citation: WINNING_WAYS,
  examples: ["tartan:turning-turtles,mock-turtles", "tartan:ruler,grunt"],
  build(args) {
    const [first, second, ...more] = args.list().map((name) => TURNINGS.find((turning) => turning.name === name));
    if (first && second && more.length === 0) return productOf(first, second);
    throw args.fault(`name two of ${TURNINGS.map(({ name }) => name).join(", ")}, as in tartan:ruler,turnips`);
  },
};
