import { expect, test } from "vitest";
import { parseCount } from "../../src/numbers/evaluate.js";

test.each([
  ["1_000_000", 10n ** 6n],
  ["1e6", 10n ** 6n],
  ["2.5e1", 25n],
  ["2^3^2", 512n],
  ["10^100+1", 10n ** 100n + 1n],
  ["9007199254740993", 2n ** 53n + 1n],
])("the count %s is exact", (text, count) => {
  expect(parseCount(text, "it")).toBe(count);
});

test.each(["", "1e", "9^9^9", "1e99999", "1/0", "3/2", "2-3", "process.exit()", "(".repeat(5000)])(
  "the count %.20s is refused",
  (text) => {
    expect(() => parseCount(text, "it")).toThrow(/^cannot read it/);
  },
);
