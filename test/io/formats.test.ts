import { expect, test } from "vitest";
import { table, writeCold, writeTable } from "../../src/index.js";
import { formatOfPath } from "../../src/io/formats/index.js";
import { RecordEncoder } from "../../src/io/record-encoder.js";

async function written(write, game, options) {
  const chunks = [];
  await write(game, { ...options, out: (chunk) => chunks.push(chunk) });
  return Buffer.concat(chunks);
}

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
  ["data/b002186.txt", "bfile"],
  ["kayles.B", "bfile"],
  ["kayles.CSV", "csv"],
  ["kayles.json", "json"],
  ["kayles.npy", "npy"],
  ["club2.txt", undefined],
])("a table in %s is written as %s", (path, format) => {
  expect(formatOfPath(path, "table")).toBe(format);
});

test.each([
  ["text", "Two\n n  value  note\n 1     10   a,b\n 2     -3\n"],
  ["bfile", "1 10\n2 -3\n"],
  ["csv", 'n,value,note\n1,10,"a,b"\n2,-3,\n'],
  ["json", '{"game":"g","rows":[1,2]}\n'],
])("records as %s", (format, expected) => {
  const encoder = new RecordEncoder(format, {
    title: "Two",
    columns: ["n", "value", "note"],
    widths: [2, 5, 4],
    cells: (row) => row,
    json: { fields: { game: "g" }, list: "rows", record: ([n]) => `${n}` },
  });
  encoder.add([1, 10n, "a,b"]);
  const first = encoder.take();
  encoder.add([2, -3, ""]);
  expect(String(Buffer.concat([first, encoder.finish()]))).toBe(expected);
});
