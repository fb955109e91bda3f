// A table by search: the positions of each block are the roots of one call, and all calls share what they learn.
import { NimberError } from "../../errors.js";
import { type Game, type Position, tableHeaps } from "../../games/game.js";
import { isValid } from "../../games/guard.js";
import { CELL_BYTES } from "../../generated/graph.js";
import { boxSize, positionsInBox } from "../rows.js";
import { type Stream, type StreamRequest, valuesTypeFor } from "../stream.js";
import { GraphSolver } from "./solver.js";
import { BLOCK_MS, FIRST_BLOCK_LENGTH, MOST_BLOCK_LENGTH } from "./tuning.js";

/** The least that the stack and the batch take. */
const WORKING_BYTES = 2 ** 14;

/** The table of any game, from its `moves`. Options outside the box are searched too. */
export async function openGraph(game: Game, { to, job, outcomes }: StreamRequest): Promise<Stream> {
  const misere = outcomes === "misere";
  const heaps = tableHeaps(game);
  const bounded = Number.isFinite(to);
  if (!bounded && heaps > 1) throw new NimberError("BAD_OPTION", `a table of ${heaps} heaps needs its end, --to`);
  if (bounded)
    job.requireRoom(`the table of ${game.name}`, to, (last) => WORKING_BYTES + CELL_BYTES * boxSize(game, last));
  const solver = await GraphSolver.open(game, job, { misere, bounds: bounded ? { heaps, side: to + 1 } : undefined });
  // Validity is tested here, since a long run of invalid positions must yield to the event loop.
  const box = positionsInBox({ ...game, valid: undefined }, to);
  let rows: Position[] = [];
  let blockLength = FIRST_BLOCK_LENGTH;
  let position = 0;

  async function gatherRows(): Promise<void> {
    while (rows.length < blockLength) {
      const cell = box.next();
      if (cell.done) return;
      const row = cell.value.slice();
      if (isValid(game, row)) rows.push(row);
      else if (job.shouldYield) await job.yield();
    }
  }

  return {
    get position() {
      return position;
    },
    async next() {
      await gatherRows();
      if (rows.length === 0) return undefined;
      const started = performance.now();
      const values = await solver.solve(rows, !outcomes);
      const isSlow = performance.now() - started > BLOCK_MS;
      blockLength = isSlow ? Math.ceil(blockLength / 2) : Math.min(MOST_BLOCK_LENGTH, 2 * blockLength);
      rows = [];
      position += values.length;
      return new (valuesTypeFor(Math.max(...values)))(values);
    },
    close: () => solver.close(),
  };
}
