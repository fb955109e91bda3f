// A table kept in memory, and what answers past it, for a caller that cannot wait for a promise.

import { addsUp, hasValues, isPlainMisere, splitFault } from "../engines/play.js";
import { boundsOf, boxSize, cellOf, clipped, cornerOf, ROWS_PER_YIELD, RowCursor } from "../engines/rows.js";
import type { Values, ValuesType } from "../engines/stream.js";
import { NimberError } from "../errors.js";
import { type BigPosition, type Option, outcomeOfValue, partsOf, tableHeaps } from "../games/game.js";
import { optionsOf } from "../games/guard.js";
import { factsOf } from "../games/shapes/kinds.js";
import type { PeriodicValues } from "../theory/periodic-values.js";
import { collect } from "./collect.js";
import { plan } from "./planner.js";
import { MOST_LISTED_OPTIONS, NOT_IN_TABLE, safePosition, spellPosition, toBig } from "./positions.js";
import { withSource } from "./rows.js";
import type { RangeRun } from "./run.js";
import type { Claim, Oracle } from "./strategy.js";

/** A whole box, and for a game with `valid`, 1 for each valid cell. */
interface Box {
  readonly cells: Values;
  readonly isValid?: Uint8Array;
}

async function spreadOverBox(run: RangeRun, rows: Values): Promise<Box> {
  const { game, job, to } = run;
  const corner = cornerOf(game, boundsOf(run));
  if (!game.valid) return { cells: rows };
  job.requireRoom(
    `the box of ${game.name}`,
    to,
    (last) => (rows.BYTES_PER_ELEMENT + 1) * boxSize(game, clipped(corner, last)),
  );
  const cells = new (rows.constructor as ValuesType)(boxSize(game, corner));
  const isValid = new Uint8Array(cells.length);
  const cursor = new RowCursor(game, corner);
  for (let row = 0; row < rows.length; row++, cursor.advance()) {
    const cell = cellOf(cursor.position, corner);
    cells[cell] = rows[row];
    isValid[cell] = 1;
    if (row % ROWS_PER_YIELD === 0 && job.shouldYield) await job.yield();
  }
  return { cells, isValid };
}

export class PreparedTable {
  readonly cells: Values;
  private readonly isValid: Uint8Array | undefined;
  private readonly heaps: number;
  private readonly sides: readonly number[];
  /** The table with its period, and then what the planner has for the positions outside. */
  private readonly oracles: readonly Oracle[];

  private constructor(
    private readonly run: RangeRun,
    { cells, isValid }: Box,
    periodic: PeriodicValues | undefined,
    outside: readonly Oracle[],
  ) {
    this.cells = cells;
    this.isValid = isValid;
    this.heaps = tableHeaps(run.game);
    this.sides = cornerOf(run.game, boundsOf(run)).map((bound) => bound + 1);
    this.oracles = [this.asOracle(periodic), ...outside];
  }

  static compute(run: RangeRun): Promise<PreparedTable> {
    return withSource(run, {}, async (source) => {
      const box = await spreadOverBox(run, await collect(run, source));
      const oracles = await Promise.all(plan("oracle", run).map(({ open }) => open()));
      return new PreparedTable(
        run,
        box,
        source.periodic,
        oracles.filter((oracle) => oracle !== undefined),
      );
    });
  }

  /** A value, or NOT_IN_TABLE. It allocates nothing. */
  lookUp(position: readonly number[]): number {
    if (position.length !== this.heaps) return NOT_IN_TABLE;
    let cell = 0;
    for (let index = 0; index < position.length; index++) {
      const heap = position[index];
      if (!Number.isInteger(heap) || heap < 0 || heap >= this.sides[index]) return NOT_IN_TABLE;
      cell = cell * this.sides[index] + heap;
    }
    return this.isValid?.[cell] === 0 ? NOT_IN_TABLE : this.cells[cell];
  }

  claim(position: BigPosition): Claim {
    for (const oracle of this.oracles) {
      const claim = oracle.claim(position);
      if (claim) return claim;
    }
    throw this.outOfReach(position, "no period or formula reaches it");
  }

  exactValue(position: BigPosition): bigint {
    const { value, outcome } = this.claim(position);
    if (value !== null) return value;
    if (!hasValues(this.run)) return BigInt(outcome === "N");
    throw this.outOfReach(position, "only its outcome is known");
  }

  /** A null among them is no option. */
  *coldOptions(position: BigPosition): Generator<Option<BigPosition> | null> {
    for (const oracle of this.oracles) {
      const listed = oracle.coldOptions(position);
      if (listed) return yield* listed;
    }
    const { game } = this.run;
    let count = 0;
    for (const option of optionsOf(game, safePosition(game, position))) {
      if (++count > MOST_LISTED_OPTIONS) throw this.outOfReach(position, "it has too many options to list");
      if (this.isCold(option)) yield toBig(option);
    }
  }

  private asOracle(periodic: PeriodicValues | undefined): Oracle {
    const facts = factsOf(this.run.game);
    // It adds the values of the parts that a move leaves.
    const movesTo = addsUp(this.run) || !facts.splits ? facts.movesTo : undefined;
    const at = (heap: bigint): bigint => periodic?.atBig(heap) ?? BigInt(this.cells[Number(heap)]);
    const reachesAnyHeap = periodic && !(facts.splits && periodic.saltus);
    return {
      claim: (position) => {
        const listed = this.lookUp(position.map(Number));
        const value = listed === NOT_IN_TABLE ? periodic?.atBig(position[0]) : BigInt(listed);
        return value === undefined ? undefined : { value, outcome: outcomeOfValue(value) };
      },
      coldOptions: ([heap]) =>
        reachesAnyHeap || heap < this.cells.length ? movesTo?.({ at, periodic }, heap, 0n) : undefined,
    };
  }

  private outOfReach(position: BigPosition, cause: string): NimberError {
    const where = `${this.run.game.name} at ${spellPosition(position)} is outside the table to ${boundsOf(this.run)}`;
    return new NimberError("LIMIT", `${where}, and ${cause}`);
  }

  private isCold(option: Option): boolean {
    const parts = partsOf(option);
    if (parts.length === 1) {
      const listed = this.lookUp(parts[0]);
      return listed === NOT_IN_TABLE ? this.claim(parts[0].map(BigInt)).outcome === "P" : listed === 0;
    }
    if (addsUp(this.run)) return parts.reduce((sum, part) => sum ^ this.exactValue(part.map(BigInt)), 0n) === 0n;
    if (parts.length > 1 && isPlainMisere(this.run)) {
      const cause = `a move in ${this.run.game.name} leaves a sum that no misere quotient at hand decides`;
      throw new NimberError("LIMIT", `${cause}; the call \`winningMoves\` searches it`);
    }
    if (parts.length > 1) throw splitFault(this.run.game, this.run);
    return !this.run.misere;
  }
}
