import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { table, writeCold, writeTable } from "../../src/index.js";
import { readTableFile } from "../../src/io/files/table-reader.js";
import { TextBuffer } from "../../src/io/text-buffer.js";
import { scratchFolder } from "../support/command.js";

async function written(write, game, options) {
  const chunks = [];
  await write(game, { ...options, out: (chunk) => chunks.push(chunk) });
  return Buffer.concat(chunks);
}

async function rowsIn(contents, heaps = 1) {
  const path = join(scratchFolder(), "table");
  writeFileSync(path, contents);
  const rows = [];
  for await (const row of readTableFile(path, heaps)) rows.push(row);
  return rows;
}

test("numbers of any length are spelt right", () => {
  const nearPower = fc.tuple(fc.nat(15), fc.integer({ min: -1, max: 1 })).map(([power, off]) => 10 ** power + off);
  const text = new TextBuffer();
  fc.assert(
    fc.property(fc.oneof(fc.maxSafeNat(), nearPower, fc.nat()), (n) => {
      text.start(20);
      text.number(n);
      expect(Buffer.from(text.bytes()).toString()).toBe(String(n));
    }),
    { numRuns: 2000 },
  );
});

test.each([
  ["kayles", { from: 3, to: 5, format: "bfile" }, "3 3\n4 1\n5 4\n"],
  ["kayles", { to: 1, format: "csv" }, "n,value\n0,0\n1,1\n"],
  ["subtraction:1", { to: 1, format: "csv", misere: true }, "n,outcome\n0,N\n1,P\n"],
  ["wythoff", { to: 1, format: "csv" }, "x,y,value\n0,0,0\n0,1,1\n1,0,1\n1,1,2\n"],
  ["euclid", { to: 2, format: "csv" }, "x,y,value\n1,1,0\n1,2,1\n2,1,1\n2,2,0\n"],
  ["wythoff", { to: 1 }, "     0:   0   1\n     1:   1   2\n# wythoff: values by kernel\n"],
])("the table of %s with %j", async (game, options, expected) => {
  expect(String(await written(writeTable, game, options))).toBe(expected);
});

test("cold positions as CSV, a b-file and JSON", async () => {
  expect(String(await written(writeCold, "wythoff", { to: 2, format: "csv" }))).toBe("x,y\n0,0\n1,2\n2,1\n");
  expect(String(await written(writeCold, "subtraction:squares", { to: 6, format: "bfile" }))).toBe("1 0\n2 2\n3 5\n");
  expect(JSON.parse(await written(writeCold, "grundy", { from: 3, to: 9, format: "json" })).positions).toEqual([
    [4],
    [7],
  ]);
});

test("JSON and npy hold the whole table, across a change of width", async () => {
  const { values } = await table("officers", { to: 40_000 });
  const json = JSON.parse(await written(writeTable, "officers", { to: 40_000, format: "json" }));
  expect(json).toEqual({
    game: "officers",
    heaps: 1,
    misere: false,
    from: 0,
    to: 40_000,
    method: "kernel",
    values: [...values],
  });
  const npy = await written(writeTable, "officers", { to: 40_000, format: "npy" });
  const start = 10 + npy.readUInt16LE(8);
  expect(npy.toString("latin1", 0, 8)).toBe("\x93NUMPY\x01\x00");
  expect(npy.toString("latin1", 10, start)).toMatch(
    /^\{'descr': '<u4', 'fortran_order': False, 'shape': \(40001,\), \} *\n$/,
  );
  expect(start % 64).toBe(0);
  expect(npy.subarray(start).equals(Buffer.from(Uint32Array.from(values).buffer))).toBe(true);
});

test("a slow reader holds the run back", async () => {
  let pending = 0;
  let most = 0;
  const out = async () => {
    most = Math.max(most, ++pending);
    await new Promise((resolve) => setImmediate(resolve));
    pending--;
  };
  await writeTable("kayles", { to: 1e6, out });
  expect(most).toBe(1);
});

test.each([
  ["a b-file with comments, CRLF and a byte order mark", "\ufeff# A002186\r\n\r\n1 1\r\n1000  2 # even\r\n"],
  ["tabs and old Mac line ends", "1\t1\r1000\t2"],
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
