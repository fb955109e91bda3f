import { closeSync, lstatSync, mkdirSync, openSync, readdirSync, readFileSync, symlinkSync, writeSync } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { writeTable } from "../../../src/index.js";
import { scratchFolder } from "../../support/command.js";

vi.mock("node:fs/promises", { spy: true });

const ROWS = "n,value\n0,0\n1,1\n2,2\n";

test.each([undefined, "run"])("a dangling link is written through, with the checkpoint %s", async (name) => {
  const at = join.bind(null, scratchFolder());
  mkdirSync(at("deep/er"), { recursive: true });
  symlinkSync("deep/er", at("short"));
  symlinkSync("short/../next", at("t.csv"));
  symlinkSync("real.csv", at("deep/next"));
  symlinkSync("deep/saved", at("run"));
  await writeTable("kayles", { to: 2, out: at("t.csv"), checkpoint: name && at(name) });
  expect(readFileSync(at("deep/real.csv"), "utf8")).toBe(ROWS);
  for (const link of ["t.csv", "deep/next", "run"]) expect(lstatSync(at(link)).isSymbolicLink()).toBe(true);
});

test("a circle of links and a missing folder are refused", async () => {
  const at = join.bind(null, scratchFolder());
  symlinkSync("loop", at("loop"));
  await expect(writeTable("kayles", { to: 2, out: at("loop") })).rejects.toThrow(/links lead in a circle/);
  await expect(writeTable("kayles", { to: 2, out: at("none/") })).rejects.toThrow(/no such file or folder/);
  expect(readdirSync(at())).toEqual(["loop"]);
});

test.skipIf(process.platform === "win32")("an open file is written where it stands, and stays open", async () => {
  const at = join.bind(null, scratchFolder());
  const descriptor = openSync(at("log"), "w");
  symlinkSync(`/dev/fd/${descriptor}`, at("stdout"));
  const options = { to: 2, out: at("stdout"), format: "csv" };
  writeSync(descriptor, "before\n");
  await writeTable("kayles", options);
  await expect(writeTable("kayles", { ...options, checkpoint: at("run") })).rejects.toThrow(/needs an ordinary file/);
  writeSync(descriptor, "after\n");
  closeSync(descriptor);
  expect(readFileSync(at("log"), "utf8")).toBe(`before\n${ROWS}after\n`);
});

test("a rename that fails at first is tried again", async () => {
  const out = join(scratchFolder(), "t.csv");
  const busy = Object.assign(new Error("held by a scanner"), { code: "EBUSY" });
  rename.mockRejectedValueOnce(busy).mockRejectedValueOnce(busy);
  await writeTable("kayles", { to: 2, out });
  expect(readFileSync(out, "utf8")).toBe(ROWS);
});

test("calls with no checkpoint may write one file at once, and it ends up whole", async () => {
  const folder = scratchFolder();
  const out = join(folder, "t.csv");
  await Promise.all([1, 2, 3].map(() => writeTable("kayles", { to: 2, out })));
  expect([readFileSync(out, "utf8"), readdirSync(folder)]).toEqual([ROWS, ["t.csv"]]);
});

test("a table that could never end is refused to a file, but streams to a function", async () => {
  const folder = scratchFolder();
  const write = (out, checkpoint) => writeTable("nim:heaps=64", { to: 1, format: "csv", out, checkpoint });
  for (const checkpoint of [undefined, join(folder, "run")]) {
    await expect(write(join(folder, "t.csv"), checkpoint)).rejects.toThrow(/could never end/);
  }
  expect(readdirSync(folder)).toEqual([]);
  let chunks = 0;
  await expect(write(() => ++chunks > 1 && Promise.reject(new Error("enough rows")))).rejects.toThrow("enough rows");
});
