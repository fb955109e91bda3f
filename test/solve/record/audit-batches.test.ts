import fc from "fast-check";
import { expect, test } from "vitest";
import { parseGame } from "../../../src/games/spec.js";
import { Batches } from "../../../src/solve/record/audit-batches.js";

function batchesOf(game, places, lanes) {
  const segments = Array.from({ length: 200 }, (_, at) => ({ from: 1000 * at, to: 1000 * at + 999 }));
  const batches = new Batches({ run: { game: parseGame(game) }, segments, end: 199_999 }, { summary: {} }, places);
  const taken = [];
  for (let batch = batches.take(lanes); batch; batch = batches.take(lanes)) {
    if (taken.push(batch) >= lanes) batches.finish(taken.at(-lanes));
  }
  return taken.map(({ first, end }) => Array.from({ length: end - first }, (_, at) => first + at));
}

test("each chosen segment is in exactly one batch, in order", () => {
  const places = fc.oneof(fc.subarray([...Array(200).keys()]), fc.constant([...Array(200).keys()]));
  fc.assert(
    fc.property(
      fc.constantFrom("0.004", "subtraction:1,4", "allbut:2"),
      places,
      fc.integer({ min: 1, max: 40 }),
      (game, chosen, lanes) => {
        expect(batchesOf(game, chosen, lanes).flat()).toEqual(chosen);
      },
    ),
  );
});

test("a game that can only start at heap 0 is one batch", () => {
  expect(batchesOf("allbut:2", [0, 1, 2, 3], 4)).toEqual([[0, 1, 2, 3]]);
});
