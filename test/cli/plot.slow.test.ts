import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { nimber, scratchFolder } from "../support/command.js";

test("ten times the heaps, up to 10^8, take no more memory", async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "peak.cjs"), `process.on("exit", () => console.log(process.resourceUsage().maxRSS))`);
  const env = { ...process.env, NODE_OPTIONS: "--require ./peak.cjs" };
  const peakKilobytes = async (to) =>
    Number((await nimber(`plot subtraction:1,3,4 --to ${to} --threads 1 --out a.svg`, { cwd, env })).stdout);
  const [small, large] = [await peakKilobytes("1e7"), await peakKilobytes("1e8")];
  expect(large - small).toBeLessThan(40_000);
  expect(readFileSync(join(cwd, "a.svg"), "utf8")).toContain("Heaps 0 to 100,000,000; the largest value is 3");
});
