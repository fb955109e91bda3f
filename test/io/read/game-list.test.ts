import { expect, test } from "vitest";
import { readGameNames } from "../../../src/io/read/game-list.js";
import { readAll } from "./support.js";

test.each([
  "kayles # by n, game\nnim",
  "#n,game\nkayles\nnim",
  "id,note,game\n#N/A,try #2,kayles\n# a remark, on two\n#2,,nim",
  "game | note\n:--- | ---\nkayles | pins\nnim | heaps",
])("%j lists Kayles and Nim", async (contents) => {
  expect(await readAll(readGameNames, contents)).toEqual(["kayles", "nim"]);
});

test("the game 4. is no number of a list", async () => {
  expect(await readAll(readGameNames, "4. # splits\n1. `nim`\n#TODO? more")).toEqual(["4.", "nim"]);
});

test("several columns with no header are refused", async () => {
  await expect(readAll(readGameNames, "kayles,pins\nnim,heaps")).rejects.toThrow(/line 1: .*several cells/);
});

test("a header far down makes no title of the games above it", async () => {
  expect(await readAll(readGameNames, `${"nim\n".repeat(8)}game\nkayles`)).toHaveLength(10);
});

test("a binary file is refused", async () => {
  await expect(readAll(readGameNames, "PK\x03\x04\0\0")).rejects.toThrow(/not a text file/);
});
