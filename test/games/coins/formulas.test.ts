import fc from "fast-check";
import { expect, test } from "vitest";
import { partsOf } from "../../../src/games/game.js";
import { parseGame } from "../../../src/games/spec.js";
import { table, verify, winningMoves } from "../../../src/index.js";
import { box, compareFormula, firstFew, spellOption } from "../../support/agreement.js";
import { GOOGOL } from "../support.js";
import { MAY_TURN } from "./support.js";

const NAMES = Object.keys(MAY_TURN);
const PRODUCTS = NAMES.flatMap((first) => NAMES.map((second) => `tartan:${first},${second}`));

test.each([
  ["turning-turtles", 70],
  ["mock-turtles", 40],
  ["ruler", 70],
  ["turnips", 250],
  ...PRODUCTS.map((name) => [name, 7]),
])("the formula of %s agrees with its moves up to %i", async (name, to) => {
  const game = parseGame(name);
  expect(await compareFormula(game, box(game, to))).toMatchObject({ faults: [], silent: [] });
});

test.each([...NAMES, ...PRODUCTS].filter((name) => !name.includes("ruler")))("the rule of %s has its moves", (name) => {
  const game = parseGame(name);
  const optionsBy = (rules) => box(game, 6).map((position) => Array.from(rules.moves(position), spellOption).sort());
  expect(optionsBy(parseGame(game.rule))).toEqual(optionsBy(game));
});

test("Grunt has the values of Grundy's game, also as a factor", async () => {
  expect(await verify("grunt", { to: 500, against: "grundy" })).toMatchObject({ agree: true });
  const { values } = await table("tartan:turning-turtles,grunt", { to: [1, 500] });
  expect([...values.slice(501)]).toEqual([...(await table("grundy", { to: 500 })).values]);
});

test.each(["turning-turtles", "mock-turtles"])("%s moves from a huge place to any lower value", (name) => {
  const { formula } = parseGame(name);
  fc.assert(
    fc.property(fc.bigInt(1n, GOOGOL), fc.bigInt(0n, GOOGOL), (place, seed) => {
      const target = seed % formula.value([place]);
      const moves = firstFew(formula.movesTo([place], target), 3).map(partsOf);
      expect(moves).not.toEqual([]);
      for (const heads of moves) {
        expect(heads.reduce((sum, head) => sum ^ formula.value(head), 0n)).toBe(target);
        expect(heads.filter(([other]) => other < 1n || other >= place)).toEqual([]);
      }
    }),
  );
});

test("a move in Ruler is found at a huge place, unless it is too long to write", async () => {
  const place = 2n ** 100n;
  const { moves } = await winningMoves("ruler", [place, 3n]);
  expect(moves).toEqual([{ component: 0, from: [place], to: [[place - 1n]], turn: [[place - 1n], [place]] }]);
  await expect(winningMoves("ruler", [place, place / 2n])).rejects.toMatchObject({ code: "LIMIT" });
});
