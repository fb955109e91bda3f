// `run` and `audit`, and `--record` in the other commands.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { comparable, contentsOf, forge, recordOf } from "../solve/record/support.js";
import { expectRefusal, folderWith, nimber, nimberJson, scratchFolder } from "../support/command.js";
import { startNimber } from "../support/processes.js";

const stampOf = (record) => statSync(join(record, "record.json"), { throwIfNoEntry: false })?.mtimeMs;

/** Returns once the run has saved or ended. */
async function startSaving(args, record) {
  const before = stampOf(record);
  const run = startNimber([...args.split(" "), "--record", record, "--every", 0]);
  while (!run.hasEnded && stampOf(record) === before) await sleep(2);
  return run;
}

test.each(["run 0.166 --to 2e6 --interval 2^14", "run 0.004 --to 40000"])(
  "%s is the same bytes after kills",
  async (args) => {
    const [record, unbroken] = [scratchFolder(), scratchFolder()];
    let kills = 0;
    for (const delay of [0, ...fc.sample(fc.nat(80), 4)]) {
      const run = await startSaving(args, record);
      await sleep(delay);
      if (!run.hasEnded) kills++;
      await run.kill("SIGKILL");
      expect(await nimberJson(["audit", record, "--sample", 1])).toMatchObject({ agrees: true });
    }
    expect(kills).toBeGreaterThan(0);
    for (const folder of [record, unbroken]) await nimberJson(`${args} --record ${folder}`);
    expect(contentsOf(record)).toEqual(contentsOf(unbroken));
  },
);

test("a record can be read and audited while its run goes on, and SIGTERM saves it", async () => {
  const record = scratchFolder();
  const run = await startSaving("run 0.167 --interval 2^14", record);
  await expectRefusal(["run", "0.167", "--record", record], /in use by another run/);
  expect(await nimberJson(["audit", record, "--sample", 3])).toMatchObject({ agrees: true });
  expect(await nimberJson(["period", "--record", record])).toMatchObject({ proved: false });
  const read = await nimberJson(["stats", "--record", record]);
  expect(comparable(read)).toEqual(comparable(await nimberJson(["stats", "0.167", "--to", read.to])));
  expect(await run.kill("SIGTERM")).toBe(130);
  expect(run.stderr).toContain(`the same command resumes from ${record}`);
  expect(readdirSync(record).sort()).toEqual(["data", "record.json"]);
});

test("a rule's record needs neither its file nor its name", async () => {
  const folder = folderWith({ "take.rule": "n -> n-t^k\nk=3\n" });
  await nimberJson("run take.rule:k=2 --to 5000 --record r", folder);
  const elsewhere = { cwd: scratchFolder() };
  const record = join(folder.cwd, "r");
  expect(await nimberJson(["audit", record], elsewhere)).toMatchObject({ agrees: true, heaps: 5001 });
  expect((await nimber(["table", "--record", record, "--format", "csv"], elsewhere)).stdout).toBe(
    (await nimber("table subtraction:squares --to 5000 --format csv")).stdout,
  );
  expect(await nimberJson(["value", "--record", record, 4999], elsewhere)).toEqual({
    ...(await nimberJson("value subtraction:squares 4999")),
    method: "record",
  });
  expect((await nimberJson(["value", "--record", record, 7, "2^12"], elsewhere)).value).toBe(
    (await nimberJson("value subtraction:squares 7 2^12")).value,
  );
  expect((await nimber(["plot", "--record", record, "--out", "a.svg"], elsewhere)).status).toBe(0);
  expect(readFileSync(join(elsewhere.cwd, "a.svg"), "utf8")).toContain("0 to 5,000");
});

test("an audit exits with 0 if all agree, and with 1 naming the first segment that does not", async () => {
  const record = await recordOf("0.004", 13_000);
  expect(await nimber(["audit", record])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("agrees: 4 of 4 segments"),
  });
  forge(record, ({ values }) => [3, 1].map((place) => values(place, "values", (stored) => stored[10]++)));
  expect(await nimber(["audit", record])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("segment 1 (heaps 4097 to 8192) does not agree: heap 4107 has the value"),
  });
});

test.each([
  ["run kayles", /--record/],
  ["run kayles --record r --misere", /unknown option '--misere'/],
  ["run kayles --record r --every soon", /--every must be/],
  ["run kayles --record notes.txt", /cannot keep a record in notes.txt/],
  ["audit .", /is not a record/],
  ["audit r --seed 1", /needs --sample/],
  ["audit r --sample 0", /at least 1/],
  ["stats --to 5", /missing required argument 'game'/],
])("%s is refused", (args, cause) => expectRefusal(args, cause, folderWith({ "notes.txt": "" })));

test("a record that has its game's name does not hide the game", async () => {
  const folder = { cwd: scratchFolder() };
  await nimberJson("run kayles --record kayles", folder);
  expect(await nimberJson("verify 0.77 --against kayles --to 50", folder)).toMatchObject({ agree: true });
  expect(await nimberJson("sweep kayles", folder)).toMatchObject({ period: 12 });
});
