import { hasValues, variantOf } from "../../engines/play.js";
import { badOption } from "../../errors.js";
import { type Position, tableHeaps } from "../../games/game.js";
import { SOME_POSITIVE_VALUE } from "../../theory/comparison.js";
import { rowsOf } from "../collect.js";
import type { Order } from "../line/orders.js";
import { doubtsAbout, withNotes } from "../provenance.js";
import { withSource } from "../rows.js";
import type { RangeRun } from "../run.js";
import { leastRange } from "../strategies/engine-rows.js";
import { cornerOfCells, type ExpectedRows, gather } from "./expected.js";
import { mismatchAt, type Verdict } from "./result.js";

/** The b-file of a game's cold heaps has the form of a table. */
function hintsOnMismatch(cells: Float64Array, width: number): string[] {
  const ascends =
    width === 2 && cells.length > 4 && cells.every((cell, at) => at % 2 === 0 || !(cell <= cells[at - 2]));
  return ascends
    ? ["The expected values only rise, so they look like a list of heaps; compare that with --as cold."]
    : [];
}

/** Of one heap. A line may have no position before it. */
const leastHeap = (cells: Float64Array): number =>
  cells.reduce((least, cell, at) => (at % 2 === 0 ? Math.min(least, cell) : least));

async function verifyPart(run: RangeRun, cells: Float64Array): Promise<Verdict> {
  const { game } = run;
  const outcomesOnly = !hasValues(run);
  const width = tableHeaps(game) + 1;
  const count = cells.length / width;
  // Called for every row, where a view of `cells` would cost more than the comparison.
  function positionAt(index: number): Position {
    const position = new Array<number>(width - 1);
    for (let heap = 0; heap < position.length; heap++) position[heap] = cells[index * width + heap];
    return position;
  }
  const corner = cornerOfCells(cells, width - 1);
  const range = run.line ? { ...run, from: leastHeap(cells), to: corner[0] } : leastRange(run, corner);
  const tableRows = await rowsOf({ ...range, from: 0 }, count, positionAt);
  const order = new Uint32Array(count).map((_, index) => index);
  if (tableRows.some((row, index) => row < tableRows[index - 1])) order.sort((a, b) => tableRows[a] - tableRows[b]);

  return withSource(range, {}, async (source) => {
    const compared = ["computed", "expected"];
    const verdict = (checked: number, hints: string[] = []): Verdict => ({
      game: game.name,
      ...variantOf(run),
      agree: true,
      compared,
      checked,
      ...withNotes([...doubtsAbout(game, source.method), ...hints]),
    });
    let block: ArrayLike<number> = [];
    for (let checked = 0; checked < count; checked++) {
      const index = order[checked];
      if (tableRows[index] >= source.position) {
        source.skipTo(tableRows[index]);
        block = (await source.next()) ?? [];
      }
      const computed = block[tableRows[index] - (source.position - block.length)];
      const expected = cells[index * width + width - 1];
      if (expected === SOME_POSITIVE_VALUE || (outcomesOnly && expected > 0) ? computed > 0 : computed === expected)
        continue;
      const mismatch = mismatchAt(positionAt(index), compared, [computed, expected], outcomesOnly);
      return { ...verdict(checked + 1, hintsOnMismatch(cells, width)), agree: false, mismatch };
    }
    return verdict(count);
  });
}

/**
 * Compares each listed position by its own heaps, so a list may start anywhere, skip rows or come in any order. A list
 * that passes the memory limit is compared in parts, each with a table of its own.
 */
export async function verifyRows(
  run: RangeRun,
  rows: ExpectedRows,
  bareOrder: Order,
  shift?: Position,
): Promise<Verdict> {
  let verdict: Verdict | undefined;
  for await (const cells of gather(run, rows, bareOrder, shift)) {
    const part = await verifyPart(run, cells);
    verdict = { ...part, checked: (verdict?.checked ?? 0) + part.checked };
    if (!verdict.agree) break;
  }
  if (!verdict) throw badOption("there is nothing to compare: the list has no row in the range");
  return verdict;
}
