import { expect, test } from "vitest";
import { nimber, scratchFolder } from "../support/command.js";

test.each([
  "sweep URL",
  "sweep @URL",
  "sweep 0.? --out URL",
  "sweep 0.? --checkpoint URL",
  "sweep subtraction:{a} --for URL",
  "sweep subtraction:{a} --for a=1..2 --where URL",
  "table URL --to 9",
  "table URL.mjs --to 9",
  "table subtraction:@URL --to 9",
  "verify kayles --to 9 --against URL",
  "plot URL.csv --out a.png",
])("a server's URL in the wrong place keeps its password to itself: %s", async (line) => {
  const args = line.replace("URL", "redis://me:sesame@host:6379/0");
  const { status, stdout, stderr } = await nimber(args, { cwd: scratchFolder(), env: { NIMBER_DEBUG: "1" } });
  expect([status, stdout + stderr]).toEqual([2, expect.not.stringContaining("sesame")]);
});
