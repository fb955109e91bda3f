// The positions to which bare values belong. Those that the game rules out are skipped.
import { type Bounds, RowCursor, requireWalkable, rowCount } from "../../engines/rows.js";
import { NimberError } from "../../errors.js";
import { type Game, type Position, tableHeaps } from "../../games/game.js";
import { isValid } from "../../games/guard.js";
import { type Order, orderLine } from "../line/orders.js";
import { MAX_HEAP, type RangeRun } from "../run.js";

type Positions = Generator<Position, never>;

function* ordered(game: Game, order: Exclude<Order, "rows">): Positions {
  const { positionAt } = orderLine(game, order);
  for (let n = 0; ; n++) {
    const position = positionAt(n);
    if (position.includes(0)) requireWalkable(game, Math.max(...position));
    if (isValid(game, position)) yield position;
  }
}

function* rows(cursor: RowCursor): Positions {
  for (; ; cursor.advance()) yield cursor.position;
}

/** The least `to` whose table has `count` rows or more. The box doubles at each step, and then is bisected. */
async function leastBox({ game, job, from }: RangeRun, count: number): Promise<number> {
  async function holdsAll(to: number): Promise<boolean> {
    requireWalkable(game, to);
    return (await rowCount(game, job, to, from)) >= count;
  }
  const root = 1 / tableHeaps(game);
  let tooSmall = from + Math.round(count ** root) - 2;
  let enough = tooSmall + 1;
  while (!(await holdsAll(enough))) [tooSmall, enough] = [enough, Math.ceil((enough + 1) * 2 ** root)];
  while (enough - tooSmall > 1) {
    const middle = Math.floor((tooSmall + enough) / 2);
    if (await holdsAll(middle)) enough = middle;
    else tooSmall = middle;
  }
  return enough;
}

/** Undefined where the positions depend on how many values there are, or might run out. */
export function endlessPositions({ game, from }: RangeRun, order: Order): Positions | undefined {
  if (order !== "rows") return ordered(game, order);
  return tableHeaps(game) === 1 && !game.valid ? rows(new RowCursor(game, MAX_HEAP, from)) : undefined;
}

/**
 * In the order of a table's rows, `count` values must fill a box, since its size says where a line of it ends: the one
 * that the list states, or else the run's, or else a cube.
 */
export async function positionsOfBox(run: RangeRun, count: number, stated: Bounds | undefined): Promise<Positions> {
  const { game, job, from } = run;
  async function fills(bounds: Bounds): Promise<boolean> {
    requireWalkable(game, bounds);
    return (await rowCount(game, job, bounds, from)) === count;
  }
  for (const known of tableHeaps(game) > 1 ? [stated, run.corner] : []) {
    if (known !== undefined && (await fills(known))) return rows(new RowCursor(game, known));
  }
  const to = await leastBox(run, count);
  if (await fills(to)) return rows(new RowCursor(game, to, from));
  const orders =
    tableHeaps(game) === 2
      ? "; if they are read by antidiagonals, add --order antidiagonals; if as a triangle, --order triangle"
      : "";
  const hint = tableHeaps(game) > 1 ? `${orders}; if its sides differ, give each in --to` : "";
  throw new NimberError("BAD_FILE", `${count} values without their positions fill no box of ${game.name}${hint}`);
}
