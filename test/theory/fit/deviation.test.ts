import { expect, test } from "vitest";
import { cold, fitBeatty } from "../../../src/index.js";
import { MAHARAJA } from "../../support/sequences.js";

test("Maharaja Nim stays near the golden line, within the bounds of its own column", async () => {
  const { deviation } = await fitBeatty(MAHARAJA, { to: 3000 });
  const { positions } = await cold(MAHARAJA, { to: 3000, pairs: true });
  const strays = positions.map(([a, b]) => b - (a * (1 + Math.sqrt(5))) / 2);
  expect(deviation).toMatchObject({ conjecture: "(1+sqrt(5))/2", pairs: positions.length });
  expect(deviation.between).toEqual([
    Math.floor(1000 * Math.min(...strays)) / 1000,
    Math.ceil(1000 * Math.max(...strays)) / 1000,
  ]);
});

test("Splythoff's slope is the Tribonacci constant, which is no quadratic", async () => {
  const { slope, conjecture } = (await fitBeatty("splythoff", { to: 3000 })).deviation;
  expect(slope ** 3).toBeCloseTo(slope ** 2 + slope + 1, 3);
  expect(conjecture).toBeNull();
});

test("pairs on one exact line have no deviation, and a Beatty pair has no such field", async () => {
  expect((await fitBeatty("nim:heaps=2", { to: 50 })).deviation).toMatchObject({ slope: 1, between: [0, 0] });
  expect(await fitBeatty("wythoff", { to: 50 })).not.toHaveProperty("deviation");
});
