import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { sweep } from "../../src/index.js";
import { plotSweep } from "../../src/plot/index.js";
import { cellsOf } from "../plot/support.js";
import { expectRefusal, nimber, scratchFolder } from "../support/command.js";

const DONE = { status: 0, stdout: "", stderr: "" };

test("the file's ending picks PNG or SVG", async () => {
  const cwd = scratchFolder();
  expect(await nimber("plot kayles --to 200 --fold 12 --out a.PNG", { cwd })).toEqual(DONE);
  expect(decode(readFileSync(join(cwd, "a.PNG")))).toMatchObject({ width: 1200, height: 720 });
  expect(await nimber("plot wythoff --to 50 --kind cold --theme dark --out a.svg", { cwd })).toEqual(DONE);
  expect(readFileSync(join(cwd, "a.svg"), "utf8")).toMatch(/^<svg .*#171b22.*slope 1\.6.*<\/svg>\n$/);
});

test.each([
  ["kayles --out a.png", /--to is missing/],
  ["kayles --to 9 --out a.jpg", /must end in \.png or \.svg/],
  ["kayles --to 1e15 --engine wasm --out missing/a.png", /cannot write missing.a\.png/],
  ["kayles --to 9 --kind heatmap --out a.png", /no heatmap plot; its kinds are values, fold/],
  ["kayles --to 9 --kind fold --out a.png", /needs a width/],
  ["kayles --to 9 --fold 0 --out a.png", /--fold must be at least 1/],
  ["kayles --to 9 --size 10x10 --out a.png", /at least 320/],
  ["kayles --to 9 --x a --out a.png", /--x is for a plot of a sweep/],
  ["kayles --to 9 --pass --out a.png", /split/],
  ["missing.csv --out a.png", /cannot read missing\.csv/],
])("plot %s is refused, and the old picture stays", async (args, cause) => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "a.png"), "old");
  await expectRefusal(`plot ${args}`, cause, { cwd });
  expect([readdirSync(cwd), readFileSync(join(cwd, "a.png"), "utf8")]).toEqual([["a.png"], "old"]);
});

test("a sweep gives one picture from its CSV, its JSON Lines and its rows", async () => {
  const cwd = scratchFolder();
  const drawn = [];
  for (const file of ["pairs.csv", "pairs.jsonl"]) {
    await nimber(`sweep subtraction:{a},{b} --for a=0..2 --for b=3..4 --out ${file}`, { cwd });
    expect(await nimber(`plot ${file} --out a.svg`, { cwd })).toEqual(DONE);
    drawn.push(readFileSync(join(cwd, "a.svg"), "utf8").trim());
  }
  const { svg } = await plotSweep(sweep("subtraction:{a},{b}", { for: ["a=0..2", "b=3..4"] }), { name: "pairs" });
  expect(drawn).toEqual([svg, svg]);
  // {a, b} has period a + b, or 2a where b is an odd multiple of a. A move of 0 is no game.
  expect(cellsOf(svg)).toEqual([2, 5, 5, 6]);
  expect(svg).toContain("a game has no result");
});
