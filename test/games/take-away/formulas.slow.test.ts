// These formulas against their rules, on more parameters and larger boxes than the catalog's test walks.
import fc from "fast-check";
import { describe, test } from "vitest";
import { expectAgreement } from "../support.js";

describe("the formula agrees with the rules", () => {
  test.each([
    ["weighted-half-nim", 24],
    ["turn-limited-nim:f=3", 30],
    ["turn-limited-nim:f=2k+1", 30],
    ["turn-limited-nim:f=k/2", 30],
    ["turn-limited-nim:f=k/3", 14],
    ["turn-limited-nim:f=k-3", 14],
    ["turn-limited-nim:f=k%3", 14],
    ["turn-limited-nim:f=max(1,5-k)", 20],
    ["turn-limited-nim:f=k%5+1", 20],
    ["maximum-nim:f=n", 50],
    ["maximum-nim:f=3", 50],
    ["maximum-nim:f=ceil(2n/3)-2", 120],
    ["maximum-nim:f=n/phi+5", 30],
    ["maximum-nim:f=min(n/3,sqrt(n))", 60],
    ["fibonacci-nim", 45],
    ["alpha-tag:alpha=phi", 30],
    ["alpha-tag:alpha=11/3", 40],
    ["alpha-tag:alpha=10,heaps=1", 90],
  ])("%s to %i", expectAgreement);

  test("additive subtraction, for any a and b, over two periods", () =>
    fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 8 }), fc.integer({ min: 1, max: 25 }), (a, gap) =>
        expectAgreement(`additive-subtraction:a=${a},b=${a + gap}`, 2 * a * (3 * a + 2 * gap)),
      ),
      { numRuns: 30 },
    ));
});
