import { expect, test } from "vitest";
import { stats, table } from "../../../src/index.js";

test("a misere table is refused if play can cycle through a split", () =>
  expect(table("n -> n+1 if n<3 | a & n-a-1 if a<n", { to: 3, misere: true })).rejects.toThrow(/has a cycle/));

test("a misere table that is searched stops at the memory limit", () =>
  expect(table("grundy", { to: 1000, misere: true, memory: "256kB", engine: "reference" })).rejects.toMatchObject({
    code: "LIMIT",
    message: expect.stringMatching(/it stopped after meeting \d+ positions/),
  }));

test("one whose rows alone pass the limit is refused before any search", () =>
  expect(stats("grundy", { to: 1e12, misere: true })).rejects.toMatchObject({
    code: "LIMIT",
    message: expect.stringMatching(/must be searched.*smaller --to/),
  }));
