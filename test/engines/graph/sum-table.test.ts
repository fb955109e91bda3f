import { expect, test } from "vitest";
import { table } from "../../../src/index.js";

test("a misere table is refused if play can cycle through a split", () =>
  expect(table("n -> n+1 if n<3 | a & n-a-1 if a<n", { to: 3, misere: true })).rejects.toThrow(/has a cycle/));
