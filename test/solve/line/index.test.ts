import fc from "fast-check";
import { expect, test } from "vitest";
import { blocks, cold, period, stats, table } from "../../../src/index.js";
import { anyPlay } from "../../support/play.js";
import { randomRule } from "../../support/rules.js";
import { PLAIN_MOVES, upTo, valuesOf, WALKS } from "../../support/sequences.js";

const numRuns = Number(process.env.RUNS ?? 40);
const engine = fc.constantFrom("auto", "wasm", "reference");
const LAST = 6;
/** Each is a heap's text and its meaning. Some run against the order of a table. */
const heap = fc.constantFrom(
  ["n", (n) => n],
  ["2", () => 2],
  ["n+1", (n) => n + 1],
  ["2n", (n) => 2 * n],
  [`${LAST}-n`, (n) => LAST - n],
  ["n/2", (n) => n >> 1],
  ["n^2%5", (n) => n ** 2 % 5],
  ["phi*n", (n) => Math.floor((n * (1 + Math.sqrt(5))) / 2)],
);
const line = fc.array(heap, { minLength: 3, maxLength: 3 }).filter(([[text]]) => text !== "2");

test("table, cold and stats along a line are those of brute force", () => {
  const rules = randomRule({ heaps: [1, 2, 2, 3], moves: PLAIN_MOVES });
  return fc.assert(
    fc.asyncProperty(rules, line, anyPlay, engine, fc.nat(3), async ({ text, heaps }, all, play, engine, from) => {
      const parts = all.slice(0, heaps);
      const valueAt = valuesOf(text, play);
      const rows = upTo(LAST, from)
        .map((n) => [n, valueAt(parts.map(([, at]) => at(n)))])
        .filter(([, value]) => value !== undefined);
      const values = rows.map(([, value]) => value);
      const options = { along: parts.map(([spelt]) => spelt).join(), from, to: LAST, engine, ...play };
      expect([...(await table(text, options)).values]).toEqual(values);
      expect((await cold(text, options)).positions).toEqual(rows.flatMap(([n, value]) => (value === 0 ? [[n]] : [])));
      if (rows.length > 0)
        expect(await stats(text, options)).toMatchObject({ max: Math.max(...values), count: rows.length });
    }),
    { numRuns },
  );
});

test("each order walks the table, up to a row or for a count of terms", () => {
  const order = fc.constantFrom("antidiagonals", "triangle");
  return fc.assert(
    fc.asyncProperty(
      randomRule({ heaps: [2], moves: PLAIN_MOVES }),
      order,
      anyPlay,
      engine,
      fc.nat(8),
      async ({ text }, order, play, engine, to) => {
        const values = WALKS[order](to)
          .map(valuesOf(text, play))
          .filter((value) => value !== undefined);
        const whole = await table(text, { order, to, engine, ...play });
        expect({ ...whole, values: [...whole.values] }).toMatchObject({ values, order, to, heaps: 2 });
        const terms = Math.ceil(0.8 * values.length);
        if (terms > 0)
          expect([...(await table(text, { order, terms, engine, ...play })).values]).toEqual(values.slice(0, terms));
      },
    ),
    { numRuns },
  );
});

test("a row needs only its own narrow box", async () => {
  // A square of this side has 10^12 cells. Row 2 is A004483: G(2,n) = n+2, n-1, n-1 as n is 0, 1, 2 modulo 3.
  const { values } = await table("wythoff", { along: "2,n", to: 1e6, memory: "64MB" });
  expect(values.length).toBe(1e6 + 1);
  expect(values.every((value, n) => value === n + (n % 3 === 0 ? 2 : -1))).toBe(true);
});

test("a formula answers for a line far outside any table", async () => {
  const { values, method } = await table("nim:heaps=2", { along: "n,10^9+n", terms: 50 });
  expect({ values: [...values], method }).toEqual({ values: upTo(49).map((n) => n ^ (1e9 + n)), method: "formula" });
});

test("blocks and period follow a line too", async () => {
  const values = [];
  for await (const block of blocks("wythoff", { along: "n,n", terms: 6 })) values.push(...block.values);
  expect(values).toEqual([0, 2, 1, 6, 7, 8]);
  const found = await period("wythoff", { along: "2,n", to: 500 });
  expect(found.apparent ?? found).toMatchObject({ period: 3, preperiod: 0, saltus: 3 });
});

test.each([
  [{ along: "n", to: 5 }, /1 heap, and wythoff has 2/],
  [{ along: "n,k", to: 5 }, /only variable is n/],
  [{ along: "2,3", to: 5 }, /no n/],
  [{ along: "n,3-n", to: 5 }, /negative heap at n = 5/],
  [{ along: "n,n", to: [5, 5] }, /bounds n/],
  [{ along: "n,n", order: "triangle", to: 5 }, /choose one/],
  [{ along: "n,n", terms: 5, to: 5 }, /replaces --to/],
  [{ along: "n,n", terms: 0 }, /--terms/],
  [{ terms: 5 }, /one sequence/],
  [{ order: "spiral", to: 5 }, /--order must be/],
])("%j is refused", (options, cause) => expect(table("wythoff", options)).rejects.toThrow(cause));
