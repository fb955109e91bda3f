import { badOption, NimberError } from "../../errors.js";
import { type Game, type Outcome, type Position, tableHeaps } from "../../games/game.js";
import { isValid } from "../../games/guard.js";
import { SOME_POSITIVE_VALUE } from "../../theory/comparison.js";
import { rowsOf } from "../collect.js";
import { doubtsAbout, withNotes } from "../provenance.js";
import { withSource } from "../rows.js";
import type { Run } from "../run.js";
import { mismatchAt, type Verdict } from "./result.js";

/** A position's heaps, then its value or its outcome. */
export type ExpectedRow = readonly (number | Outcome)[];
export type ExpectedRows = Iterable<ExpectedRow> | AsyncIterable<ExpectedRow>;

interface Bounds {
  readonly from: number;
  readonly to: number;
}

const isCount = (cell: unknown): cell is number => Number.isSafeInteger(cell) && (cell as number) >= 0;

function readRow(game: Game, row: ExpectedRow): { position: Position; claim: number } {
  const heaps = tableHeaps(game);
  const position = Array.isArray(row) ? row.slice(0, -1) : [];
  if (position.length === heaps && position.every(isCount)) {
    const said = row[heaps];
    if (isCount(said)) return { position, claim: said };
    if (said === "P" || said === "N") return { position, claim: said === "P" ? 0 : SOME_POSITIVE_VALUE };
  }
  const wanted = `${heaps} heap${heaps === 1 ? "" : "s"} and a value, as whole numbers from 0 up`;
  throw new NimberError("BAD_FILE", `the row ${String(row)} does not fit ${game.name}, which needs ${wanted}`);
}

/** The rows within the bounds, one after another in one array. */
async function gather({ game, job }: Run, rows: ExpectedRows, { from, to }: Bounds): Promise<Float64Array> {
  const heaps = tableHeaps(game);
  let cells = new Float64Array(1024 * (heaps + 1));
  let length = 0;
  for await (const row of rows) {
    if (job.shouldYield) await job.yield();
    const { position, claim } = readRow(game, row);
    if (position[0] < from || position.some((heap) => heap > to)) continue;
    if (!isValid(game, position)) throw new NimberError("BAD_FILE", `${position} is not a position of ${game.name}`);
    if (length === cells.length) {
      job.requireRoom("the list to compare", position[0], (last) => (32 * length * last) / (position[0] || 1));
      const larger = new Float64Array(2 * length);
      larger.set(cells);
      cells = larger;
    }
    for (const heap of position) cells[length++] = heap;
    cells[length++] = claim;
  }
  return cells.subarray(0, length);
}

/** Compares each listed position by its own heaps, so a list may start anywhere, skip rows or come in any order. */
export async function verifyRows(run: Run, rows: ExpectedRows, bounds: Bounds): Promise<Verdict> {
  const { game, misere } = run;
  const width = tableHeaps(game) + 1;
  const cells = await gather(run, rows, bounds);
  const count = cells.length / width;
  if (count === 0) throw badOption("there is nothing to compare: the list has no row in the range");
  const positionAt = (index: number): Position => Array.from(cells.subarray(index * width, (index + 1) * width - 1));
  const to = cells.reduce((largest, cell, at) => (at % width < width - 1 && cell > largest ? cell : largest), 0);
  const tableRows = await rowsOf(run, to, count, positionAt);
  const order = new Uint32Array(count).map((_, index) => index);
  if (tableRows.some((row, index) => row < tableRows[index - 1])) order.sort((a, b) => tableRows[a] - tableRows[b]);

  return withSource({ ...run, from: 0, to }, {}, async (source) => {
    const compared = ["computed", "expected"];
    const verdict = (checked: number): Verdict => ({
      game: game.name,
      agree: true,
      compared,
      checked,
      ...withNotes(doubtsAbout(game, source.method)),
    });
    let block: ArrayLike<number> = [];
    for (const [checked, index] of order.entries()) {
      if (tableRows[index] >= source.position) {
        source.skipTo(tableRows[index]);
        block = (await source.next()) ?? [];
      }
      const computed = block[tableRows[index] - (source.position - block.length)];
      const expected = cells[index * width + width - 1];
      if (expected === SOME_POSITIVE_VALUE || (misere && expected > 0) ? computed > 0 : computed === expected) continue;
      const mismatch = mismatchAt(positionAt(index), compared, [computed, expected], misere);
      return { ...verdict(checked + 1), agree: false, mismatch };
    }
    return verdict(count);
  });
}
