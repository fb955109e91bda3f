import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { plainValue } from "../../bench/plain/chomp.js";
import { openSearch } from "../../src/engines/graph/index.js";
import { parseGame } from "../../src/games/spec.js";
import { winningMoves } from "../../src/index.js";
import { RulesSolver } from "../../src/reference/rules.js";
import { Job } from "../../src/runtime/job.js";
import { startOf, valuesBySearch } from "./support.js";

const job = new Job();
const spelt = (positions) => [...positions].map(String).sort();

async function valueOfStart(name) {
  const game = parseGame(name);
  return (await valuesBySearch(game, [startOf(game)]))[0];
}

describe("chomp", () => {
  const chomp = parseGame("chomp");

  test.each([
    [2, [1, 2, 4, 5, 7, 8, 10, 11]],
    [3, [2, 4, 5, 9, 11, 12, 13, 16]],
    [4, [3, 5, 9, 6, 13, 16, 19, 12]],
    [5, [4, 7, 11, 13, 6, 21, 23, 22]],
  ])("rectangles of %i rows", async (rows, values) => {
    const bars = values.map((_, columns) => Array(rows).fill(columns + 1));
    expect(await valuesBySearch(chomp, bars)).toEqual(values);
    expect(bars.map((bar) => plainValue(chomp, bar))).toEqual(values);
  });

  test("8 rows of 10 have two winning moves", async () => {
    const search = await openSearch(chomp, job);
    const winning = [];
    for (const option of chomp.moves(Array(8).fill(10)))
      if ((await search.outcome(option)) === "P") winning.push(option);
    search.close();
    expect(spelt(winning)).toEqual(["10,10,10,10,5,5,5,5", "10,10,10,8,8,8,8,8"]);
  });

  test.each([[[26, 26, 0]], [[9, 1, 1, 1, 1, 1, 1, 1, 1]], [[5, 5, 5, 5, 5]]])(
    "the formula holds wherever it speaks, inside %j",
    async (whole) => {
      const bars = new Map([[String(whole), whole]]);
      for (const bar of bars.values()) for (const option of chomp.moves(bar)) bars.set(String(option), option);
      const values = await valuesBySearch(chomp, bars.values());
      const known = new Map([...bars.keys()].map((key, at) => [key, values[at]]));
      let spoken = 0;
      for (const [key, bar] of bars) {
        const big = bar.map(BigInt);
        expect([undefined, BigInt(known.get(key))]).toContain(chomp.formula.value(big));
        expect([undefined, known.get(key) > 0 ? "N" : "P"]).toContain(chomp.formula.outcome(big));
        for (let target = 0; target < 45; target++) {
          const listed = chomp.formula.movesTo(big, BigInt(target));
          if (!listed) continue;
          spoken++;
          expect(spelt(listed)).toEqual(
            spelt([...chomp.moves(bar)].filter((option) => known.get(String(option)) === target)),
          );
        }
      }
      expect(spoken).toBeGreaterThan(1000);
    },
  );
});

describe("the divisor game", () => {
  const divisorGame = parseGame("divisor-game");

  test("has its known values", async () => {
    const known = {
      1: 0,
      2: 1,
      4: 2,
      6: 2,
      8: 3,
      12: 4,
      24: 5,
      30: 3,
      36: 5,
      60: 5,
      72: 9,
      120: 6,
      180: 6,
      210: 1,
      360: 14,
      2310: 2,
    };
    expect(
      await valuesBySearch(
        divisorGame,
        Object.keys(known).map((n) => [Number(n)]),
      ),
    ).toEqual(Object.values(known));
  });

  test("is the poset game of divisibility, whatever the primes are called", async () => {
    const rules = new RulesSolver(divisorGame, job);
    for (const n of [90, 126, 150, 350, 490, 675, 770]) {
      const divisors = Array.from({ length: n - 1 }, (_, at) => at + 2).filter((d) => n % d === 0);
      const pairs = divisors.flatMap((a) => divisors.filter((b) => b > a && b % a === 0).map((b) => `${a}<${b}`));
      const value = await valueOfStart(`poset-game:${pairs}`);
      expect([await valueOfStart(`divisor-game:n=${n}`), await rules.value([n])]).toEqual([value, value]);
    }
  });

  test("a position has the value and outcome of its rules, whatever parts it falls into", () => {
    const tops = fc.array(fc.constantFrom(1, 2, 9, 12, 15, 35, 49, 77, 121, 143), { minLength: 1, maxLength: 4 });
    const rules = new RulesSolver(divisorGame, job);
    return fc.assert(
      fc.asyncProperty(tops, async (position) => {
        const wanted = await rules.value(position);
        expect(await valuesBySearch(divisorGame, [position])).toEqual([wanted]);
        expect((await winningMoves("divisor-game", position)).outcome).toBe(wanted > 0 ? "N" : "P");
      }),
    );
  });

  test("coprime parts are searched one at a time", async () => {
    const search = await openSearch(divisorGame, job, { effort: 50_000 });
    const [a, b] = [6 ** 4, 35 ** 4 * 5];
    expect(await search.value([a, b])).toBe((await search.value([a])) ^ (await search.value([b])));
    search.close();
  });

  test("keeps its primes where smaller ones would not fit", async () => {
    const tops = [5 ** 22, 3 ** 32 * 2, 2 ** 20 * 7 ** 11, 2 ** 21];
    expect(divisorGame.canonical([3 ** 33, 2 ** 32 * 5 ** 8])).toEqual([3 ** 33, 2 ** 32 * 5 ** 8]);
    expect(divisorGame.canonical(tops).every(Number.isSafeInteger)).toBe(true);
  });
});

describe("subset take-away", () => {
  test.each([[[1]], [[0, 2]], [[1, 0, 3]], [[0, 1, 0, 1]], [[1, 2, 1, 0, 2]]])(
    "subsets of size 1..k have the values %j",
    async (values) => {
      const n = values.length;
      const starts = values.map((_, at) => startOf(parseGame(`subset-takeaway:n=${n},k=${at + 1}`)));
      expect(await valuesBySearch(parseGame(`subset-takeaway:n=${n},k=${n}`), starts)).toEqual(values);
    },
  );

  // OEIS A014466 and A006602, or Dedekind's numbers less one.
  test("5 elements have 7580 positions, and 209 up to renaming", () => {
    const game = parseGame("subset-takeaway:n=5,k=5");
    const positions = new Map([[String(startOf(game)), startOf(game)]]);
    for (const position of positions.values())
      for (const option of game.moves(position)) positions.set(String(option), option);
    expect(positions.size).toBe(7580);
    expect([...positions.values()].every(game.valid)).toBe(true);
    expect(new Set([...positions.values()].map((position) => String(game.canonical(position)))).size).toBe(209);
  });

  test("a lone n starts Gale's game, through 6 elements", () => {
    const game = parseGame("subset-takeaway");
    expect(startOf(game, [3])).toEqual([0b1111110, 0]);
    expect(() => startOf(game, [7])).toThrow("through 6 elements");
    expect(game.valid([0b1010, 0])).toBe(false);
  });
});

describe("poset games", () => {
  test("chains are Nim heaps, across the edge of a word", async () => {
    const chain = (name, length) => Array.from({ length }, (_, at) => `${name}${at}`).join("<");
    expect(await valueOfStart(`poset-game:${chain("a", 70)},${chain("b", 33)},c`)).toBe(70 ^ 33 ^ 1);
  });

  test("a random poset has the value that its definition gives", () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(fc.nat(8), fc.nat(8)), { minLength: 1, maxLength: 14 }), async (pairs) => {
        const edges = pairs.map(([a, b]) => [Math.min(a, b), Math.max(a, b) + 1]);
        const isAbove = (upper, lower) => upper === lower || edges.some(([a, b]) => a === lower && isAbove(upper, b));
        const plain = { moves: (left) => left.map((pick) => left.filter((element) => !isAbove(element, pick))) };
        const value = plainValue(plain, [...new Set(edges.flat())]);
        const game = parseGame(`poset-game:${edges.map(([a, b]) => `(${9 - a},${9 - b})`)}`);
        expect(await valueOfStart(game.name)).toBe(value);
        expect([undefined, value > 0 ? "N" : "P"]).toContain(game.formula.outcome(game.start([])));
      }),
    ));

  test("order, repeats and spaces in a name do not matter", () => {
    expect(parseGame("poset-game: z, B < 10, (9, b), 9<b<10, 9").name).toBe("poset-game:9<b,b<10,z");
  });

  test.each([
    ["poset-game", "is missing"],
    ["poset-game:a<b,b<c,c<b", "b < c < b"],
    ["poset-game:a<", "no element or chain"],
    ["poset-game:a-b", "write a<b"],
    [`poset-game:${Array.from({ length: 1025 }, (_, at) => at)}`, "at most 1024"],
  ])("a bad name is refused (%#)", (name, cause) => {
    expect(() => parseGame(name)).toThrow(cause);
  });
});
