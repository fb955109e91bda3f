import { expect, test } from "vitest";
import { families } from "../../src/games/catalog.js";
import { partsOf } from "../../src/games/game.js";
import { interpret } from "../../src/games/rule/interpret.js";
import { parseGame } from "../../src/games/spec.js";
import { vectorsBelow } from "../../src/numbers/enumerate.js";
import { spellHeap } from "../../web/solver/play-heaps.js";
import { readBoard, readOption } from "../../web/solver/play-input.js";
import { LargeMoves } from "../../web/solver/play-large.js";
import { ruleForLargeHeaps } from "../../web/solver/play-rule.js";

const N = 10n ** 100n;
const TERMINAL = "x,y -> x-t,y | x,y-t | x-t,y-t; terminal x+y<=2";

const withRules = families
  .flatMap(({ name, examples = [name] }) => examples)
  .filter((name) => ruleForLargeHeaps(parseGame(name))?.heaps <= 2);

test.each([...withRules, TERMINAL])("at small heaps, the moves of %s are the interpreter's", (name) => {
  const rule = ruleForLargeHeaps(parseGame(name));
  const starts =
    rule.heaps === 1
      ? [[0], [1], [9], [12]]
      : [
          [1, 1],
          [7, 4],
          [3, 6],
        ];
  const spell = (parts) => parts.join("+");
  for (const from of starts) {
    const options = [...interpret(rule)(from)].map(partsOf);
    const legal = options.map(spell);
    expect([...new LargeMoves(rule, from).options()].map(spell)).toEqual(legal);
    const pairs = [...vectorsBelow([9, 9])].map(([a, b]) => (rule.heaps === 1 ? [[a], [b]] : [[a, b]]));
    const singles = rule.heaps === 1 ? [...vectorsBelow([13])].map(([a]) => [[a]]) : [];
    const misjudged = [...options, ...pairs, ...singles].filter(
      (parts) => new LargeMoves(rule, from).leaves(parts) !== legal.includes(spell(parts)),
    );
    expect(misjudged).toEqual([]);
  }
});

// Each illegal move differs from a legal one by less than a double could tell.
test.each([
  ["kayles", [N], "5*10^99 + 5*10^99-2", [[N / 2n - 2n], [N / 2n]], "5*10^99 + 5*10^99-3"],
  ["kayles", [N], "10^100 - 1", [[N - 1n]], "10^100"],
  ["0.3F", [N], "7 + 10^100-10 + 1", [[1], [7], [N - 10n]], "7 + 10^100-11 + 1"],
  ["wythoff", [N, N + 5n], "8,13", [[8, 13]], "8,14"],
  ["wythoff", [N, N + 5n], "10^99,10^99+5", [[N / 10n, N / 10n + 5n]], "10^99,10^99+4"],
  [TERMINAL, [N, N + 5n], "10^100,3", [[N, 3]], "10^100+1,3"],
  ["euclid", [N + 1n, 10], "11,10", [[11, 10]], "12,10"],
  ["n -> n/2 | n-1", [N], "5*10^99", [[N / 2n]], "5*10^99+1"],
])("in %s, a typed move is checked exactly (%#)", (name, from, legal, left, illegal) => {
  const game = parseGame(name);
  expect(readOption(game, from, legal).flat().toSorted()).toEqual(left.flat().toSorted());
  expect(() => readOption(game, from, illegal)).toThrow(/^no move from 10\^100/);
});

test("a move that only a long search could judge is neither played nor called illegal", () => {
  expect(() => readOption(parseGame("n -> n-t^2"), [N], "0")).toThrow("too long");
});

test.each([
  ["kayles", "10^100 + 1000 + 27", [[N], [1000], [27]]],
  ["kayles", "10^100+5", [[N + 5n]]],
  ["kayles", "2^10+5", [[1024], [5]]],
  ["wythoff", "2^10,2^10+5", [[1024, 1029]]],
  ["kayles", "1e100+5 +7", [[N + 5n], [7]]],
  ["kayles", "5+7+10^100", [[5], [7], [N]]],
  ["kayles", "9007199254740993 9007199254740991", [[2n ** 53n + 1n], [2 ** 53 - 1]]],
  ["wythoff", "10^100,10^100+5", [[N, N + 5n]]],
  [
    "wythoff",
    "(1,10^100)+(2,3)",
    [
      [1, N],
      [2, 3],
    ],
  ],
])("in %s, the start %s is read exactly", (name, text, board) => {
  expect(readBoard(parseGame(name), text)).toEqual(board);
});

test.each([
  [N, "10^100"],
  [N - 1n, "10^100-1"],
  [N / 2n + 3n, "5*10^99+3"],
  [N / 8n - 12345n, "125*10^97-12345"],
  [2n ** 64n, "18446744073709551616"],
  [10 ** 15, "1000000000000000"],
])("a heap is written so that it can be typed back (%#)", (heap, text) => {
  expect(spellHeap(heap)).toBe(text);
  expect(readBoard(parseGame("kayles"), text)).toEqual([[heap]]);
});
