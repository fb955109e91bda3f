import { expect, test } from "vitest";
import { Notices } from "../../../../src/engines/splitting/remote/notices.js";

/** Each step is a method, and the heap that it reaches. */
function causesFor(...steps) {
  const lines = [];
  const notices = new Notices(0, (line) => lines.push(line.split(",")[0]));
  for (const [method, position] of steps) {
    notices.noteMethod(method);
    notices.notePosition(position);
  }
  notices.noteEnd();
  return lines;
}

test("a game that turns sparse late is said to be so once, and one that is only guessed for a while is not", () => {
  const dense = [
    ["guess-and-prove", 9000],
    ["drafts-local", 2 ** 18],
    ["drafts-remote", 2 ** 20],
    ["guess-and-prove", 1.1 * 2 ** 20],
  ];
  expect(causesFor(...dense)).toEqual([]);
  expect(causesFor(...dense, ["guess-and-prove", 2 ** 21], ["sliding-window", 2 ** 23])).toEqual([
    "this game is sparse",
  ]);
});

test("a game that stays with local drafts says so", () => {
  expect(causesFor(["drafts-local", 2 ** 19])).toEqual(["this game gains nothing from drafts on other machines"]);
});
