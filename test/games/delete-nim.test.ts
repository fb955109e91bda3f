// The theorems of Delete Nim and its variants, at known values and at sizes past any search.

import { describe, expect, test } from "vitest";
import { parseGame } from "../../src/games/spec.js";
import { expectColdAndHot, expectMovesToCold, expectValues, GOOGOL } from "./support.js";

describe("known values", () => {
  test.each([["delete-nim", "1,2 2,4 2,5 3,4 5,10 9,3 6,8 0,15", [2, 0, 3, 3, 4, 2, 0, 4]]])("%s at %s", expectValues);

  test.each([
    ["all-but-one-delete-nim", "1,1,8 1,2,7 1,1,2,13 1,1,1,2,21", "1,1,3 1,2,6 1,1,1,4 1,1,1,12"],
    ["no-more-than-half-delete-nim", "2,6,10 4,4,12 1,3,5,7 2,2,2,6,6", "2,4,6 2,2,2,2 1,1,1,1,2"],
    ["half-delete-nim", "1,1,1,2 1,1,3,4 1,3,5,8 1,1,1,1,2,3", "1,1,2,3 1,3,5,6 1,1,9,14 1,1,1,2,2,2"],
    ["single-delete-nim", "1,2,2,6 4,6,7,8 8,12,14,15 8,12,14,47 24,28,30,31", "2,2,2,3 1,2,4,8 8,12,14,31"],
  ])("%s is cold at %s", expectColdAndHot);
});

describe("huge positions", () => {
  test.each([["delete-nim", [GOOGOL - 1n, 0n], 100n]])("the value of %s", (name, position, value) => {
    expect(parseGame(name).formula.value(position)).toBe(value);
  });

  test.each([
    ["variant-delete-nim", 2],
    ["all-but-one-delete-nim", 5],
    ["no-more-than-half-delete-nim", 7],
    ["half-delete-nim", 6],
    ["single-delete-nim", 4],
  ])("%s on %i numbers has distinct moves to cold positions exactly where it is not cold", expectMovesToCold);
});

test.each([
  ["half-delete-nim:heaps=3", /heaps must be even/],
  ["single-delete-nim:heaps=1", /heaps must be at least 2/],
])("%s is refused", (name, message) => {
  expect(() => parseGame(name)).toThrow(message);
});
