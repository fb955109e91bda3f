import { expect, test } from "vitest";
import { games } from "../../../src/index.js";
import { FILE_ARGUMENTS } from "../../../src/io/read/game-arguments.js";

test("the games that read a file are those whose page says so", () => {
  const listed = games().filter(({ usage }) => usage.includes("@FILE"));
  // The file of a graph becomes a game without being spelt as arguments.
  expect([...FILE_ARGUMENTS.keys(), "graph"].sort()).toEqual(listed.map(({ name }) => name).sort());
});
