import fc from "fast-check";
import { test } from "vitest";
import { codes, expectReference } from "./support.js";

test("codes with one move far from the others agree with the reference", async () => {
  const name = fc.tuple(codes("04", "012357", 3), fc.nat(22), fc.constantFrom(..."234567"));
  const check = ([start, gap, last]) => expectReference(`${start}${"0".repeat(gap)}${last}`, 4500);
  await fc.assert(fc.asyncProperty(name, check), { numRuns: 25 });
});
