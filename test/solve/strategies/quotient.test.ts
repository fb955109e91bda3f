import fc from "fast-check";
import { expect, test } from "vitest";
import { parseGame } from "../../../src/games/spec.js";
import { cold, options, prepare, quotient, table, value, verify, winningMoves } from "../../../src/index.js";
import { directSearch, elementIn, heapGame } from "../../support/misere.js";
import { rowsOf, textOf } from "../../sweep/support.js";

const misere = true;
const HUGE = 10n ** 100n;
const keyOf = (component, parts) => `${component}:${parts.map(String).sort().join("+")}`;

test("every engine gives the misere table of a direct search, also where the game does not say that it splits", async () => {
  const methods = new Set();
  await fc.assert(
    fc.asyncProperty(heapGame, async (name) => {
      const { isCold } = directSearch(name);
      const expected = Array.from({ length: 15 }, (_, heap) => Number(!isCold([heap])));
      for (const game of [name, { name: "own", moves: parseGame(name).moves }]) {
        for (const engine of ["auto", "wasm", "reference"]) {
          const { values, method } = await table(game, { to: 14, misere, engine });
          expect([...values]).toEqual(expected);
          methods.add(method);
        }
      }
    }),
    { numRuns: 20 },
  );
  expect([...methods]).toEqual(expect.arrayContaining(["quotient", "search"]));
});

test("a table goes as far as the period of the quotient, and past a partial quotient by search", async () => {
  const found = await cold("kayles", { to: 1e15, misere });
  expect([found.method, [...found.positions].flat()]).toEqual(["period", [1, 4, 9, 12, 20]]);
  const { isCold } = directSearch("0.310114");
  const wild = await table("0.310114", { to: 24, misere });
  expect([wild.method, ...wild.values]).toEqual([
    "search",
    ...Array.from({ length: 25 }, (_, heap) => Number(!isCold([heap]))),
  ]);
  expect(await verify("kayles", { to: 32, misere })).toMatchObject({ agree: true, compared: ["rules", "quotient"] });
});

test("the winning moves of heaps past the proof are just those options that the quotient calls cold", async () => {
  const games = [
    "kayles",
    "0.75",
    "0.123",
    "0.34",
    "4.56",
    "0.712",
    "subtraction:2,5",
    "0.31A",
    "0.33A",
    "n -> a & n-1-a for a=0.. | a & n-2-a for a=0..",
  ];
  const heaps = fc.array(fc.oneof(fc.integer({ min: 0, max: 30 }), fc.integer({ min: 30, max: 330 })), {
    maxLength: 2,
  });
  let count = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...games),
      fc.integer({ min: 170, max: 260 }),
      heaps,
      async (game, large, others) => {
        const sum = [large, ...others, 40];
        const solved = await quotient(game);
        const { optionsOf } = directSearch(game);
        const isCold = (left) => solved.pPortion.includes(elementIn(solved, left));
        const expected = sum.flatMap((heap, at) =>
          optionsOf([heap])
            .filter((parts) => isCold(sum.toSpliced(at, 1, ...parts.flat())))
            .map((parts) => keyOf(at, parts)),
        );
        const { moves, outcome, method } = await winningMoves(game, sum, { misere, limit: 1e6 });
        expect([method, outcome]).toEqual(["quotient", isCold(sum) ? "P" : "N"]);
        expect(moves.map(({ component, to }) => keyOf(component, to)).sort()).toEqual([...new Set(expected)].sort());
        count += moves.length;
      },
    ),
    { numRuns: Number(process.env.RUNS ?? 40) },
  );
  expect(count).toBeGreaterThan(100);
});

test.each([
  ["kayles", [27, 9]],
  ["kayles", [33]],
  ["dawson-kayles", [25, 10, 4]],
])("the quotient and the search agree on the moves and options of %s at %j", async (game, sum) => {
  for (const call of [winningMoves, options]) {
    const searched = await call(game, sum, { misere, engine: "reference" });
    expect(await call(game, sum, { misere })).toEqual({ ...searched, method: "quotient" });
    expect(searched.method).toBe("search");
  }
});

test("a heap of 10^100 has its moves, each to a cold sum with the right number of tokens", async () => {
  const { moves, truncated } = await winningMoves("kayles", [HUGE, 3n], { misere, limit: 20 });
  expect([moves.length, truncated]).toEqual([20, true]);
  for (const { component, from, to } of moves) {
    expect([1n, 2n]).toContain(from[0] - to.flat().reduce((total, heap) => total + heap, 0n));
    expect((await value("kayles", [HUGE, 3n].toSpliced(component, 1, ...to.flat()), { misere })).outcome).toBe("P");
  }
});

test("a game whose parts outgrow their heap has its quotient early, and one with few options is searched", async () => {
  const { isCold } = directSearch("s-factoring");
  const { values, method } = await table("s-factoring", { to: 30, misere });
  expect([method, ...values.slice(0, 9)]).toEqual([
    "quotient",
    ...[0, 1, 2, 3, 4, 5, 6, 7, 8].map((heap) => Number(!isCold([heap]))),
  ]);
  expect((await value("m-factoring", 100_000, { misere })).method).toBe("search");
});

test("a heap that no quotient reaches is refused with the cause", async () => {
  await expect(value("kayles", HUGE, { misere, to: 50 })).rejects.toThrow(/too large to search.*not solved by heap 50/);
});

test("a prepared solver takes its misere moves from the quotient, and not from the outcomes of the parts", async () => {
  const solver = await prepare("kayles", { to: 20, misere });
  const { isCold, optionsOf } = directSearch("kayles");
  for (let heap = 0; heap <= 24; heap++) {
    const expected = isCold([heap]) ? [] : optionsOf([heap]).filter((parts) => isCold(parts.flat()));
    expect(solver.winningMoves(heap)).toEqual(expected);
  }
  expect(solver.outcome(HUGE)).toBe("N");
  const searched = await prepare("kayles", { to: 20, misere, engine: "reference" });
  expect(() => searched.winningMoves(7)).toThrow(/no misere quotient/);
});

test("a sweep classifies a family", async () => {
  const rows = await rowsOf(["0.75", "0.31011", "0.26", "wythoff"], { task: "quotient", to: 22 });
  expect(rows).toMatchObject([
    { solved: true, order: 8, period: 2, preperiod: 8 },
    { solved: false, lastHeap: 4, stoppedBy: "order" },
    { solved: false, lastHeap: 22, order: 50, period: null },
    { error: expect.stringMatching(/one heap/) },
  ]);
  expect(await textOf(["0.75"], { task: "quotient", format: "csv" })).toBe(
    "game,solved,order,pSize,period,preperiod,lastHeap,stoppedBy,growth,notes,error\n0.75,true,8,2,2,8,21,,1:2/1 2:6/2 5:8/2,,\n",
  );
});

test("two names of one game share its quotient", async () => {
  const sum = (second) => [
    { game: "kayles", position: "10^30" },
    { game: second, position: 9 },
  ];
  expect(await value(sum("0.77"), { misere: true })).toEqual(await value(sum("kayles"), { misere: true }));
});
