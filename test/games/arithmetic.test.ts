import { describe, expect, test } from "vitest";
import { engineFor } from "../../src/engines/registry.js";
import { arithmeticGames } from "../../src/games/arithmetic/index.js";
import { partsOf } from "../../src/games/game.js";
import { parseGame } from "../../src/games/spec.js";
import { value, winningMoves } from "../../src/index.js";
import { openRulesReference } from "../../src/reference/rules.js";
import { Job } from "../../src/runtime/job.js";
import { box, compareFormula, firstFew } from "../support/agreement.js";
import { drainAndClose, firstDifference } from "../support/streams.js";

const byRules = (game, to) => drainAndClose(openRulesReference(game, { to, job: new Job() }));
const bySieve = (game, to, more = {}) =>
  drainAndClose(engineFor(game, false).openTable({ to, job: new Job(), ...more }));

const FIRST_TWENTY = {
  maliquot: "0 1 1 2 1 2 1 3 2 2 1 3 1 2 2 4 1 3 1 3",
  saliquot: "1 2 1 3 1 2 1 4 1 2 1 3 1 2 1 5 1 2 1 3",
  maliquant: "1 1 2 1 3 2 4 1 5 3 6 2 7 4 8 1 9 5 10 3",
  saliquant: "0 0 1 1 2 1 3 3 4 2 5 4 6 6 7 7 8 4 9 7",
  totative: "0 1 2 1 3 1 4 1 2 1 5 1 6 1 2 1 7 1 8 1",
  nontotative: "0 1 1 2 1 3 1 4 2 5 1 6 1 7 4 8 1 9 1 10",
  totient: "0 1 0 0 1 0 1 1 1 1 0 1 0 1 0 0 1 1 0 0",
  nontotient: "0 1 1 0 1 1 1 1 0 0 1 0 1 0 0 0 1 1 1 1",
  "m-tau": "0 1 1 0 1 0 1 0 0 0 1 0 1 0 0 1 1 0 1 0",
  "s-tau": "1 1 0 0 1 0 0 1 1 1 0 1 1 0 1 1 0 0 1 1",
  "m-big-omega": "0 1 1 0 1 0 1 0 0 0 1 0 1 0 0 1 1 0 1 0",
  "s-big-omega": "0 1 0 0 1 1 0 0 1 1 0 0 1 1 0 1 0 1 0 1",
  "m-omega": "0 1 1 1 1 0 1 1 1 0 1 0 1 0 0 1 1 0 1 0",
  "s-omega": "0 1 0 1 0 0 1 0 1 1 0 0 1 1 0 1 0 0 1 1",
  dividing: "0 1 1 1 1 2 1 1 2 2 1 2 1 2 2 1 1 3 1 2",
  "divide-and-residue": "0 1 2 1 2 3 2 3 4 3 4 3 4 3 4 3 4 5 4 5",
  "complement-grundy": "0 1 1 1 1 2 2 2 2 2 2 2 2 2 2 2 2 3 3 4",
  "divide-throw-residue": "0 1 2 1 3 2 4 1 5 3 6 2 7 4 8 1 9 5 10 3",
  "residue-throw-divisor": "0 1 1 1 2 2 2 2 2 2 3 3 3 3 3 3 3 3 3 3",
  "m-factoring": "0 0 0 1 0 1 0 2 1 1 0 2 0 1 1 3 0 2 0 2",
  "s-factoring": "0 0 0 1 0 0 0 2 1 0 0 2 0 0 0 1 0 3 0 2",
  "full-set-maliquot": "0 1 1 0 1 1 1 0 0 1 1 0 1 1 1 0 1 0 1 0",
};

describe.each(Object.entries(FIRST_TWENTY))("%s", (name, values) => {
  const game = parseGame(name);

  test("has its known first values", async () => {
    expect((await byRules(game, 20)).join(" ")).toBe(`0 ${values}`);
  });

  if (game.shape) {
    test("is sieved as its rules say", async () => {
      const to = /residue|complement/.test(name) ? 200 : /quant|totative/.test(name) ? 700 : 1500;
      expect(firstDifference(await bySieve(game, to), await byRules(game, to))).toBeNull();
    });
  }

  if (game.formula) {
    test("has the formula that its rules give", async () => {
      const { faults, answers } = await compareFormula(game, box(game, 200));
      expect(faults).toEqual([]);
      expect(answers).toBeGreaterThan(100);
    });
  }

  if (game.shape && game.formula) {
    test("has the formula that its sieve gives, past the sieve's first stretch", async () => {
      const sieved = await bySieve(game, 132_000);
      for (let heap = 130_500; heap <= 132_000; heap++) {
        expect(Number(game.formula.value([BigInt(heap)]) ?? sieved[heap])).toBe(sieved[heap]);
      }
    });
  }
});

test.each([
  ["divide-and-residue", 7, 53],
  ["complement-grundy", 8, 16],
])("%s has values %i and %i at 100 and 1000", async (name, ...known) => {
  const values = await bySieve(parseGame(name), 1000);
  expect([values[100], values[1000]]).toEqual(known);
});

describe("huge heaps", () => {
  test.each([
    ["maliquot", 200n],
    ["saliquot", 101n],
    ["dividing", 101n],
    ["m-factoring", 199n],
    ["totative", 1n],
    ["maliquant", (5n ** 100n + 1n) / 2n],
    ["divide-throw-residue", (5n ** 100n + 1n) / 2n],
    ["residue-throw-divisor", 331n],
  ])("%s at 10^100 has its value, and moves to smaller ones", (name, value) => {
    const { formula } = parseGame(name);
    expect(formula.value([10n ** 100n])).toBe(value);
    // In the games that leave equal heaps, the moves to most values are too long to write out.
    const targets = name.startsWith("divid") ? [0n] : [0n, value / 2n, value - 1n];
    for (const target of targets) {
      const moves = firstFew(formula.movesTo([10n ** 100n], target), 2);
      const values = moves.map((move) => partsOf(move).reduce((sum, part) => sum ^ formula.value(part), 0n));
      expect(new Set(values)).toEqual(new Set([target]));
    }
  });

  test("a heap that cannot be factored has no value, though it may have an outcome", () => {
    const { formula } = parseGame("maliquot");
    const heap = [(2n ** 61n - 1n) * (2n ** 89n - 1n)];
    expect([formula.value(heap), formula.outcome(heap)]).toEqual([undefined, "N"]);
  });

  test("a move to more heaps than can be written out is named and refused", () => {
    expect(() => [...parseGame("dividing").formula.movesTo([3n ** 30n], 0n)]).toThrow(/205891132094649" heaps of "1"/);
  });
});

describe("the sieve", () => {
  test.each(["n/2", "n", "0", "2n", "n%7", "(37n)%101", "sqrt(n)", "n/pi", "100/n", "abs(n-90)/2"])(
    "gives Maximum Nim with f=%s",
    async (f) => {
      const game = parseGame(`maximum-nim:f=${f}`);
      for (const to of [0, 1, 2, 255, 256, 300]) expect(await bySieve(game, to)).toEqual(await byRules(game, to));
    },
  );

  test("widens its values, and gives outcomes", async () => {
    const game = parseGame("maximum-nim:f=n/2");
    const values = await bySieve(game, 140_000);
    expect([values[510], values[512], values[131_072], values[139_999]]).toEqual([255, 256, 65_536, 2187]);
    expect(await bySieve(game, 2000, { outcomes: "normal" })).toEqual(values.slice(0, 2001).map(Math.sign));
  });

  test("states its limit before it starts", async () => {
    const job = new Job({ memory: 2 ** 20 });
    await expect(engineFor(parseGame("totient"), false).openTable({ to: 1e6, job })).rejects.toThrow(
      /needs 5.7 MB.*--to 170000 fits/,
    );
    await expect(bySieve(parseGame("totient"), Number.POSITIVE_INFINITY, { job })).rejects.toThrow(/fills its memory/);
  });
});

describe("misere play", () => {
  test("a game with a sieve that splits heaps has misere outcomes", async () => {
    // Heaps of 1 have no move, so a prime has just one; 4 can go to 2 + 2, and 9 to 3 + 3 + 3.
    const outcomes = [];
    for (const heap of [1, 2, 3, 4, 9]) outcomes.push((await value("dividing", [heap], { misere: true })).outcome);
    expect(outcomes.join("")).toBe("NPPPN");
    expect((await winningMoves("dividing", [9], { misere: true })).moves.map(({ to }) => to)).toEqual([
      [[3n], [3n], [3n]],
    ]);
  });

  test("a move to a billion heaps is refused", async () => {
    await expect(value("dividing", [1e9], { misere: true })).rejects.toMatchObject({ code: "LIMIT" });
  });

  test("a sieve says that it splits heaps exactly where its rules do", () => {
    for (const game of arithmeticGames.map(({ name }) => parseGame(name)).filter(({ shape }) => shape)) {
      const splits = [...game.moves([12])].some((option) => partsOf(option).length > 1);
      expect(game.shape.splits ?? false, game.name).toBe(splits);
    }
  });
});
