import fc from "fast-check";
import { expect, test } from "vitest";
import { verify } from "../../../src/index.js";
import { randomRule } from "../../support/rules.js";
import { PLAIN_MOVES, upTo, valuesOf, WALKS } from "../../support/sequences.js";

const rule = (heaps) => randomRule({ heaps: [heaps], moves: PLAIN_MOVES, withClauses: false }).map(({ text }) => text);
const part = fc.integer({ min: -3, max: 3 });

test.each([1, 2])("the first mismatch under a shift, on %i heaps, is that of brute force", (heaps) =>
  fc.assert(
    fc.asyncProperty(
      rule(heaps),
      rule(heaps),
      fc.array(part, { minLength: heaps, maxLength: heaps }),
      fc.boolean(),
      async (game, against, shift, isCold) => {
        const moved = (position) => position.map((heap, at) => heap + shift[at]);
        const positions = (heaps === 1 ? upTo(6).map((n) => [n]) : WALKS.rows(6)).filter(
          (position) => Math.min(...moved(position)) >= 0,
        );
        const [ours, theirs] = [valuesOf(game), valuesOf(against)];
        const seen = isCold ? Math.sign : Number;
        const at = positions.findIndex((position) => seen(ours(position)) !== seen(theirs(moved(position))));
        const { checked, mismatch } = await verify(game, { against, shift, to: 6, as: isCold ? "cold" : "values" });
        expect([checked, mismatch?.position]).toEqual([at < 0 ? positions.length : at + 1, positions[at]]);
      },
    ),
    { numRuns: Number(process.env.RUNS ?? 25) },
  ),
);

test("Dawson's chess is Dawson's Kayles one heap on, and the wrong sign gets a hint", async () => {
  expect(await verify("0.137", { against: "0.07", shift: 1, to: 500 })).toMatchObject({ agree: true, checked: 501 });
  expect(await verify("0.07", { against: "0.137", shift: "-1", to: 500 })).toMatchObject({ agree: true, checked: 500 });
  const wrong = await verify("0.07", { against: "0.137", shift: 1, to: 500 });
  expect(wrong).toMatchObject({ agree: false, notes: [expect.stringMatching(/--shift -1/)] });
});

test("F-Wythoff has Wythoff's cold positions moved by one, but not its values", async () => {
  const options = { against: "f-wythoff", shift: 1, to: 60 };
  expect(await verify("wythoff", { ...options, as: "cold" })).toMatchObject({ agree: true, checked: 61 ** 2 });
  expect((await verify("wythoff", options)).agree).toBe(false);
});

test("a line is held against a game on one heap, the same line of another game, or its own box", async () => {
  expect(await verify("wythoff", { along: "0,n+2", against: "nim", shift: 2, terms: 40 })).toMatchObject({
    agree: true,
    checked: 40,
  });
  const { mismatch } = await verify("wythoff", { along: "n,n", against: "nim:heaps=2", to: 9 });
  expect(mismatch).toEqual({ position: [1], claims: { computed: 2, expected: 0 } });
  expect(await verify("wythoff", { along: "2,n", to: 9 })).toMatchObject({ agree: true, checked: 30 });
});

test("a shift moves a list as it does a game", async () => {
  expect(await verify("subtraction:1,2", { against: [9, 0, 1, 2, 0], shift: 1 })).toMatchObject({
    agree: true,
    checked: 4,
  });
  expect(await verify("subtraction:1,2", { against: [[0, 2]], shift: -2 })).toMatchObject({ agree: true, checked: 1 });
});

test.each([
  ["kayles", { shift: 1, to: 5 }, /--shift needs/],
  ["kayles", { against: "nim", shift: -9, to: 5 }, /no position/],
  ["kayles", { against: "nim", shift: "1,2", to: 5 }, /give one/],
  ["kayles", { against: "nim", shift: 0.5, to: 5 }, /--shift/],
  ["kayles", { against: [0], as: "cold", shift: 1 }, /list of positions/],
  ["euclid", { against: "euclid", shift: 1, to: 5 }, /only one of them has the position 0,0/],
  ["wythoff", { against: "wythoff", pairs: true, to: 5 }, /--pairs needs a file/],
])("verify %s %j is refused", (game, options, cause) => expect(verify(game, options)).rejects.toThrow(cause));
