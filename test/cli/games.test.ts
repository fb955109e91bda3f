import { expect, test } from "vitest";
import { games } from "../../src/index.js";
import { expectRefusal, nimber, nimberJson } from "../support/command.js";

test("lists every game", async () => {
  const words = (await nimber("games")).stdout.split(/\s+/);
  expect(games().filter(({ name }) => !words.includes(name))).toEqual([]);
  expect(await nimberJson("games")).toEqual(games());
});

test("gives one game's rules, theorem and source", async () => {
  const { rules, theorem, citation } = games("alpha-tag");
  const text = (await nimber("games Alpha-Tag")).stdout.replace(/\s+/g, " ");
  for (const part of [rules, theorem, citation]) expect(text).toContain(part);
});

test("suggests the nearest names", () => expectRefusal("games myopic-coll", /nearest names are myopic-col/));
