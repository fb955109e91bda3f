import { expect, test } from "vitest";
import { otherGame } from "../../../src/index.js";
import { rowsOf } from "./support.js";

test.each([
  ["(1/2,1/2)", "0 1/2 3/4 3/8 7/16 19/32 31/64 59/128"],
  ["m=2,k=(0.75,0.25),(1/4,3/4)", "0 3/4 13/16 15/64 159/256 685/1024"],
  ["(1/2,1/2,0),(0,1/2,1/2)", "0 1/2 3/4 3/4 3/8 7/16 19/32 19/32"],
  ["1/2,0,1/2", "0 1/2 1/4 7/8 5/16 23/32 13/64"],
  ["(1,0,0),(0,1,0),(0,0,1)", "0 1 1 1 0 1 1 1"],
  ["(1/2,1/3,1/6)", "0 1/2 7/12 13/24 65/144"],
])("%s has the chances %s", async (lotteries, chances) => {
  const rows = await rowsOf(`bachet-lottery:${lotteries}`, { from: 1, to: chances.split(" ").length });
  expect(rows.map(({ value }) => value).join(" ")).toBe(chances);
});

test("the chance tends to 1/2, unless some amount is never drawn", async () => {
  expect((await otherGame("bachet-lottery:(0.7,0.2,0.1),(0.1,0.3,0.6)").value(2000)).decimal).toBe(0.5);
  expect((await otherGame("bachet-lottery:(1/2,0,1/2)").value(2000)).decimal).toBe(0.75);
});

test("names every best lottery", async () => {
  const rows = await rowsOf("bachet-lottery:(3/4,1/4),(1/4,3/4)", { to: 3 });
  expect(rows.map(({ lotteries }) => lotteries.join())).toEqual(["", "(3/4,1/4),(1/4,3/4)", "(3/4,1/4)", "(1/4,3/4)"]);
});
