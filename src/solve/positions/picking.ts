import { boxSize, ROWS_PER_YIELD, RowCursor, requireWalkable } from "../../engines/rows.js";
import { NimberError } from "../../errors.js";
import type { Position } from "../../games/game.js";
import type { Run } from "../run.js";
import { type Source, withSource } from "../source.js";

/** The values of some rows, reading no further than the last of them. */
export async function pickRows(source: Source, rows: Iterable<number>): Promise<Map<number, number>> {
  const wanted = Float64Array.from(new Set(rows)).sort();
  const picked = new Map<number, number>();
  for (let next = 0; next < wanted.length; ) {
    source.position = wanted[next];
    const block = await source.next();
    if (!block) break;
    const start = source.position - block.length;
    for (; wanted[next] < source.position; next++) picked.set(wanted[next], block[wanted[next] - start]);
  }
  return picked;
}

/** The row of each position in the table up to `to`. */
export async function rowsOf(
  { game, job }: Run,
  to: number,
  count: number,
  positionAt: (index: number) => Position,
): Promise<Float64Array> {
  requireWalkable(game, to);
  if (boxSize(game, to) > Number.MAX_SAFE_INTEGER) {
    throw new NimberError("LIMIT", `a table of ${game.name} with heaps up to ${to} has more than 2^53 rows`);
  }
  const cellOf = (position: Position): number => position.reduce((cell, heap) => cell * (to + 1) + heap, 0);
  const cells = new Float64Array(count).map((_, index) => cellOf(positionAt(index)));
  if (!game.valid) return cells;
  const rows = new Map(Array.from(cells, (cell) => [cell, -1]));
  const cursor = new RowCursor(game, to);
  for (let row = 0; !cursor.isPastEnd; row++, cursor.advance()) {
    if (rows.has(cellOf(cursor.position))) rows.set(cellOf(cursor.position), row);
    if (row % ROWS_PER_YIELD === 0 && job.shouldYield) await job.yield();
  }
  return cells.map((cell) => rows.get(cell) as number);
}

const largestHeapIn = (positions: readonly Position[]): number =>
  positions.reduce((largest, position) => Math.max(largest, ...position), 0);

const usesLatticeKernel = ({ game, engine }: Run): boolean => game.shape?.kind === "lattice" && engine !== "reference";

/** The values of some positions, from the least table that holds them. */
export async function pickPositions(run: Run, positions: readonly Position[]): Promise<ArrayLike<number>> {
  if (usesLatticeKernel(run)) {
    const { latticeValues } = await import("../../engines/lattice/index.js");
    return latticeValues(run.game, positions, run.job, run.misere ? "misere" : undefined);
  }
  const to = largestHeapIn(positions);
  return withSource({ ...run, from: 0, to }, {}, async (source) => {
    const rows = await rowsOf(run, to, positions.length, (index) => positions[index]);
    const picked = await pickRows(source, rows);
    return Array.from(rows, (row) => picked.get(row) as number);
  });
}
