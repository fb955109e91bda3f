import { expect, test } from "vitest";
import { answersOf } from "../../../src/games/no-grundy-value/answers.js";
import { otherPages } from "../../../src/games/no-grundy-value/pages.js";
import { otherGame } from "../../../src/index.js";

test.each([
  ["bachet-lottery", /list its lotteries/],
  ["bachet-lottery:(1/2,1/3)", /add up to 5\/6/],
  ["bachet-lottery:(3/2,-1/2)", /negative chance/],
  ["bachet-lottery:(1/2,1/2),(1)", /needs 2 chances/],
  ["cumulative-subtraction:0,2", /must be at least 1/],
  ["cumulative-subtraction:@moves.txt", /only the command opens/],
  ["myopic-col:1-", /is no arc/],
  ["nim", /not a game without a Grundy value/],
])("%s is refused", (name, cause) => {
  expect(() => otherGame(name)).toThrow(cause);
});

test.each(otherPages)("$name answers just the commands that its page lists", ({ examples, commands }) => {
  const { needsHeap, ...answers } = answersOf(otherGame(examples[0]));
  expect(Object.keys(answers).sort()).toEqual(commands.toSorted());
});
