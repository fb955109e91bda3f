import { expect, test } from "vitest";
import { cold } from "../../src/api/cold.js";
import { COLD_PAIR_METHODS, openColdPairs } from "../../src/engines/cold-pairs.js";
import { parseGame } from "../../src/games/spec.js";
import { RulesSolver } from "../../src/reference/rules.js";
import { Job } from "../../src/runtime/job.js";
import { forcing } from "./lattice/support.js";

async function coldFromRules(game, to, misere = false, job = new Job()) {
  const heaps = [];
  for await (const batch of openColdPairs({ ...game, formula: undefined }, to, job, misere)) heaps.push(...batch);
  return heaps;
}

const NAMES = [
  "st-wythoff:s=2,t=2",
  "triangular-nim",
  "triangular-wythoff:c=1",
  "splythoff",
  "f-wythoff",
  "modular-nim:m=12",
  "euclid",
];

test.each(NAMES)("%s agrees with the reference in both plays, by each method", async (name) => {
  const game = parseGame(name);
  for (const misere of [false, true]) {
    const solver = new RulesSolver(game, new Job(), misere);
    for (const to of [0, 1, 16]) {
      const expected = [];
      for (let x = 0; x <= to; x++) {
        for (let y = 0; y <= to; y++) {
          if (game.valid?.([x, y]) !== false && (await solver.value([x, y])) === 0) expected.push(x, y);
        }
      }
      for (const method of COLD_PAIR_METHODS) {
        const { job, ran } = forcing([method]);
        expect(await coldFromRules(game, to, misere, job)).toEqual(expected);
        expect([...ran]).toEqual([method]);
      }
    }
  }
});

test.each(NAMES)("%s agrees with its formula up to 300", async (name) => {
  const game = parseGame(name);
  expect((await coldFromRules(game, 300)).join()).toBe([...game.formula.cold(300)].join());
});

test("a game of one's own reaches the engine through `cold`", async () => {
  const { moves, reaches, formula } = parseGame("splythoff");
  const { positions } = await cold({ heaps: 2, moves, reaches }, { to: 600, memory: "1MB" });
  expect(positions).toEqual([...formula.cold(600)]);
});

test("rules that break their promise or throw are named with the position", async () => {
  const game = { name: "swap", heaps: 2, moves: ([x, y]) => (x > y ? [[y, x]] : []), reaches: () => false };
  await expect(coldFromRules(game, 5)).rejects.toThrow(/moves\(\[1,0\]\) gave \[0,1\].*smaller total/);
  const reaches = () => JSON.parse("{");
  await expect(coldFromRules({ ...game, reaches }, 5)).rejects.toThrow(/reaches.*\[0,1\]\) threw/);
});

test("a range that cannot be done is refused at once", () => {
  const game = parseGame("splythoff");
  expect(() => openColdPairs(game, 1e6, new Job(), false)).toThrow(/--to is at most 32767/);
  expect(() => openColdPairs(game, 30_000, new Job({ memory: 2 ** 20 }), false)).toThrow(/--to \d+ fits/);
});
