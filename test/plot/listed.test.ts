import { expect, test } from "vitest";
import { plot } from "../../src/plot/index.js";

test.each([
  [{ along: "n,n", terms: 10 }, "values", /wythoff along n,n: Grundy values.*n from 0 to 9; the largest value is 16/s],
  [{ order: "antidiagonals", to: 3, kind: "histogram" }, "histogram", /10 positions/],
  [{ value: 1, to: 2 }, "cold", /positions of value 1.*3 positions with x from 0 to 2/s],
  [{ pairs: true, terms: 4 }, "cold", /4 positions with x from 0 to 7/],
  [{ along: "n,2n", to: 9, kind: "cold" }, "cold", /2 cold positions with n from 0 to 9/],
  [{ column: "b-phi*a", terms: 3 }, "cold", /3 pairs with n from 0 to 2; b-phi\*a from 0 to 0\.382/],
  [{ column: "phi*a-b", terms: 3 }, "cold", />-0\.2</],
  [{ column: "b-a", from: 5, terms: 20_000 }, "cold", /b-a from 5 to 20004.*pairs in a cell/s],
])("Wythoff's game with %j is drawn as %s", async (options, kind, text) => {
  expect(await plot("wythoff", options)).toMatchObject({ kind, svg: expect.stringMatching(text) });
});

test.each([
  [{ along: "n,n", to: 5, kind: "heatmap" }, /no heatmap plot/],
  [{ column: "b", to: 5, kind: "histogram" }, /--column does not go with/],
  [{ column: "b", from: 9, to: 5 }, /no pair/],
  [{ terms: 5 }, /one sequence/],
])("%j is refused", (options, cause) => expect(plot("wythoff", options)).rejects.toThrow(cause));
