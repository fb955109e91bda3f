import fc from "fast-check";
import { expect, test } from "vitest";
import { partsOf } from "../../../src/games/game.js";
import { parseGame } from "../../../src/games/spec.js";
import { table, value, winningMoves } from "../../../src/index.js";
import { oneHeapTable } from "../../../src/reference/one-heap.js";
import { firstFew } from "../../support/agreement.js";
import { oneHeapGame, valuesByRules } from "../../support/games.js";

test("the reference follows the rules", () => {
  fc.assert(
    fc.property(oneHeapGame, (name) => {
      const game = parseGame(name);
      expect([...oneHeapTable(game.shape, 40)]).toEqual(valuesByRules(game, 40));
    }),
  );
});

test.each([
  ["subtraction:factorials", 5050, 4n],
  ["4.3", 999, 0n],
  ["0.6", 10344, 256n],
  ["0.007", 9168, 256n],
  ["subtraction:1,3,4", 2 ** 32 + 2, 2n],
])("%s at %i has the value %s", async (game, heap, expected) => {
  expect((await value(game, heap)).value).toBe(expected);
});

test("a digit above 7 splits a heap in three", async () => {
  expect([...(await table("0.8", { to: 9 })).values]).toEqual([0, 0, 0, 0, 1, 1, 1, 2, 2, 2]);
});

test("a cold heap out of reach is no winning move", async () => {
  expect((await winningMoves("subtraction:2,3", 4)).moves).toEqual([{ component: 0, from: [4n], to: [[1n]] }]);
});

test("Lasker's formula lists exactly the moves to each value", () => {
  const game = parseGame("lasker");
  const values = valuesByRules(game, 70);
  const spell = (options) => [...options].map((option) => partsOf(option).join("+")).sort();
  for (let heap = 0; heap <= 70; heap++) {
    expect(game.formula.value([BigInt(heap)])).toBe(BigInt(values[heap]));
    for (let target = 0; target < 80; target++) {
      const hits = (option) => partsOf(option).reduce((sum, [part]) => sum ^ values[part], 0) === target;
      expect(spell(game.formula.movesTo([BigInt(heap)], BigInt(target)))).toEqual(
        spell([...game.moves([heap])].filter(hits)),
      );
    }
  }
});

test.each([
  ["squares", [1, 4, 9]],
  ["primes", [2, 3, 5]],
])("the first moves of subtraction:%s from a vast heap need no list of the rest", (set, takes) => {
  const heap = Number.MAX_SAFE_INTEGER;
  expect(firstFew(parseGame(`subtraction:${set}`).moves([heap]), 3)).toEqual(takes.map((take) => [heap - take]));
});
