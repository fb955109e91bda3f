// The theorems of the take-away games, at known values and at sizes past any search.

import { describe, expect, test } from "vitest";
import { parseGame } from "../../../src/games/spec.js";
import { expectColdAndHot, expectMovesToCold, expectValues, GOOGOL } from "../support.js";

describe("known values", () => {
  test.each([
    ["fibonacci-nim", "4,3 6,5 9,8 12,11 13,12 20,19 20,20 10,6 10,8", [3, 4, 5, 6, 0, 7, 7, 2, 5]],
    ["maximum-nim:f=sqrt(n)", "1 2 3 4 9 10 11 12 16 20", [1, 0, 1, 2, 3, 1, 2, 0, 4, 2]],
    ["additive-subtraction:a=2,b=3", "0 1 2 3 4 5 6 7", [0, 0, 1, 1, 2, 2, 3, 0]],
  ])("%s at %s", expectValues);

  test.each([
    ["weighted-half-nim", "0,3 2,1 3,0 1,5 5,3 4,7 12,5 15,0", "1,1 2,3 5,5 11,7"],
    ["turn-limited-nim:f=k", "2,1 3,1 6,1 8,1 30,1 35,1", "1,1 4,1 9,1 29,1 36,1"],
  ])("%s is cold at %s", expectColdAndHot);

  test("the turn-limited theorem is not used where f falls", () => {
    expect(parseGame("turn-limited-nim:f=max(1,5-k)").formula.outcome([4n, 2n])).toBeUndefined();
  });

  test.each(["2n", "n%7", "n-sqrt(n)", "10-n", "n/2+n/2+n/2", "floor(n/2)*2"])("Levine's is not used for f=%s", (f) => {
    expect(parseGame(`maximum-nim:f=${f}`).formula).toBeUndefined();
  });
});

describe("huge positions", () => {
  test.each([
    ["additive-subtraction:a=3,b=7", [10n ** 18n], 3n],
    ["additive-subtraction:a=5,b=12", [10n ** 18n], 1n],
    ["maximum-nim:f=n/2", [GOOGOL - 1n], (GOOGOL - 1n) >> 101n],
  ])("the value of %s", (name, position, value) => {
    expect(parseGame(name).formula.value(position)).toBe(value);
  });

  test("the cold heaps of turn-limited Nim with f = k run from n(n+1) to n(n+2)", () => {
    const [first, last] = [GOOGOL * (GOOGOL + 1n), GOOGOL * (GOOGOL + 2n)];
    const { outcome } = parseGame("turn-limited-nim:f=k").formula;
    expect([first - 1n, first, last, last + 1n].map((heap) => outcome([heap, 1n])).join("")).toBe("NPPN");
  });

  test.each([
    ["maximum-nim:f=n/2", 1],
    ["turn-limited-nim:f=k^2+1", 2],
    ["weighted-half-nim", 2],
    ["alpha-tag:alpha=2+sqrt(2)", 2],
  ])("%s on %i numbers has distinct moves to cold positions exactly where it is not cold", expectMovesToCold);
});

test.each([
  ["additive-subtraction:a=3,b=3", /b must be at least 4/],
  ["alpha-tag:alpha=0.99", /alpha must be from 1/],
  ["fibonacci-nim:heaps=3", /heaps must be at most 2/],
  ["maximum-nim:f=k/2", /a function of n.*"k" has no value/],
  ["turn-limited-nim:f=k+", /ends too soon/],
  ["maximum-nim:f=2/3n", /"\/3n" reads two ways/],
  ["turn-limited-nim:f=2^2k", /reads two ways/],
])("%s is refused", (name, message) => {
  expect(() => parseGame(name)).toThrow(message);
});
