import { expect, test } from "vitest";
import { expectRefusal, nimber, nimberJson } from "../support/command.js";

test("the count comes first, and JSON has it as text", async () => {
  expect((await nimber("count nim --to 7 --heaps 3")).stdout).toMatch(/^64 \(cold lists of 3 heaps from 0 to 7;/);
  expect(await nimberJson("count nim --to 7 --heaps 3 --mod 10")).toMatchObject({ heaps: "3", mod: "10", count: "4" });
});

test.each([
  ["count nim --to 7", /--heaps/],
  ["count nim --to 7 --heaps 2 --misere", /do not add with --misere/],
])("%s is refused", (line, cause) => expectRefusal(line, cause));
