// Holds a game's cold positions against a list of them. Both are walked in order, so no hot position is visited.
import { variantOf } from "../../engines/play.js";
import { boundsOf, cornerOf } from "../../engines/rows.js";
import { badOption } from "../../errors.js";
import { tableHeaps } from "../../games/game.js";
import { openValue } from "../listing/select.js";
import { comparePositions } from "../positions.js";
import { doubtsAbout, withNotes } from "../provenance.js";
import { MAX_HEAP, type RangeRun } from "../run.js";
import { cornerOfCells, type ExpectedList, gather } from "./expected.js";
import type { Mismatch, Verdict } from "./result.js";
import { verifyRows } from "./rows.js";

/**
 * The list has the positions of `value`, which is 0 for the cold ones. With no `to` from the caller or the list, the
 * range ends at the largest heap that is listed.
 */
export async function verifyCold(run: RangeRun, list: ExpectedList, value: number): Promise<Verdict> {
  const { game } = run;
  const heaps = tableHeaps(game);
  const cells: Float64Array = (await gather(run, list, "cold").next()).value ?? new Float64Array(0);
  const listed = cornerOf(game, list.range?.to ?? MAX_HEAP);
  const stated = cornerOf(game, boundsOf(run)).map((bound, heap) => Math.min(bound, listed[heap]));
  const from = Math.max(run.from, list.range?.from ?? 0);
  const isStated = stated[0] < MAX_HEAP;
  const to = Math.max(...(isStated ? stated : cornerOfCells(cells, heaps)));
  const corner = isStated && stated.some((bound) => bound < to) ? stated : undefined;
  if (to < from) throw badOption("there is nothing to compare: the list has no row in the range");

  const byPosition = (a: number, b: number): number => comparePositions(cells, cells, a, b, heaps);
  const starts = new Uint32Array(cells.length / (heaps + 1))
    .map((_, index) => index * (heaps + 1))
    .sort(byPosition)
    .filter((start, index, all) => index === 0 || byPosition(all[index - 1], start) !== 0);

  const source = openValue({ ...run, from, to, corner }, value);
  let checked = 0;
  const verdict = (...hints: string[]): Verdict => ({
    game: game.name,
    ...variantOf(run),
    agree: true,
    compared: ["computed", "expected"],
    checked,
    ...withNotes([...doubtsAbout(game, source.method), ...hints]),
  });
  async function claimsAt(position: number[], isListed: boolean): Promise<Mismatch["claims"]> {
    if (value === 0) return isListed ? { computed: "N", expected: "P" } : { computed: "P", expected: "N" };
    const wrong = isListed ? (await verifyRows(run, [[...position, value]], "rows")).mismatch : undefined;
    return wrong?.claims ?? { computed: value, expected: null };
  }
  async function mismatch(holder: Float64Array, start: number): Promise<Verdict> {
    const position = Array.from(holder.subarray(start, start + heaps));
    const isListed = holder === cells;
    const startsLater = !isListed && checked === 0 && heaps === 1 && starts.length > 0;
    checked++;
    return {
      ...verdict(...(startsLater ? [`The list starts at ${cells[starts[0]]}. If its range does, give --from.`] : [])),
      agree: false,
      mismatch: { position, claims: await claimsAt(position, isListed) },
    };
  }

  for await (const batch of source.batches) {
    for (let at = 0; at < batch.length; at += heaps, checked++) {
      const order = checked < starts.length ? comparePositions(batch, cells, at, starts[checked], heaps) : -1;
      if (order !== 0) return order < 0 ? mismatch(batch, at) : mismatch(cells, starts[checked]);
    }
  }
  return checked < starts.length ? mismatch(cells, starts[checked]) : verdict();
}
