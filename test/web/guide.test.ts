import { expect, test } from "vitest";
import { games } from "../../src/index.js";
import { catalog, describe } from "../../web/solver/guide.js";
import { findPeriod } from "../../web/solver/period.js";

test("the page lists the whole catalog", () => expect(games()).toMatchObject(catalog()));

test.each([
  ["wythoff", "5,9"],
  ["graph:top->left->end,top->right->left", "right"],
  ["circular-nim:heaps=7,k=4", "1,2,3,1,2,3,1"],
  ["x,y -> x-t,y | x,y-t; valid x+y<5", "4,0"],
])("a match of %s starts from %s", (game, position) => expect(describe(game).samplePosition).toBe(position));

test("a period is looked for past the table only where a theorem could prove it", async () => {
  expect(await findPeriod({ game: "kayles", to: "20", misere: false })).toMatchObject({ period: 12 });
  expect(await findPeriod({ game: "n -> a & b if a<b<n", to: "20", misere: false })).toMatchObject({
    text: expect.stringContaining("up to heap 20."),
  });
});
