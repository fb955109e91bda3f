import fc from "fast-check";
import { expect, test } from "vitest";
import { value, winningMoves } from "../../src/index.js";

const nimSum = (positions) => positions.map((position, at) => ({ game: at % 2 ? "nim:heaps=3" : "nim", position }));

test("a misere sum of Nim positions is answered by the formula, at any size", async () => {
  expect(await value(nimSum([1000, 2000, 3000]), { misere: true })).toEqual({
    value: null,
    outcome: "N",
    method: "formula",
  });
  const { moves } = await winningMoves(nimSum([[3, 4], 10n ** 30n, 1]), { misere: true });
  expect(moves).toEqual([{ component: 1, from: [10n ** 30n], to: [[6n]] }]);
});

test("its outcome and moves are those of the search", () => {
  const positions = fc.array(fc.array(fc.nat(4), { minLength: 1, maxLength: 2 }), { minLength: 2, maxLength: 3 });
  return fc.assert(
    fc.asyncProperty(positions, async (parts) => {
      const [byFormula, bySearch] = await Promise.all(
        ["auto", "wasm"].map((engine) => winningMoves(nimSum(parts), { misere: true, engine })),
      );
      const spelt = ({ moves }) => moves.map(({ component, to }) => `${component}:${to}`).sort();
      expect([byFormula.method, bySearch.method]).toEqual(["formula", "search"]);
      expect([byFormula.outcome, spelt(byFormula)]).toEqual([bySearch.outcome, spelt(bySearch)]);
    }),
    { numRuns: 40 },
  );
});

test("a misere sum with another game in it is searched", async () => {
  const sum = [...nimSum([1]), { game: "moore-nim:k=2", position: [1, 1] }];
  expect((await value(sum, { misere: true })).method).toBe("search");
});
