import fc from "fast-check";
import { expect, test } from "vitest";
import { allNumbers } from "../../../src/theory/automata/atoms.js";
import { Numeration } from "../../../src/theory/automata/numeration.js";
import { publish } from "../../../src/theory/automata/published.js";
import { define, equal, plus, variable } from "../../../src/theory/automata/sentence.js";
import { accepts, completions, countAccepted } from "../../../src/theory/automata/words.js";
import { FLOOR } from "../../../src/theory/proofs/forms.js";
import { anyNumeration, ostrowski, proverIn } from "../../support/automata.js";

const anyOstrowski = fc
  .tuple(fc.integer({ min: 0, max: 4 }), fc.constantFrom(2, 3, 5, 6, 7, 10, 13, 19), fc.integer({ min: 1, max: 3 }))
  .map(([a, d, c]) => ostrowski(`(${a}+sqrt(${d}))/${c}`));

test.each([
  ["phi", "zeckendorf", [1, 2, 3, 5, 8]],
  ["sqrt(2)", "ostrowski:sqrt(2)-1", [1, 2, 5, 12, 29]],
  ["1/sqrt(2)", "ostrowski:(2-sqrt(2))/2", [1, 3, 7, 17, 41]],
  ["sqrt(7)", "ostrowski:3-sqrt(7)", [1, 2, 3, 14, 17]],
])("the system of %s is %s", (slope, name, places) => {
  for (const numeration of [ostrowski(slope), ostrowski(name.replace("ostrowski:", "").replace("zeckendorf", "phi"))]) {
    expect([numeration.name, places.map((_, r) => Number(numeration.placeValue(r)))]).toEqual([name, places]);
  }
});

test("the valid words are the greedy digits of the numbers, and no others", () =>
  fc.assert(
    fc.asyncProperty(fc.oneof(anyNumeration, anyOstrowski), fc.bigInt(0n, 10n ** 30n), async (numeration, number) => {
      const valid = await allNumbers(proverIn(numeration), 1);
      for (let length = 0; length < 9; length++)
        expect(countAccepted(valid, length)).toBe(Number(numeration.placeValue(length)));
      expect(accepts(numeration, valid, [number])).toBe(true);
    }),
    { numRuns: 50 },
  ));

test("the floor of a multiple is that of exact arithmetic", () =>
  fc.assert(
    fc.asyncProperty(anyOstrowski, fc.bigInt(0n, 10n ** 40n), async (numeration, large) => {
      const floor = await proverIn(numeration).automatonOf(FLOOR);
      for (const n of [...Array(60).keys(), large].map(BigInt))
        expect([...completions(numeration, floor, [n])]).toEqual([[numeration.slope.floor(n + 1n)]]);
    }),
    { numRuns: 40 },
  ));

test.each([
  [Numeration.base(2), 2],
  [Numeration.zeckendorf(), 16],
  [ostrowski("sqrt(2)"), 16],
  [ostrowski("1/sqrt(2)"), 16],
  [Numeration.tribonacci(), 149],
])("adder %# has the size of Walnut's", async (numeration, states) => {
  const prover = proverIn(numeration);
  const adder = define("adder", 3, ([x, y, z]) => equal(plus(variable(x), variable(y)), variable(z)));
  expect(await publish(prover, await prover.automatonOf(adder))).toHaveLength(states);
});
