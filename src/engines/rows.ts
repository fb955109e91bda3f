import { errorWithFacts, NimberError } from "../errors.js";
import { type Game, type Position, tableHeaps } from "../games/game.js";
import type { Job } from "../runtime/job.js";

const MOST_ROWS = 2 ** 53;
const MOST_TESTED_CELLS = 2 ** 30;
/** How often a walk of the box reads the clock. */
export const ROWS_PER_YIELD: number = 256;

/** Walks the rows of a table: the valid positions of the box, in ascending order. */
export class RowCursor {
  /** Changed in place. Past the last row, its first heap is above `to`. */
  readonly position: number[];

  /** Starts `skipped` rows after the first whose first heap is `from`. */
  constructor(
    private readonly game: Game,
    private readonly to: number,
    from: number = 0,
    skipped: number = 0,
  ) {
    this.position = new Array(tableHeaps(game)).fill(0);
    this.position[0] = from;
    if (game.valid && !game.valid(this.position)) this.advance();
    this.skip(skipped);
  }

  get isPastEnd(): boolean {
    return this.position[0] > this.to;
  }

  advance(): void {
    const { position, to, game } = this;
    do {
      let heap = position.length - 1;
      while (heap > 0 && position[heap] === to) position[heap--] = 0;
      position[heap]++;
    } while (game.valid && position[0] <= to && !game.valid(position));
  }

  skip(rows: number): void {
    const { position, to } = this;
    if (this.game.valid) {
      for (let row = 0; row < rows; row++) this.advance();
      return;
    }
    let carry = rows;
    for (let heap = position.length - 1; heap > 0; heap--) {
      const sum = position[heap] + carry;
      position[heap] = sum % (to + 1);
      carry = (sum - position[heap]) / (to + 1);
    }
    position[0] += carry;
  }
}

/** The rows of a table: the valid positions with every heap at most `to`, ascending. The array is reused. */
export function* positionsInBox(game: Game, to: number): Generator<Position> {
  for (const cursor = new RowCursor(game, to); !cursor.isPastEnd; cursor.advance()) yield cursor.position;
}

/** How many rows have a first heap in from..to. Only a game on one heap has a `from`. */
export async function rowCount(game: Game, job: Job, to: number, from: number = 0): Promise<number> {
  if (!game.valid) return (to - from + 1) ** tableHeaps(game);
  let rows = 0;
  // Validity is tested here, since a long run of invalid positions must yield to the event loop.
  const cursor = new RowCursor({ ...game, valid: undefined }, to, from);
  for (let cell = 0; !cursor.isPastEnd; cell++, cursor.advance()) {
    if (game.valid(cursor.position)) rows++;
    if (cell % ROWS_PER_YIELD === 0 && job.shouldYield) await job.yield();
  }
  return rows;
}

/** The row of a stream at which heap `from` comes. */
export async function firstRow(game: Game, job: Job, from: number): Promise<number> {
  return from === 0 ? 0 : rowCount(game, job, from - 1);
}

/** How many positions the box has, valid or not. */
export function boxSize(game: Game, to: number): number {
  return (to + 1) ** tableHeaps(game);
}

/** For a call that gives nothing until it has read every row. A stream may be longer, since its reader can stop. */
export function requireEnd(game: Game, to: number): void {
  if (boxSize(game, to) <= MOST_ROWS) return;
  const heaps = tableHeaps(game);
  const cause = `${game.name} with ${heaps} heaps up to ${to} has more than 2^53 positions, so this run could never end`;
  throw new NimberError("LIMIT", cause);
}

/** Where some positions are not valid, a row has no address: it is found by walking the box. */
export function requireWalkable(game: Game, to: number): void {
  if (!game.valid || boxSize(game, to) <= MOST_TESTED_CELLS) return;
  const fits = Math.floor((MOST_TESTED_CELLS + 0.5) ** (1 / tableHeaps(game))) - 1;
  const cause = `${game.name} rules some positions out, so a table tests each one in its box, of at most 2^30`;
  throw errorWithFacts("LIMIT", `${cause}; --to ${fits} is the most`, { kind: "range", fits });
}
