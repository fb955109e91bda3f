import { expect, test } from "vitest";
import { parseGame } from "../../../src/games/spec.js";
import { verify } from "../../../src/index.js";

const members = (set, limit, after = 0) => Array.from(parseGame(`subtraction:${set}`).shape.movesUpTo(limit, after));

test.each([
  ["2^k", [1, 2, 4, 8, 16]],
  ["k^2", [1, 4, 9, 16]],
  ["k^2-k", [2, 6, 12]],
  ["4k-1", [3, 7, 11, 15]],
  ["floor(k/2)*5", [5, 10, 15]],
  ["k*phi^2", [2, 5, 7, 10, 13, 15]],
])("the set %s starts at k = 0, and has no zero and no repeat", (set, wanted) => {
  expect(members(set, 16)).toEqual(wanted);
});

test("members far past those checked at the start are listed on demand", () => {
  expect(members("3k", 30_007, 30_000)).toEqual([30_003, 30_006]);
});

test("k^2 is the game of the squares", async () => {
  expect(await verify("subtraction:k^2", { to: 20_000, against: "subtraction:squares" })).toMatchObject({
    agree: true,
    checked: 20_001,
  });
});

test.each([
  ["k%7", /falls at k = 7/],
  ["100-k", /falls at k = 1/],
  ["min(k,5)", /stalls at k = 5/],
  ["2^k+j", /"j"/],
])("the set %s is refused at once", (set, cause) => {
  expect(() => parseGame(`subtraction:${set}`)).toThrow(cause);
});
