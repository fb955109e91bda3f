import fc from "fast-check";
import { expect, test } from "vitest";
import { period, table } from "../../../src/index.js";

const games = fc.constantFrom(
  ["kayles", {}],
  ["0.07", { of: "outcome" }],
  ["subtraction:2,5,7", {}],
  ["subtraction:2,5,7", { misere: true }],
  ["allbut:2,3", {}],
  ["allbut:3,4,7", { of: "outcome" }],
);

test("evenly spaced heaps have their least period, by the theorem of their game", () =>
  fc.assert(
    fc.asyncProperty(games, fc.integer({ min: 1, max: 13 }), fc.nat(90), async ([game, options], slope, start) => {
      const along = `${slope}n+${start}`;
      const found = await period(game, { ...options, along });
      expect(found).toMatchObject({ proved: true, theorem: (await period(game, options)).theorem });
      const { values } = await table(game, { misere: options.misere, along, to: 400, engine: "wasm" });
      const terms = Array.from(values, (term) => (options.of ? Math.sign(term) : term));
      const steps = (from, shift) => [...new Set(terms.slice(from + shift).map((term, n) => term - terms[from + n]))];
      expect(steps(found.preperiod, found.period)).toEqual([found.saltus]);
      if (found.preperiod > 0) expect(steps(found.preperiod - 1, found.period)).toHaveLength(2);
      for (let shorter = 1; shorter < found.period; shorter++) expect(steps(200, shorter).length).toBeGreaterThan(1);
    }),
    { numRuns: 40 },
  ));
