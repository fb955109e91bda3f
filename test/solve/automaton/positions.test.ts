import { expect, test } from "vitest";
import { startRun } from "../../../src/api/options.js";
import { parseGame } from "../../../src/games/spec.js";
import { table, value, winningMoves } from "../../../src/index.js";
import { ProvedSets } from "../../../src/solve/automaton/positions.js";
import { planOnDemand } from "../../../src/solve/planner.js";
import { collected, spellOptions, tuplesUpTo, WYTHOFF } from "../../support/automata.js";

const HUGE = 10n ** 100n;
const leftBy = ({ moves }) => moves.map(({ to }) => String(to)).sort();

test.each([
  [WYTHOFF, "wythoff", {}],
  [WYTHOFF, "wythoff", { misere: true }],
  [`${WYTHOFF}; terminal x+y<=2`, "wythoff-terminal:k=2", {}],
  [parseGame("splythoff").rule, "splythoff", {}],
  [parseGame("beta-nim:beta=sqrt(5)").rule, "beta-nim:beta=sqrt(5)", {}],
])(
  "at 10^100, %s is played as by the formula of %s %j",
  async (rule, name, options) => {
    const position = [HUGE, HUGE + HUGE / 3n];
    const found = await winningMoves(rule, position, options);
    expect(found.method).toBe("automaton");
    expect(leftBy(found)).toEqual(leftBy(await winningMoves(name, position, options)));
    expect(await value(rule, found.moves[0].to[0], options)).toMatchObject({ outcome: "P", method: "automaton" });
  },
  60_000,
);

test("small values are found too, and decide a sum", async () => {
  const king = "x,y -> x-1,y | x,y-1 | x-1,y-1";
  for (const [x, y] of tuplesUpTo(2, 1)) {
    const { value: expected } = await value(king, [10 + x, 6 + y]);
    expect(await value(king, [HUGE + BigInt(x), 6n + BigInt(y)])).toMatchObject({
      value: expected,
      method: "automaton",
    });
  }
  expect(await value(WYTHOFF, [HUGE, HUGE])).toMatchObject({ value: null, outcome: "N", method: "automaton" });
});

test.each([
  ["x,y -> x-t,y if t<3 | x,y-t if t<3 | () if x=y+2", {}, 2],
  ["x,y -> x-t,y | x,y-t | x-t,y-t", { block: 3 }, 2],
  ["n -> n-1 | n-4 | () if n=7", { misere: true }, 1],
])("on small heaps, the cold options of %s %j are those of the table", async (rule, options, heaps) => {
  const sets = new ProvedSets({ ...startRun(rule, options), plan: planOnDemand });
  const { values } = await table(rule, { ...options, to: 9 });
  const isCold = (option) => ("sum" in option ? !options.misere : values[Number(option.join(""))] === 0);
  for (const position of tuplesUpTo(heaps, 9)) {
    const found = await collected(sets.movesTo(position.map(BigInt), 0n));
    expect(spellOptions(found)).toEqual(spellOptions([...parseGame(rule).moves(position)].filter(isCold)));
  }
});

test.each([
  ["n -> n-t^2", [HUGE]],
  [`${WYTHOFF} | x-1,y-2 | x-2,y-1`, [HUGE, HUGE]],
])("%s has no proof, and is refused", (game, position) =>
  expect(value(game, position)).rejects.toMatchObject({ code: "LIMIT", message: expect.stringMatching(/too large/) }),
);

test("a rule's `valid` is tested at any size", async () => {
  const game = "n -> n-1 | n-2; valid n%5!=0";
  for (const rest of [1n, 2n, 3n, 4n])
    expect((await value(game, HUGE + rest)).value).toBe((await value(game, 1000n + rest)).value);
  await expect(value(game, HUGE)).rejects.toMatchObject({ code: "BAD_POSITION" });
});

test("a block that is too large to count is refused", () =>
  expect(value("wythoff", [HUGE, 5n], { block: 1000 })).rejects.toMatchObject({ code: "LIMIT" }));
