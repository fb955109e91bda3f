import type { PeriodicValues } from "../engines/periodic.js";
import { boxSize, ROWS_PER_YIELD, RowCursor } from "../engines/rows.js";
import type { Values, ValuesType } from "../engines/stream.js";
import { NimberError } from "../errors.js";
import {
  type BigPosition,
  type Game,
  type Option,
  type Outcome,
  outcomeOfValue,
  partsOf,
  tableHeaps,
} from "../games/game.js";
import { misereSplitFault, optionsOf } from "../games/guard.js";
import { admit } from "../runtime/admission.js";
import { oneHeapShapeOf } from "../solve/engines.js";
import { type Claim, claimOf, formulaOf, trustsFormula } from "../solve/formulas.js";
import { readPosition, safePosition, spellPosition, toBig } from "../solve/positions/components.js";
import { MOST_LISTED_OPTIONS } from "../solve/positions/table-solver.js";
import type { RangeRun } from "../solve/run.js";
import { withSource } from "../solve/source.js";
import { type HeapValues, heapMovesTo } from "../theory/heap-moves.js";
import { type Count, type GameInput, type RunOptions, readCount, startRangeRun } from "./options.js";
import { collect } from "./table.js";
import { DEFAULT_MOVE_LIMIT, keyOf } from "./value.js";

export interface PrepareOptions extends RunOptions {
  /** The table holds every position with no heap above this. */
  readonly to: Count;
}

type Small = number | readonly number[];
type Big = bigint | readonly bigint[];

/**
 * Answers at once, from its table; and past the table from a proved period or a formula, or else it throws LIMIT.
 * Numbers get numbers and bigints get bigints. In misere play a value is 0 for a cold position and 1 for any other.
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

const NOT_IN_TABLE = -1;

const isBig = (position: Small | Big): position is Big =>
  typeof (Array.isArray(position) ? position[0] : position) === "bigint";

/** A whole box, and for a game with `valid`, 1 for each valid cell. */
interface Box {
  readonly cells: Values;
  readonly isValid?: Uint8Array;
}

async function spreadOverBox({ game, job, to }: RangeRun, rows: Values): Promise<Box> {
  if (!game.valid) return { cells: rows };
  job.requireRoom(`the box of ${game.name}`, to, (last) => (rows.BYTES_PER_ELEMENT + 1) * boxSize(game, last));
  const cells = new (rows.constructor as ValuesType)(boxSize(game, to));
  const isValid = new Uint8Array(cells.length);
  const cursor = new RowCursor(game, to);
  for (let row = 0; row < rows.length; row++, cursor.advance()) {
    const cell = cursor.position.reduce((at, heap) => at * (to + 1) + heap);
    cells[cell] = rows[row];
    isValid[cell] = 1;
    if (row % ROWS_PER_YIELD === 0 && job.shouldYield) await job.yield();
  }
  return { cells, isValid };
}

class PreparedSolver {
  private readonly run: RangeRun;
  private readonly game: Game;
  private readonly heaps: number;
  private readonly side: number;
  private readonly cells: Values;
  private readonly isValid: Uint8Array | undefined;
  private readonly periodic: PeriodicValues | undefined;
  /** A lone heap below this is its own index. */
  private readonly direct: number;

  constructor(run: RangeRun, { cells, isValid }: Box, periodic: PeriodicValues | undefined) {
    this.run = run;
    this.game = run.game;
    this.heaps = tableHeaps(run.game);
    this.side = run.to + 1;
    this.cells = cells;
    this.isValid = isValid;
    this.periodic = periodic;
    this.direct = this.heaps === 1 && !run.game.valid && !run.game.start ? cells.length : 0;
  }

  value(position: Small | Big): number | bigint {
    if (typeof position === "number") {
      if (position >>> 0 === position && position < this.direct) return this.cells[position];
    } else if (Array.isArray(position)) {
      const value = this.lookUp(position);
      if (value !== NOT_IN_TABLE) return value;
    }
    const value = this.exactValue(readPosition(this.game, position));
    if (isBig(position)) return value;
    if (value <= Number.MAX_SAFE_INTEGER) return Number(value);
    throw new NimberError("LIMIT", `the value at ${position} passes 2^53; give the heaps as bigints`);
  }

  outcome(position: Small | Big): Outcome {
    const value = Array.isArray(position) ? this.lookUp(position) : NOT_IN_TABLE;
    return value === NOT_IN_TABLE ? this.claim(readPosition(this.game, position)).outcome : outcomeOfValue(value);
  }

  winningMoves(input: Small | Big, limit: number = DEFAULT_MOVE_LIMIT): (number | bigint)[][][] {
    const most = readCount(limit, "limit", 1);
    const position = readPosition(this.game, input);
    const found = new Map<string, readonly BigPosition[]>();
    for (const option of this.claim(position).outcome === "P" ? [] : this.coldOptions(position)) {
      if (option && found.set(keyOf(option), partsOf(option)).size === most) break;
    }
    const restore = (part: BigPosition): (number | bigint)[] => [
      ...(isBig(input) ? part : safePosition(this.game, part)),
    ];
    return [...found.values()].map((parts) => parts.map(restore));
  }

  private lookUp(position: readonly number[]): number {
    if (position.length !== this.heaps) return NOT_IN_TABLE;
    let cell = 0;
    for (let index = 0; index < position.length; index++) {
      const heap = position[index];
      if (!Number.isInteger(heap) || heap < 0 || heap >= this.side) return NOT_IN_TABLE;
      cell = cell * this.side + heap;
    }
    return this.isValid?.[cell] === 0 ? NOT_IN_TABLE : this.cells[cell];
  }

  private claim(position: BigPosition): Claim {
    const listed = this.lookUp(position.map(Number));
    const value = listed === NOT_IN_TABLE ? this.periodic?.atBig(position[0]) : BigInt(listed);
    if (value !== undefined) return { value, outcome: outcomeOfValue(value) };
    const claim = trustsFormula(this.run) && claimOf(this.game, this.run.misere, position);
    if (claim) return claim;
    throw this.outOfReach(position, "no period or formula reaches it");
  }

  private exactValue(position: BigPosition): bigint {
    const { value, outcome } = this.claim(position);
    if (value !== null) return value;
    if (this.run.misere) return BigInt(outcome === "N");
    throw this.outOfReach(position, "only its outcome is known");
  }

  private outOfReach(position: BigPosition, cause: string): NimberError {
    const where = `${this.game.name} at ${spellPosition(position)} is outside the table to ${this.side - 1}`;
    return new NimberError("LIMIT", `${where}, and ${cause}`);
  }

  private *coldOptions(position: BigPosition): Generator<Option<BigPosition> | null> {
    const { game, run, periodic, cells } = this;
    const shape = oneHeapShapeOf(game);
    if (shape && (periodic || position[0] < cells.length)) {
      const values: HeapValues = { at: (heap) => periodic?.atBig(heap) ?? BigInt(cells[Number(heap)]), periodic };
      return yield* heapMovesTo(shape, values, position[0], 0n);
    }
    const formula = trustsFormula(run) ? formulaOf(game, run.misere) : undefined;
    const listed =
      formula?.winningMoves?.(position) ?? (formula && !run.misere ? game.formula?.movesTo?.(position, 0n) : undefined);
    if (listed) return yield* listed;
    let count = 0;
    for (const option of optionsOf(game, safePosition(game, position))) {
      if (++count > MOST_LISTED_OPTIONS) throw this.outOfReach(position, "it has too many options to list");
      if (this.isCold(option)) yield toBig(option);
    }
  }

  private isCold(option: Option): boolean {
    const parts = partsOf(option);
    if (parts.length === 1) return this.outcome(parts[0]) === "P";
    if (!this.run.misere) return parts.reduce((sum, part) => sum ^ this.exactValue(part.map(BigInt)), 0n) === 0n;
    if (parts.length > 1) throw misereSplitFault(this.game);
    return false;
  }
}

/** Computes a table once, for a program that then asks about many positions and cannot wait. */
export async function prepare(game: GameInput, options: PrepareOptions): Promise<Solver> {
  const run = startRangeRun(game, { ...options, from: 0 });
  return admit(run.job, () =>
    withSource(run, {}, async (source) => {
      const box = await spreadOverBox(run, await collect(run, source));
      return new PreparedSolver(run, box, source.periodic) as Solver;
    }),
  );
}
