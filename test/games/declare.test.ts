import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { families } from "../../src/games/catalog.js";
import { partsOf, tableHeaps } from "../../src/games/game.js";
import { parseGame } from "../../src/games/spec.js";
import { cold, games, stats, table, value } from "../../src/index.js";
import { box, spellOption } from "../support/agreement.js";
import DIGESTS from "./option-digests.json" with { type: "json" };

/** The largest heap, by the number of heaps. */
const SIDES = [0, 40, 12, 5, 3, 3];
const positionsOf = (game) => box(game, SIDES[tableHeaps(game)]);
const listed = (game, position, spell = spellOption) => [...new Set(Array.from(game.moves(position), spell))];

// The digests were taken from moves that were written as plain loops, with no rule. They cover the order of the options,
// which is that of the winning moves, except in st-wythoff, whose loops took its two cones by turns.
describe.each(Object.entries(DIGESTS))("%s", (name, digest) => {
  test("has the positions and options of its definition", () => {
    const game = parseGame(name);
    const inOrder = (options) => (name.startsWith("st-wythoff") ? options.sort() : options);
    const rows = positionsOf(game).map((position) => `${position}: ${inOrder(listed(game, position))}`);
    expect(createHash("sha256").update(rows.join("\n")).digest("hex").slice(0, 12)).toBe(digest);
  });

  test("prints a rule that is the same game", () => {
    const [game, typed] = [parseGame(name), parseGame(games(name).rule)];
    const spell = (option) => spellOption({ sum: partsOf(option).map((part) => game.canonical?.(part) ?? part) });
    const optionsBy = (rules) => positionsOf(rules).map((at) => `${at}: ${listed(rules, at, spell).sort()}`);
    expect(optionsBy(typed)).toEqual(optionsBy(game));
  });
});

test("only these games have no rule", () => {
  const without = games().filter(({ impartial, rule }) => impartial && rule === null);
  expect(without.map(({ name }) => name).join(" ")).toBe(
    "beatty-invariant greedy-triples tower-nim rotisserie-nim antonim greedy-nim totient nontotient m-tau s-tau " +
      "m-big-omega s-big-omega m-omega s-omega dividing divide-and-residue complement-grundy " +
      "divide-throw-residue m-factoring s-factoring full-set-maliquot ruler poset-game divisor-game subset-takeaway graph",
  );
});

test.each([
  ["more heaps than a rule may have", "nim:heaps=13"],
  ["more moves than a rule may have", `subtraction:${Array.from({ length: 1001 }, (_, at) => 2 * at + 1)}`],
  ["more free names than a move may have", "mixed-radix-nim:base=2,heaps=12"],
  ["a function that rules lack", "subtraction:factorials"],
  ["a table whose rows are only the starts", "fibonacci-nim:heaps=1"],
])("a game with %s prints no rule, and is still played", async (_, name) => {
  expect(games(name).rule).toBeNull();
  expect((await value(name, [4], { engine: "reference" })).outcome).toBe(name.includes(":1,") ? "P" : "N");
});

test("a game on any number of heaps takes more than a rule may have", async () => {
  const ones = (count) => new Array(count).fill(1);
  for (const engine of ["wasm", "reference"]) {
    expect((await value("nim", [...ones(13), 2], { engine })).value).toBe(3n);
    expect((await value("moore-nim:k=2", [...ones(3), ...new Array(10).fill(0)], { engine })).value).toBe(0n);
  }
});

test.each([
  ["wythoff", { rays: [{ step: [1, 0] }, { step: [0, 1] }, { step: [1, 1] }] }],
  ["k-wythoff:k=300", { rays: [{ step: [1, 0] }, { step: [0, 1] }, { step: [1, 1], thickness: 300 }] }],
  ["wythoff-hofstadter", { rays: [{}, {}, { step: [1, 1] }], terminal: { sumAtMost: 2 } }],
  ["beta-wythoff:beta=pi", { rays: [{}, {}, { step: [1, 1], thickness: 3, whenEachHeap: expect.any(Function) }] }],
  ["beta-nim:beta=e", { rays: [{}, {}, { shift: [1, 0], thickness: 2 }, { shift: [0, 1], thickness: 2 }] }],
  ["yama-wythoff:c=2", { rays: [{ least: 2, shift: [0, -1] }, { least: 2, shift: [-1, 0] }, { thickness: 3 }] }],
  ["wythoff-3-subsets", { rays: new Array(7).fill({}) }],
  ["grundy", { kind: "splitting", digits: [4], unequal: true }],
  ["subtraction:squares", { kind: "infinite-subtraction" }],
  ["subtraction:cubes", { kind: "infinite-subtraction" }],
  ["subtraction:triangular", { kind: "infinite-subtraction" }],
])("the rule of %s gives it the shape of its kernel", (name, shape) => {
  expect(parseGame(name).shape).toMatchObject(shape);
});

test.each(["kayles", "4.7", "0.3F", "0.1248", "subtraction:1..5,9", "allbut:3,9..20"])(
  "the shape that the name %s spells is the one that its rule gives",
  (name) => expect({ ...parseGame(games(name).rule).shape }).toEqual(parseGame(name).shape),
);

test.each(families.filter(({ kernel }) => kernel))("the page of $name names the shape of its rule", (family) => {
  for (const name of family.examples ?? [family.name]) expect(games(name).shape).toBe(parseGame(name).shape.kind);
});

test("a formula answers for a table that the kernel of its game's rule could not hold", async () => {
  const far = await cold("maliquant", { from: 10 ** 12, to: 10 ** 12 + 100 });
  expect(far).toMatchObject({ positions: [], method: "formula" });
  expect(await stats("nim:heaps=3", { to: 15, memory: 2 ** 12 })).toMatchObject({ max: 15, method: "formula" });
});

test.each([
  ["a long head", `base=${new Array(1000).fill(3).with(1, 2).with(998, 2)}`],
  ["a long cycle", `repeat=${new Array(100).fill(3).with(1, 2)}`],
  ["a huge radix", "base=2,3,2^51"],
])("Mixed-Radix Nim in a base with %s has a rule that is compiled", async (_, base) => {
  const name = `mixed-radix-nim:${base}`;
  const { values } = await table(name, { to: 20 });
  expect(await table(games(name).rule, { to: 20 })).toMatchObject({ values, method: "kernel" });
});
