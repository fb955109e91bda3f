import { expect, test } from "vitest";
import { rowsOf, TRIPLE, textOf, triples } from "./support.js";

test.each([
  [TRIPLE, triples(9), "period=a+c", (row) => row.period === row.a + row.c],
  [TRIPLE, triples(9), ["preperiod=0", "checkedTo<3c"], (row) => row.preperiod === 0 && row.checkedTo < 3 * row.c],
  [TRIPLE, triples(9), "period/(c-b-1)>=2", (row) => row.c > row.b + 1 && row.period / (row.c - row.b - 1) >= 2],
  ["0.0?", { to: 400 }, "period<10", (row) => row.proved && row.period < 10],
  ["0.0?", { to: 400 }, "proved=false or period<10", (row) => !row.proved || row.period < 10],
  ["0.0?", { to: 400 }, "proved", (row) => row.proved],
  ["0.?7", { task: "stats", to: 99 }, "checksum%3=0 or max<4", (row) => row.checksum % 3 === 0 || row.max < 4],
  [["nim", "grundy"], { to: 300 }, "apparentSaltus=1 or saltus=1", (row) => row.game === "nim"],
  [["0.3F3", "grundy"], { to: 300 }, "apparentSaltus=5", (row) => row.game === "0.3F3"],
])("%s %j with the check %j gives the rows that fail it", async (games, options, check, holds) => {
  const all = await rowsOf(games, options);
  const failing = all.filter((row) => !holds(row));
  expect(failing.length).toBeGreaterThan(0);
  expect(failing.length).toBeLessThan(all.length);
  expect(await rowsOf(games, { ...options, check })).toEqual(failing);
});

test("a game that fails keeps its row", async () => {
  expect(await rowsOf(["kayles", "kayle"], { check: "period=12" })).toEqual([
    { game: "kayle", error: expect.any(String) },
  ]);
});

test.each([
  ["max=1", /"max", and a row's numbers are a, b, c, proved, period/],
  ["period+1", /no condition/],
  ["lcm(a,b)=period", /"lcm"/],
  ["period=", /ends too soon/],
  [7, /must be text/],
])("the check %j is refused", (check, cause) =>
  expect(textOf(TRIPLE, { ...triples(4), check })).rejects.toThrow(cause),
);
