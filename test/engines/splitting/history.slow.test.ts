import { expect, test } from "vitest";
import { drainAndClose, firstDifference } from "../../support/streams.js";
import { expectSame, open, savedAt, TINY } from "./support.js";

test("grundy, whose witnesses lie beyond a short head", () =>
  expectSame("grundy", 250_000, { memory: 1_400_000, threads: 2 }));

test("a table is made whole again when rare heaps abound", async () => {
  // 0.376 has a few rare heaps beyond this head at first, and then more than a table so short can follow.
  const { before, resume } = await savedAt("0.376", 12_000, TINY);
  const after = await drainAndClose(open("0.376", 200_000, {}, { resume }));
  expect(firstDifference(before.concat(after), await drainAndClose(open("0.376", 200_000)))).toBeNull();
});
