import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { plainSweep } from "../../bench/plain/sweep.js";
import { period } from "../../src/index.js";
import { SmallSubtraction } from "../../src/theory/period/small-subtraction.js";
import { rowsOf, TRIPLE, textOf, triples } from "./support.js";

describe("the fast path for small subtraction sets", () => {
  test("gives what period gives, whatever the budget", async () => {
    const small = await SmallSubtraction.open();
    const sets = fc.oneof(
      ...[
        [12, 12],
        [60, 6],
        [400, 4],
      ].map(([max, maxLength]) => fc.uniqueArray(fc.integer({ min: 1, max }), { minLength: 1, maxLength })),
    );
    let answered = 0;
    const play = fc.constantFrom("value", "outcome", "misere");
    const property = fc.asyncProperty(sets, fc.nat(5000), play, async (set, budget, play) => {
      const moves = set.toSorted((a, b) => a - b);
      const options = { of: play === "value" ? play : "outcome", misere: play === "misere", engine: "reference" };
      const { checkedTo } = await period(`subtraction:${moves}`, { ...options, to: budget });
      for (const to of [budget, checkedTo, Math.max(0, checkedTo - 1)]) {
        const quick = small.period(moves, to, play !== "value", options.misere);
        if (!quick) continue;
        answered++;
        expect(quick).toEqual(await period(`subtraction:${moves}`, { ...options, to }));
      }
    });
    await fc.assert(property, { numRuns: 200 });
    small.close();
    expect(answered).toBeGreaterThan(500);
  });

  test.each(["csv", "jsonl"])("writes the same %s as the reference", async (format) => {
    const options = { for: ["a=-1..3", "b=2..9,40"], to: 60, format };
    for (const template of ["subtraction:{b},{a+2},{a+b}", "subtraction:{b}", "subtraction:1,2,3,4,{b},6,7,8"]) {
      expect(await textOf(template, options)).toBe(await textOf(template, { ...options, engine: "reference" }));
    }
  });

  test("hands on a period that is longer than its table", async () => {
    const rows = await rowsOf("subtraction:10,25,33,48,{a}", { for: "a=58", of: "outcome", to: 1e7 });
    expect(rows).toMatchObject([{ proved: true, period: 1_101_605 }]);
  });

  test("agrees with a plain loop", async () => {
    const rows = await rowsOf(TRIPLE, triples(40));
    const sum = (field) => rows.reduce((total, row) => total + row[field], 0);
    expect({ games: rows.length, periods: sum("period"), preperiods: sum("preperiod") }).toEqual(plainSweep(40));
  });
});
