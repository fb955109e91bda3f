import type { Values } from "../engines/stream.js";
import { NimberError } from "../errors.js";
import { type BigPosition, type Game, type Outcome, outcomeOfValue, partsOf, tableHeaps } from "../games/game.js";
import { admit } from "../runtime/admission.js";
import { NOT_IN_TABLE, optionKey, safePosition } from "../solve/positions.js";
import type { PreparedTable } from "../solve/prepared.js";
import { type Bound, type GameInput, type RunOptions, readCount, startRangeRun } from "./options.js";
import { readPosition } from "./positions.js";
import { DEFAULT_MOVE_LIMIT } from "./value.js";

export interface PrepareOptions extends RunOptions {
  /** The table holds every position with no heap above this, or above its own bound in a list. */
  readonly to: Bound;
}

type Small = number | readonly number[];
type Big = bigint | readonly bigint[];

/**
 * Answers at once, from its table; and past the table from a proved period or a formula, or else it throws LIMIT.
 * Numbers get numbers and bigints get bigints. In misere play or with a block, a value is 0 for a cold position and 1 for any other.
 */
export interface Solver {
  /** Allocates nothing for a position inside the table. */
  value(position: Small): number;
  value(position: Big): bigint;
  outcome(position: Small | Big): Outcome;
  /** Each move is the list of positions that it leaves. */
  winningMoves(position: Small, limit?: number): number[][][];
  winningMoves(position: Big, limit?: number): bigint[][][];
}

const isBig = (position: Small | Big): position is Big =>
  typeof (Array.isArray(position) ? position[0] : position) === "bigint";

class PreparedSolver {
  private readonly cells: Values;
  /** A lone heap below this is its own index. */
  private readonly direct: number;

  constructor(
    private readonly game: Game,
    private readonly table: PreparedTable,
  ) {
    this.cells = table.cells;
    this.direct = tableHeaps(game) === 1 && !game.valid && !game.start ? table.cells.length : 0;
  }

  value(position: Small | Big): number | bigint {
    if (typeof position === "number") {
      if (position >>> 0 === position && position < this.direct) return this.cells[position];
    } else if (Array.isArray(position)) {
      const value = this.table.lookUp(position);
      if (value !== NOT_IN_TABLE) return value;
    }
    const value = this.table.exactValue(readPosition(this.game, position));
    if (isBig(position)) return value;
    if (value <= Number.MAX_SAFE_INTEGER) return Number(value);
    throw new NimberError("LIMIT", `the value at ${position} passes 2^53; give the heaps as bigints`);
  }

  outcome(position: Small | Big): Outcome {
    const value = Array.isArray(position) ? this.table.lookUp(position) : NOT_IN_TABLE;
    return value === NOT_IN_TABLE ? this.table.claim(readPosition(this.game, position)).outcome : outcomeOfValue(value);
  }

  winningMoves(input: Small | Big, limit: number = DEFAULT_MOVE_LIMIT): (number | bigint)[][][] {
    const most = readCount(limit, "limit", 1);
    const position = readPosition(this.game, input);
    const found = new Map<string, readonly BigPosition[]>();
    for (const option of this.table.claim(position).outcome === "P" ? [] : this.table.coldOptions(position)) {
      if (option && found.set(optionKey(option), partsOf(option)).size === most) break;
    }
    const restore = (part: BigPosition): (number | bigint)[] => [
      ...(isBig(input) ? part : safePosition(this.game, part)),
    ];
    return [...found.values()].map((parts) => parts.map(restore));
  }
}

/** Computes a table once, for a program that then asks about many positions and cannot wait. */
export async function prepare(game: GameInput, options: PrepareOptions): Promise<Solver> {
  const run = startRangeRun(game, { ...options, from: 0 });
  if (run.pass)
    throw new NimberError(
      "UNSUPPORTED",
      "a prepared solver has no way to say whether the pass is used; call `table` or `winningMoves` with it",
    );
  const { PreparedTable } = await import("../solve/prepared.js");
  return new PreparedSolver(run.game, await admit(run.job, () => PreparedTable.compute(run))) as Solver;
}
