import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { period } from "../../src/index.js";
import { expectRefusal, nimber, nimberJson, scratchFolder } from "../support/command.js";

test("a proof is printed with its theorem, and no proof is exit 1", async () => {
  expect((await nimber("period kayles")).stdout).toMatch(/^period 12 from heap 71\n.*Guy-Smith/);
  const proof = { proved: true, period: 12, preperiod: 71, saltus: 0, checkedTo: 167, theorem: "Guy-Smith" };
  expect(await nimberJson("period .77")).toEqual(proof);
  expect(await nimber("period 0.4 --to 2")).toEqual({ status: 1, stdout: "none proved up to 2\n", stderr: "" });
});

test.each([
  ["period wythoff", /one heap/],
  ["period subtraction:squares", /no theorem.*--to/],
  ["period kayles --of colour", /--of must be/],
  ["period kayles --misere", /splits heaps/],
  ["period 77", /0\.77/],
  ["period subtraction:10000000 --memory 1MB", /for a run with no end/],
])("%s is refused", (args, cause) => expectRefusal(args, cause));

test.each([
  ["0.356", {}],
  ["0.3F", { to: 300 }],
  ["allbut:3,4,7", {}],
  ["allbut:3,4,7", { misere: true }],
  ["0.3102", { misere: true }],
  ["subtraction:4,6,11,14", { of: "outcome" }],
  ["subtraction:factorials", { to: 5000 }],
  ["lasker", { to: 200 }],
])("%s %j is the same on every engine", async (game, options) => {
  const wanted = await period(game, { ...options, engine: "reference" });
  expect(wanted.proved || wanted.apparent).toBeTruthy();
  for (const engine of ["auto", "wasm"]) expect(await period(game, { ...options, engine })).toEqual(wanted);
});

test("a game of one's own is proved only through a shape", async () => {
  const moves = ([heap]) => [2, 5, 7].filter((take) => take <= heap).map((take) => [heap - take]);
  expect(await period({ moves }, { to: 500 })).toMatchObject({ proved: false, apparent: { period: 22 } });
  const shape = { kind: "subtraction", moves: [2, 5, 7] };
  expect(await period({ moves, shape })).toMatchObject({ proved: true, period: 22 });
});

test("a budget that would not fit is no reason to refuse an early proof", async () => {
  expect(await period("kayles", { to: 1e14, engine: "reference" })).toMatchObject({ period: 12 });
});

test("a table too large to compare with itself is refused before it is computed", async () => {
  const ask = (to, onProgress) => period("subtraction:factorials", { to, memory: 12_000, onProgress });
  const reports = [];
  await expect(ask(5000, (report) => reports.push(report))).rejects.toThrow(/--to 3900 fits/);
  expect(reports).toEqual([]);
  expect(await ask(3900)).toMatchObject({ apparent: { period: 25 } });
});

// Published on GitHub by karthiksrikumar and in tczajka/octal-games.
test.each([
  ["subtraction:13,24,42,53,66", "outcome", { period: 8_265_820 }],
  ["0.56", "value", { period: 144, preperiod: 326_640 }],
])("%s is proved by replay, with no room to keep its table", async (game, of, wanted) => {
  expect(await period(game, { of, memory: "2MB" })).toMatchObject({ proved: true, ...wanted });
});

test("a checkpoint goes further with a larger --to, and serves no other question", async () => {
  const checkpoint = join(scratchFolder(), "run");
  expect(await period("0.356", { to: 12_000, checkpoint })).toEqual(await period("0.356", { to: 12_000 }));
  expect(await period("0.356", { to: 20_000, checkpoint })).toMatchObject({ period: 142, preperiod: 7315 });
  await expect(period("0.356", { of: "outcome", checkpoint })).rejects.toMatchObject({ code: "CHECKPOINT" });
  writeFileSync(checkpoint, "notes");
  await expect(period("0.356", { checkpoint })).rejects.toMatchObject({ code: "CHECKPOINT" });
});
