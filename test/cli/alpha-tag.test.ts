import { expect, test } from "vitest";
import { expectRefusal, nimberJson } from "../support/command.js";

test("the cutoffs are those of Rubinstein-Salzedo and Sarkar", async () => {
  const cutoffs = "1 2 5/2 3 7/2 11/3 43/11 4 13/3 31/7 9/2 14/3 33/7 5";
  expect(await nimberJson("alpha-tag 5 --cutoffs")).toEqual({ cutoffs: cutoffs.split(" ") });
});

test("an alpha below 1 is refused", () => expectRefusal("alpha-tag 1/2", /alpha must be from 1/));
