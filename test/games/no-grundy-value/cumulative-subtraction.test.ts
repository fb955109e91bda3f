import fc from "fast-check";
import { expect, test } from "vitest";
import { otherGame } from "../../../src/index.js";
import { rowsOf } from "./support.js";

function byDefinition(takes, to) {
  const rows = [];
  for (let heap = 0; heap <= to; heap++) {
    const legal = takes.filter((take) => take <= heap);
    const value = legal.length > 0 ? Math.max(...legal.map((take) => take - rows[heap - take].value)) : 0;
    rows.push({ heap, value, takes: legal.filter((take) => take - rows[heap - take].value === value) });
  }
  return rows;
}

test.each([
  ["2,3", 8, "0 0 2 3 3 1 0 1 2 3 2 1 0 1 2 3"],
  ["5,7", 31, "0 0 0 0 0 5 5 7 7 7 7 7 2 2 0 0 0 3 3 5 5 7 7 7 4 4 2 2 0 1 1 3"],
  ["1,5,7", 19, "0 1 0 1 0 5 4 7 6 7 6 7 2 3 0 1 0 3 2 5"],
  ["2,10,13,14", 116, "0 0 2 2"],
])("{%s} converges at %i", async (set, convergence, scores) => {
  const name = `cumulative-subtraction:${set}`;
  const rows = await rowsOf(name, { to: scores.split(" ").length - 1 });
  expect(rows.map(({ value }) => value).join(" ")).toBe(scores);
  expect(await otherGame(name).period()).toMatchObject({ proved: true, convergence });
});

test("scores, best takes, convergence and the least period are those of the definition", () => {
  const sets = fc.uniqueArray(fc.integer({ min: 1, max: 14 }), { minLength: 1, maxLength: 5 });
  const law = async (set) => {
    const name = `cumulative-subtraction:${set}`;
    const takes = set.toSorted((a, b) => a - b);
    const rows = byDefinition(takes, 600);
    const lastBreak = (period) =>
      rows.findLastIndex(({ heap, value }) => value !== (rows[heap + period]?.value ?? value));
    const period = rows.findIndex(({ heap }) => heap > 0 && lastBreak(heap) < 450);
    const convergence = rows.findLastIndex((row) => row.takes.at(-1) !== takes.at(-1)) + 1;
    const proof = await otherGame(name).period();
    expect(await rowsOf(name, { to: 600 })).toEqual(rows);
    expect(await rowsOf(name, { from: 590, to: 600, engine: "reference" })).toEqual(rows.slice(590));
    expect(proof).toMatchObject({ period, preperiod: lastBreak(period) + 1, convergence });
    expect((await otherGame(name).period({ to: proof.checkedTo })).proved).toBe(true);
    expect((await otherGame(name).period({ to: proof.checkedTo - 1 })).proved).toBe(false);
    const far = await otherGame(name).value(10n ** 100n * BigInt(period) + 600n);
    expect(far).toEqual({ value: rows[600].value, takes: rows[600].takes, method: "period" });
  };
  return fc.assert(fc.asyncProperty(sets, law), { numRuns: 60 });
});

test("a heap past both `to` and the proof is refused, and a long run can be cancelled", async () => {
  const game = otherGame("cumulative-subtraction:999999,1000000");
  await expect(game.value("10^20", { to: 1000 })).rejects.toThrow(/no period proved up to heap 1000/);
  await expect(game.period({ signal: AbortSignal.timeout(20) })).rejects.toMatchObject({ code: "ABORTED" });
});
