import { spawn } from "node:child_process";
import { once } from "node:events";
import { lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, expectRefusal, nimber, nimberJson, scratchFolder } from "../support/command.js";

test("the version is the package's", async () => {
  expect((await nimber("--version")).stdout.trim()).toBe(JSON.parse(readFileSync("package.json", "utf8")).version);
});

test("value and move print integers as decimal strings", async () => {
  expect(await nimberJson("value kayles 10^100")).toEqual({ value: "1", outcome: "N", method: "period" });
  expect((await nimberJson("move subtraction:2,3 4")).moves).toEqual([{ component: 0, from: ["4"], to: [["1"]] }]);
  expect(await nimberJson("value kayles 5 7 + wythoff (5,3)")).toMatchObject({ value: "6" });
});

test.each([
  ["table kayls --to 5", /unknown game "kayls".*kayles/],
  ["table 77 --to 5", /0\.77/],
  ["table kayles", /--to/],
  ["table kayles --to 5 --from 6", /above/],
  ["table kayles --to 5 --threads 0", /--threads/],
  ["table kayles --to 5 --format xml", /--format/],
  ["table kayles --to 5 --colour", /unknown option/],
  ["table kayles --to 5 --misere --pass", /splits/],
  ["table kayles --to 5 --checkpoint run", /needs --out/],
  ["table wythoff --to 5 --from 1", /one heap/],
  ["stats officers --to 1e12 --out /no/such/folder/stats.json", /cannot write.*no such/],
  ["table kayles --to 5 --out .", /folder/],
  ["table subtraction:squares --to 1e11", /needs.*fits/],
  ["cold subtraction:squares --to 1e15 --format csv", /needs.*fits/],
  ["table subtraction:@missing.txt --to 5", /cannot read missing.txt/],
  ["value officers 10^100", /no period proved/],
  ["value kayles -3", /negative|unknown option/],
  ["value kayles 3 +", /\+ must stand/],
  ["value wythoff 3", /2 heaps, not 1/],
  ["value wythoff 3,,5", /lacks a heap/],
  ["value euclid 0,3", /not a position/],
  ["verify kayles --against missing.txt", /cannot read missing.txt/],
  ["tabel", /unknown command.*table/],
])("nimber %s is refused", (args, cause) => expectRefusal(args, cause));

test("a file's ending picks its format, and verify reads it back", async () => {
  const cwd = scratchFolder();
  await nimber("table kayles --from 1 --to 500 --out b002186.txt", { cwd });
  await nimber("table wythoff --to 9 --out wythoff.csv", { cwd });
  expect(readFileSync(join(cwd, "b002186.txt"), "utf8")).toMatch(/^1 1\n2 2\n/);
  expect(await nimberJson("verify 0.77 --against b002186.txt", { cwd })).toMatchObject({ agree: true, checked: 500 });
  expect(await nimberJson("verify wythoff --against wythoff.csv", { cwd })).toMatchObject({
    agree: true,
    checked: 100,
  });
  const mismatch = await nimber("verify dawson --against b002186.txt", { cwd });
  expect(mismatch).toMatchObject({ status: 1, stdout: "mismatch at 2: dawson 1, b002186.txt 2\n" });
});

test("a set of moves comes from a file", async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "My Moves.txt"), "\ufeff4\r\n1\r\n3\r\n");
  expect((await nimberJson(["table", "subtraction:@My Moves.txt", "--to", 6], { cwd })).values).toEqual([
    0, 1, 0, 1, 2, 3, 2,
  ]);
});

test("a run that fails part of the way leaves the old file, and one that succeeds keeps a link", async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "kept.csv"), "old");
  symlinkSync("kept.csv", join(cwd, "link.csv"));
  await expectRefusal("table lasker --from 2^32-9000 --to 2^32 --out link.csv", /32 bits/, { cwd });
  expect([readFileSync(join(cwd, "kept.csv"), "utf8"), readdirSync(cwd).sort()]).toEqual([
    "old",
    ["kept.csv", "link.csv"],
  ]);
  await nimber("table lasker --to 0 --out link.csv", { cwd });
  expect(readFileSync(join(cwd, "kept.csv"), "utf8")).toBe("n,value\n0,0\n");
  expect(lstatSync(join(cwd, "link.csv")).isSymbolicLink()).toBe(true);
});

test("a closed pipe ends the run quietly", async () => {
  const child = spawn(process.execPath, [CLI, "table", "kayles", "--to", "1e14"]);
  let stderr = "";
  child.stderr.on("data", (text) => {
    stderr += text;
  });
  child.stdout.once("data", () => child.stdout.destroy());
  const [status] = await once(child, "close");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});

test("Ctrl-C ends a game whose own rules never return", async () => {
  const cwd = scratchFolder();
  const rules = 'import { writeSync } from "node:fs"; export default { moves() { writeSync(2, "in"); for (;;); } };';
  writeFileSync(join(cwd, "stuck.mjs"), rules);
  const child = spawn(process.execPath, [CLI, "value", "./stuck.mjs", "1"], { cwd });
  child.stderr.once("data", () => child.kill("SIGINT"));
  expect(await once(child, "close")).toEqual([null, "SIGINT"]);
});

test("a sieve's misere outcomes say that they were searched", async () => {
  expect((await nimberJson("table maximum-nim:f=n/2 --to 9 --misere")).method).toBe("search");
});
