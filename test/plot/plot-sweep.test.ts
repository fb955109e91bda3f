import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readSweepRows } from "../../src/io/read/sweep-rows.js";
import { plotSweep } from "../../src/plot/index.js";
import { scratchFolder } from "../support/command.js";
import { cellsOf } from "./support.js";

describe("a sweep", () => {
  const CSV = 'a,b,game,proved,period\n1,2,"s:1,2",true,3\n1,3,"s:1,3",true,2\n2,3,"s:2,3",false,\n';
  async function svgOf(contents, options = {}) {
    const path = join(scratchFolder(), "sweep.csv");
    writeFileSync(path, contents);
    return (await plotSweep(readSweepRows(path), options)).svg;
  }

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
