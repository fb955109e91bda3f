// The catalog's coin-turning games on one row. Heap n is a lone head at place n, and a move leaves the heads that it makes.
import type { Declaration } from "../declare.js";
import type { Family } from "../family.js";
import type { BigPosition, Formula, Option } from "../game.js";
import { ruleOf } from "../rule-text.js";
import { grunt, mockTurtles, ruler, type Turning, turningTurtles, turnips, valueAt } from "./turnings.js";

export const WINNING_WAYS: string = "Berlekamp, Conway and Guy, Winning Ways, chapter 14";

export const asOption = <P>(heads: P[]): Option<P> => (heads.length === 1 ? heads[0] : { sum: heads });

export const moveText = (heads: readonly string[], condition: string): string =>
  `${heads.join(" & ") || "()"} if ${condition}`;

function formulaOf(turning: Turning): Formula {
  function* movesTo([last]: BigPosition, target: bigint): Generator<Option<BigPosition>> {
    for (const others of (last > 0n && turning.othersWorth?.(last, target)) || [])
      yield asOption(others.map((place) => [place]));
  }
  return { status: "proved", value: ([place]) => valueAt(turning, place), ...(turning.othersWorth && { movesTo }) };
}

function gameOf(turning: Turning): Declaration {
  const patterns = turning.patterns?.("n", "a", "b");
  return {
    name: turning.name,
    rule: () =>
      patterns &&
      ruleOf(
        ["n"],
        patterns.map(({ others, condition }) => moveText(others, condition)),
      ),
    *moves([last]) {
      for (const others of last > 0 ? turning.others(last) : []) yield asOption(others.map((place) => [place]));
    },
    formula: formulaOf(turning),
    coins: { firstPlaces: [turning.firstPlace] },
  };
}

const family = (turning: Turning, moves: string, theorem: string): Family => ({
  name: turning.name,
  rules: `Turn ${moves}; the last must go from heads to tails. Heap n is a lone head at place n, from ${turning.firstPlace}, and a position may be a row such as HTTHT.`,
  theorem,
  citation: WINNING_WAYS,
  build: () => gameOf(turning),
});

export const rowGames: readonly Family[] = [
  family(turningTurtles, "one coin or two", "G(n) = n."),
  family(mockTurtles, "one, two or three coins", "G(n) is the n-th number with an odd count of ones in binary."),
  family(ruler, "any number of adjacent coins", "G(n) is the largest power of 2 that divides n."),
  family(
    turnips,
    "three equally spaced coins",
    "G(n) is 0 if n-1 has no 2 in base 3. If its last 2 is the k-th digit from the right, G(n) is that of place k in Mock Turtles.",
  ),
  {
    ...family(grunt, "the four coins 0, a, n-a and n, where 0 < 2a < n", "The values are those of Grundy's game."),
    kernel: "splitting",
    // A head at place 0 has no move, and without it the rule has the kernel of Grundy's game.
    build: () => ({ name: grunt.name, rule: "n -> a & n-a if 2a<n", coins: { firstPlaces: [0], alwaysTurned: [0] } }),
  },
];
