import fc from "fast-check";
import { expect, test } from "vitest";
import { fitBeatty } from "../../../src/index.js";
import { Job } from "../../../src/runtime/job.js";
import { fitShifted } from "../../../src/theory/fit/shifted.js";
import { upTo } from "../../support/sequences.js";

const GOLDEN = { alpha: "(1+sqrt(5))/2", beta: "(3+sqrt(5))/2" };

// Ho, "Variants of Wythoff's game translating its P-positions"; and Fraenkel's misere Wythoff.
test.each([
  ["f-wythoff", {}, { shift: 1, first: 0 }, "0,0"],
  ["f-wythoff", { value: 1 }, { shift: 2, first: 0 }, "0,1"],
  ["f-wythoff", { value: 2 }, { shift: 4, first: 0 }, "0,2 1,3"],
  ["wythoff", { misere: true }, { shift: 0, first: 2 }, "0,1 2,2"],
])("%s %j is Wythoff's pair with %j", async (game, options, formula, exceptions) => {
  const fit = await fitBeatty(game, { to: 200, engine: "wasm", ...options });
  expect(fit).toMatchObject({ fits: false, deviation: null, shifted: { ...formula, conjecture: GOLDEN } });
  expect(fit.shifted.exceptions.join(" ")).toBe(exceptions);
});

test("the formula and its exceptions give back exactly the pairs of the box", () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 300 }),
      fc.integer({ min: -3, max: 6 }),
      fc.integer({ min: 4, max: 8 }),
      fc.nat(3),
      fc.integer({ min: 900, max: 2000 }),
      async (k, shift, first, others, to) => {
        const pairsOf = (beta, shift, first) =>
          upTo(to, first)
            .map((n) => [beta / (beta - 1), beta].map((slope) => Math.floor(n * slope) + shift))
            .filter(([, b]) => b <= to);
        const all = [...upTo(others).map((b) => [0, 20 + b]), ...pairsOf(2 + (k * Math.PI) / 250, shift, first)];
        const fit = await fitShifted({ a: all.map(([a]) => a), b: all.map(([, b]) => b) }, to, new Job({}));
        const again = pairsOf(fit.beta.about + 1e-10, fit.shift, fit.first);
        expect([...fit.exceptions, ...again]).toEqual(all);
        expect([fit.exceptions.length, fit.last - fit.first + 1]).toEqual([others + 1, again.length]);
      },
    ),
    { numRuns: 50 },
  ));

test.each([
  ["splythoff", 1000],
  ["st-wythoff:s=2,t=1", 1000],
  ["x,y -> x-t,y | x,y-t | x-t,y-t; terminal x=0 and y=1", 1000],
  ["f-wythoff", 15],
])("%s up to %i gets no such formula", async (game, to) => {
  expect(await fitBeatty(game, { to })).toMatchObject({ fits: false, shifted: null });
});
