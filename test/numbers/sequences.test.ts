import { expect, test } from "vitest";
import { primesUpTo } from "../../src/numbers/sequences.js";

test("there are 1229 primes below 10^4, the last 9973", () => {
  expect([primesUpTo(1e4).length, primesUpTo(9973).at(-1), [...primesUpTo(2)]]).toEqual([1229, 9973, [2]]);
});
