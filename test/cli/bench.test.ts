import { test } from "vitest";
import { expectRefusal } from "../support/command.js";

test("an unknown suite is refused", () => expectRefusal("bench fastest", /one of reference/));

test("a release that is not built is refused", () => expectRefusal("bench rules --release test", /"npm ci"/));

test("the open games are summed up by kind, and all together", async () => {
  const { works, kinds } = await nimberJson("bench open --only 0.14 --to 3000 --rounds 1");
  const ratios = works.map(({ timings }) => timings[1].ratio);
  expect(kinds.map(({ kind, count }) => [kind, count])).toEqual([
    ["thin", 2],
    ["narrow", 1],
    ["sparse", 1],
    ["all", 4],
  ]);
  expect(kinds[3].mean ** 4).toBeCloseTo(
    ratios.reduce((product, ratio) => product * ratio),
    10,
  );
  expect(kinds[3].worst.ratio).toBe(Math.min(...ratios));
});

test("the serial part is timed apart from the rest", async () => {
  const { works } = await nimberJson([
    "bench",
    "threads",
    "--only",
    "serial part of 0.004",
    "--to",
    20_000,
    "--rounds",
    1,
  ]);
  expect(works[0].serialShare).toBeGreaterThan(0);
  expect(works[0].serialShare).toBeLessThan(1);
});
