import { expect, test } from "vitest";
import { parseGame } from "../../src/games/spec.js";
import { startOf, valuesBySearch } from "./support.js";

test("subset take-away on 6 elements has its known values, for subsets of size 1..k", async () => {
  const starts = [1, 2, 3, 4, 5, 6].map((k) => startOf(parseGame(`subset-takeaway:n=6,k=${k}`)));
  expect(await valuesBySearch(parseGame("subset-takeaway:n=6,k=6"), starts)).toEqual([0, 0, 2, 2, 0, 3]);
});
