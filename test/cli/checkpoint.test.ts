import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stats } from "../../src/index.js";
import { CLI, expectRefusal, nimber, scratchFolder } from "../support/command.js";
import { expectSameAfterKills, startSaving, untimed } from "./kills.js";

test("a run that is killed again and again ends as an unbroken run does", () =>
  expectSameAfterKills("stats subtraction:squares --to 1e6"));

test.each(["SIGINT", "SIGTERM"])("%s saves and exits with 130, and a live run holds its file", async (signal) => {
  const cwd = scratchFolder();
  const { child, ended } = await startSaving("stats officers --to 1e12 --threads 1", cwd);
  await expectRefusal("stats officers --to 1e12 --checkpoint run", /in use by another run/, { cwd });
  child.kill(signal);
  expect((await ended)[0]).toBe(130);
  expect(readdirSync(cwd)).toEqual(["run"]);
});

test("a cancelled call saves though no interval has passed, and a larger range extends it", async () => {
  const checkpoint = join(scratchFolder(), "run");
  const controller = new AbortController();
  const onProgress = ({ done }) => done > 30_000 && controller.abort();
  const cancelled = stats("officers", { to: 1e9, checkpoint, signal: controller.signal, onProgress });
  await expect(cancelled).rejects.toMatchObject({ code: "ABORTED" });
  await expect(stats("officers", { to: 30_000, checkpoint })).rejects.toThrow(/past --to 30000/);
  expect(untimed(await stats("0.6", { to: 1e6, checkpoint }))).toEqual(untimed(await stats("0.6", { to: 1e6 })));
});

test("a truncated, altered, foreign or newer file is refused and left as it is", async () => {
  const cwd = scratchFolder();
  await nimber("stats officers --to 1000 --checkpoint good", { cwd });
  const good = readFileSync(join(cwd, "good"));
  const changed = (at) => Buffer.from(good.with(at, good.at(at) + 1));
  const cases = [
    [good.subarray(0, -1), "stats officers", /truncated or altered/],
    [good.subarray(0, 12), "stats officers", /truncated or altered/],
    [changed(-100), "stats officers", /truncated or altered/],
    [changed(8), "stats officers", /newer format version 2/],
    [Buffer.from("my thesis"), "stats officers", /not a nimber checkpoint/],
    [Buffer.alloc(0), "stats officers", /not a nimber checkpoint/],
    [good, "stats grundy", /checkpoint of stats officers, not of stats grundy/],
    [good, "table officers --out t.csv", /not of table officers/],
  ];
  for (const [bytes, command, cause] of cases) {
    writeFileSync(join(cwd, "run"), bytes);
    await expectRefusal(`${command} --to 2000 --checkpoint run`, cause, { cwd });
    expect(readFileSync(join(cwd, "run")).equals(bytes)).toBe(true);
  }
});

test("a game is known by its contents, not by its file's name", async () => {
  const cwd = scratchFolder();
  const rules = (take) => `const take = ${take}; export default { moves: ([n]) => (n >= take ? [[n - take]] : []) };`;
  for (const [game, file, first, second] of [
    ["subtraction:@s.txt", "s.txt", "1 2", "1 3"],
    ["./g.mjs", "g.mjs", rules(1), rules(2)],
  ]) {
    writeFileSync(join(cwd, file), first);
    expect((await nimber(`stats ${game} --to 99 --checkpoint ${file}.run`, { cwd })).status).toBe(0);
    writeFileSync(join(cwd, file), second);
    await expectRefusal(`stats ${game} --to 999 --checkpoint ${file}.run`, /is a checkpoint of/, { cwd });
  }
});

test("a table whose rows were edited is not extended", async () => {
  const cwd = scratchFolder();
  await nimber("table kayles --to 3 --out t.csv --checkpoint run", { cwd });
  writeFileSync(join(cwd, "t.csv"), "n,value\n0,0\n1,1\n2,2\n3,9\n");
  await expectRefusal("table kayles --to 9 --out t.csv --checkpoint run", /lack the rows/, { cwd });
});

test.skipIf(process.platform === "win32")("a save that runs out of room keeps the last good one", async () => {
  const cwd = scratchFolder();
  await nimber("stats officers --to 500 --checkpoint run", { cwd });
  const good = readFileSync(join(cwd, "run"));
  const limited = ['trap "" XFSZ; ulimit -f 8; exec "$@"', "sh", process.execPath, CLI];
  const args = ["-c", ...limited, ..."stats officers --to 1e5 --checkpoint run".split(" ")];
  const stderr = await new Promise((resolve) => execFile("sh", args, { cwd }, (_error, _out, text) => resolve(text)));
  expect(stderr).toMatch(/^nimber: cannot write .*too large/);
  expect(readFileSync(join(cwd, "run")).equals(good)).toBe(true);
  expect(existsSync(join(cwd, "run.partial"))).toBe(false);
});
