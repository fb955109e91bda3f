import { expect, test } from "vitest";
import { readExpected } from "../../../src/io/read/expected/index.js";
import { readAll } from "./support.js";

const rowsIn = (contents, request) => readAll((path) => readExpected(path, { heaps: 1, ...request }), contents);

test.each([
  ["a b-file with comments, CRLF and a byte order mark", "\ufeff# A002186\r\n\r\n1 1\r\n1000  2 # even\r\n"],
  ["tabs and old Mac line ends", "1\t1\r1000\t2"],
  ["a Markdown table in a fence", "```\n| n | value |\n|---|---|\n| 1 | 1 |\n| 1000 | 2 |\n```"],
  ["NumPy's floats", "1.000000000000000000e+00 1.0e+00\n1e+03 2.000000\n"],
  ["the index of a pandas Series", ",g\n1,1\n1000,2\n"],
  ["a list in JSON", "[[1, 1],\n [1000, 2]]"],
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
  ["heap,g\n,0\n0,1\n", /line 2: ""/],
  [",0\n1,1\n2,2\n", /line 2: .*2 columns/],
  ["1 1.5\n", /line 1: "1.5"/],
  ["1.000;1\n", /line 1: "1.000"/],
  ["1 -1\n", /line 1: "-1"/],
  ["1,2,3\n4,5,6\n", /line 1: .*3 columns/],
  ["0\n1 5\n2\n", /line 2: .*2 columns/],
  ["1 1.23457E+11\n", /line 1: "1.23457E/],
  ["n\n0\n4\n", /--as cold/],
  ['{"positions":[[0]]}', /--as cold/],
  ['{"misere":true,"values":[1]}', /add --misere/],
  ['{"values":[0,1', /ends within/],
  ['{"values":[0,1],"from":3}', /must come before/],
  ["%S A000001 1,2\n%S A000002 1,2\n", /line 2: .*one entry/],
  ["# nothing\n", /no rows/],
])("the file %j is refused", async (contents, cause) => {
  await expect(rowsIn(contents)).rejects.toThrow(cause);
});

test.each([
  "0\n1\n2\n3\n1\n",
  "Kayles\n0, 1, 2, 3, 1\n",
  "0, 1, 2,\n3, 1\n",
  "[0, 1, 2, 3, 1]",
  '```json\n{"values": [0, 1, 2, 3, 1]}\n```\n',
  '"","x"\n"1",0\n"2",1\n"3",2\n"4",3\n"5",1\n',
  "%S A000001 0,1,2,\n%T A000001 3,1\n",
])("%j has bare values", async (contents) => {
  expect(await rowsIn(contents)).toEqual([0, 1, 2, 3, 1]);
});

test("an entry of the OEIS starts at its offset, unless it lists cold heaps", async () => {
  const entry = "%I A000001 #7\n%S A000001 4,\n%T A000001 9\n%N A000001 Two terms.\n%O A000001 5,1\n";
  expect((await rowsIn(entry)).join(" ")).toBe("5,4 6,9");
  expect(await rowsIn(entry, { cold: true })).toEqual([4, 9]);
});

test.each(["0,1,2,3\n4,5,6,7\n8,9,0,1\n2,3,4,5", ",0,1,2,3\n0,0,1,2,3\n1,4,5,6,7\n2,8,9,0,1\n3,2,3,4,5"])(
  "line x of the grid %j has the values at (x,y)",
  async (contents) => {
    const rows = await rowsIn(contents, { heaps: 2 });
    expect([rows.length, rows[6]]).toEqual([16, [1, 2, 6]]);
  },
);

test.each([
  ["0,0,0,7\n0,1,1,7\n", /neither x,y,value nor a square grid/],
  ["0,0\n1,2\n2,1\n3,5\n", /--as cold/],
  ["0 0\n1 1\n3 2\n", /line 3: its index is 3, not 2/],
])("%j is refused for two heaps", (contents, cause) => expect(rowsIn(contents, { heaps: 2 })).rejects.toThrow(cause));

test("three columns are a grid only where its edges are numbered", async () => {
  expect(await rowsIn("x\\y,0,1,2\n0,0,1,2\n1,1,2,0\n2,2,0,1", { heaps: 2 })).toHaveLength(9);
  expect(await rowsIn("0,1,2\n1,2,0\n2,0,1", { heaps: 2 })).toHaveLength(3);
});
