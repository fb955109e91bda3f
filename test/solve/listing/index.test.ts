import fc from "fast-check";
import { expect, test } from "vitest";
import { cold } from "../../../src/index.js";
import { anyPlay } from "../../support/play.js";
import { randomRule } from "../../support/rules.js";
import { MAHARAJA, PLAIN_MOVES, upTo, valuesOf, WALKS } from "../../support/sequences.js";

const numRuns = Number(process.env.RUNS ?? 30);
const twoHeaps = randomRule({ heaps: [2], moves: PLAIN_MOVES });
const playAndValue = fc.oneof(anyPlay, fc.record({ value: fc.nat(3) }));

function listed(text, { value = 0, ...play }, order, to) {
  const valueAt = valuesOf(text, play);
  return WALKS[order](to).filter((position) => valueAt(position) === value);
}

test("the positions of a value, in each order and as pairs, are those of brute force", () =>
  fc.assert(
    fc.asyncProperty(twoHeaps, playAndValue, fc.constantFrom(...Object.keys(WALKS)), async ({ text }, play, order) => {
      expect((await cold(text, { ...play, order, to: 8 })).positions).toEqual(listed(text, play, order, 8));
      const pairs = listed(text, play, "rows", 8).filter(([a, b]) => a <= b);
      expect((await cold(text, { ...play, pairs: true, to: 8 })).positions).toEqual(pairs);
    }),
    { numRuns },
  ));

test("the first terms are those of a far larger box, or are refused", async () => {
  let answered = 0;
  await fc.assert(
    fc.asyncProperty(
      twoHeaps,
      playAndValue,
      fc.boolean(),
      fc.integer({ min: 1, max: 14 }),
      async ({ text }, play, pairs, terms) => {
        const rule = text.replace("->", "-> x-t,y | x,y-t |");
        const first = await cold(rule, { ...play, pairs, terms, memory: "1MB" }).catch((error) => {
          if (error.code !== "LIMIT") throw error;
        });
        if (!first) return;
        const { positions } = await cold(rule, { ...play, to: 4 * first.to + 50 });
        expect(first.positions).toEqual(positions.filter(([a, b]) => !pairs || a <= b).slice(0, terms));
        answered++;
      },
    ),
    { numRuns },
  );
  expect(answered).toBeGreaterThan(numRuns / 2);
});

test("a column up to any bound is a start of the endless sequence, though b does not rise", async () => {
  const endless = listed(MAHARAJA, {}, "rows", 40).flatMap(([a, b]) => (a <= b ? [b] : []));
  expect(endless.slice(0, 4)).toEqual([0, 3, 6, 5]);
  for (const to of upTo(30)) {
    const firstOutside = endless.findIndex((b) => b > to);
    expect((await cold(MAHARAJA, { column: "b", to })).values).toEqual(endless.slice(0, firstOutside));
  }
  expect((await cold(MAHARAJA, { pairs: true, to: 5 })).notes).toEqual([
    expect.stringMatching(/a = 2 may lie outside/),
  ]);
});

test("a column is exact where it is whole, and rounded where it is not", async () => {
  const values = async (column, from) => (await cold("wythoff", { column, from, terms: 3 })).values;
  expect(await values("b-a", 1000)).toEqual([1000, 1001, 1002]);
  expect(await values("a-floor(n*phi)", 1000)).toEqual([0, 0, 0]);
  expect(await values("b-phi*a")).toEqual([0, 0.38196601125, 0.14589803375]);
  expect(await values("b^30")).toEqual([0, 2 ** 30, 5n ** 30n]);
});

test("the terms of one heap need no bound", async () => {
  // A030193.
  expect((await cold("subtraction:squares", { terms: 14 })).positions.flat()).toEqual([
    0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39, 44, 52,
  ]);
  expect((await cold("subtraction:1,2", { value: 2, from: 4, terms: 3 })).positions.flat()).toEqual([5, 8, 11]);
});

test.each([
  ["nim", { terms: 2 }, /only 1 of 2 terms/],
  ["x,y -> x-t,y | x,y-1 if y<10^6", { terms: 2, value: 2 }, /nothing shows/],
  ["kayles", { pairs: true, to: 5 }, /two heaps/],
  ["wythoff", { column: "c", to: 5 }, /only n, a and b/],
  ["wythoff", { column: "b/a", to: 5 }, /n = 0.*zero/],
  ["wythoff", { value: 1, misere: true, to: 5 }, /outcomes only/],
  ["wythoff", { pairs: true, terms: 1e12 }, /room for/],
])("cold %s %j is refused", (game, options, cause) => expect(cold(game, options)).rejects.toThrow(cause));
