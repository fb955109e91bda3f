import { expect, test } from "vitest";
import { readTableFile } from "../../../src/io/read/table.js";
import { readAll } from "./support.js";

const rowsIn = (contents) => readAll((path) => readTableFile(path, 1), contents);

test.each([
  ["a b-file with comments, CRLF and a byte order mark", "\ufeff# A002186\r\n\r\n1 1\r\n1000  2 # even\r\n"],
  ["tabs and old Mac line ends", "1\t1\r1000\t2"],
  ["a Markdown table in a fence", "```\n| n | value |\n|---|---|\n| 1 | 1 |\n| 1000 | 2 |\n```"],
  ["UTF-16", Buffer.from("\ufeffn,value\n1,1\n1000,2\n", "utf16le")],
  ["semicolons, a title and empty rows", "Kayles 2026;\n;\nn;value\n1;1,0\n;\n1000;2,0\n"],
  ["quotes and grouped thousands", '"n","value"\n"1","1"\n"1,000","2"\n'],
  ["reordered and extra columns", ",Value,N,remark\n0,1,1,odd\n1,2,1000,\n"],
])("%s read like a clean file", async (_, contents) => {
  expect(await rowsIn(contents)).toEqual([
    [1, 1],
    [1000, 2],
  ]);
});

test.each([
  ["1 1\n2 x\n", /line 2: "x"/],
  ["1 1\nx 2\n", /line 2: "x"/],
  ["heap,nimber\nNaN,1\n2,2\n", /line 2: "NaN"/],
  ["n,value\n,\nn/a,?\n2,2\n", /line 3: "n\/a"/],
  ["1 1.5\n", /line 1: "1.5"/],
  ["1.000;1\n", /line 1: "1.000"/],
  ["1 -1\n", /line 1: "-1"/],
  ["1,2,3\n", /3 columns/],
  ["# nothing\n", /no rows/],
])("the file %j is refused", async (contents, cause) => {
  await expect(rowsIn(contents)).rejects.toThrow(cause);
});
