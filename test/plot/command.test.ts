import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { describe, expect, test } from "vitest";
import { sweep } from "../../src/index.js";
import { readSweepRows } from "../../src/io/files/sweep-rows.js";
import { plotSweep } from "../../src/plot/index.js";
import { expectRefusal, nimber, scratchFolder } from "../support/command.js";

const DONE = { status: 0, stdout: "", stderr: "" };

test("the file's ending picks PNG or SVG", async () => {
  const cwd = scratchFolder();
  expect(await nimber("plot kayles --to 200 --fold 12 --out a.PNG", { cwd })).toEqual(DONE);
  expect(decode(readFileSync(join(cwd, "a.PNG")))).toMatchObject({ width: 1200, height: 720 });
  expect(await nimber("plot wythoff --to 50 --kind cold --theme dark --out a.svg", { cwd })).toEqual(DONE);
  expect(readFileSync(join(cwd, "a.svg"), "utf8")).toMatch(/^<svg .*#171b22.*slope 1\.6.*<\/svg>\n$/);
});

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

test.each([
  ["kayles --out a.png", /--to is missing/],
  ["kayles --to 9 --out a.jpg", /must end in \.png or \.svg/],
  ["kayles --to 1e15 --engine wasm --out missing/a.png", /cannot write missing.a\.png/],
  ["kayles --to 9 --kind heatmap --out a.png", /no heatmap plot; its kinds are values, fold/],
  ["kayles --to 9 --kind fold --out a.png", /needs a width/],
  ["kayles --to 9 --fold 0 --out a.png", /--fold must be at least 1/],
  ["kayles --to 9 --size 10x10 --out a.png", /at least 320/],
  ["kayles --to 9 --x a --out a.png", /--x is for a plot of a sweep/],
  ["kayles --to 9 --misere --out a.png", /split/],
  ["missing.csv --out a.png", /cannot read missing\.csv/],
])("plot %s is refused, and the old picture stays", async (args, cause) => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "a.png"), "old");
  await expectRefusal(`plot ${args}`, cause, { cwd });
  expect([readdirSync(cwd), readFileSync(join(cwd, "a.png"), "utf8")]).toEqual([["a.png"], "old"]);
});

describe("a sweep", () => {
  const CSV = 'a,b,game,proved,period\n1,2,"s:1,2",true,3\n1,3,"s:1,3",true,2\n2,3,"s:2,3",false,\n';
  const cellsOf = (svg) =>
    [...svg.matchAll(/<text x="[\d.]+" y="[\d.]+" fill="#[0f]{6}">(\d+)/g)].map(([, n]) => Number(n));

  async function svgOf(contents, options = {}) {
    const path = join(scratchFolder(), "sweep.csv");
    writeFileSync(path, contents);
    return (await plotSweep(readSweepRows(path), options)).svg;
  }

  test("gives one picture from its CSV, its JSON Lines and its rows", async () => {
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

  test("shows the largest of the games that share a cell, unless one has no result", async () => {
    const svg = await svgOf("a,b,c,game,period\n1,1,1,g,4\n1,1,2,g,9\n2,1,1,g,7\n2,1,2,g,\n");
    expect(cellsOf(svg)).toEqual([9]);
    expect(svg).toContain("a cell with several shows the largest");
  });

  test.each([
    ["decimal points", CSV.replace(/^(\d),(\d)/gm, "$1.0,$2.00")],
    ["CRLF and a mark", `\ufeff${CSV.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\ufeff${CSV}`, "utf16le")],
    ["semicolons", `sep=;\n${CSV.replaceAll(",", ";")}`],
    ["tabs and capitals", CSV.replaceAll(",", "\t").replace("game", "Game").replaceAll("true", "TRUE")],
    ["a title, remarks and empty rows", `My sweep,,,,\n\n# a, b, c and d\n${CSV},,,,\n\n`],
  ])("saved with %s reads the same", async (_, contents) => {
    expect(await svgOf(contents)).toBe(await svgOf(CSV));
  });

  test.each([
    ["", {}, /no header/],
    ["a,b,game\n", {}, /no rows/],
    ["a,game,period\n1,g,2\n", {}, /needs two parameters/],
    ["error,period,game,b,a\n,2,g,1,1\n", {}, /name them with --x and --y/],
    [`${CSV}n/a,4,g,true,1`, {}, /row 4 .*"n\/a" for a, not a number/],
    [CSV, { x: "c" }, /no column "c"/],
    [CSV, { colour: "periods" }, /no row of the sweep has a column "periods"/],
    [CSV, { colour: "game" }, /row 1 .*"s:1,2" for game, not a number/],
    [`${CSV}3,4`, {}, /line 5/],
    ['{"a":1,"b":2,"period":3}\n{"a":1,"b"', {}, /line 2/],
  ])("%j with %j is refused", async (contents, options, cause) => {
    await expect(svgOf(contents, options)).rejects.toMatchObject({
      name: "NimberError",
      message: expect.stringMatching(cause),
    });
  });
});
