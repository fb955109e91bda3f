// Files that a release wrote must open in every later one. Add fixtures for a new version; never regenerate these.
import { createHash } from "node:crypto";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { audit, period, run, stats } from "../../src/index.js";
import { readCheckpoint, writeCheckpoint } from "../../src/io/files/checkpoint-file.js";
import { expectRefusal, nimber, nimberJson, scratchFolder } from "../support/command.js";

const SWEEP = "sweep subtraction:{a},{b} --for a=1..3 --for b=a+1..5";

function withFixtures(folder = "checkpoint-1") {
  const cwd = scratchFolder();
  cpSync(`test/fixtures/${folder}`, cwd, { recursive: true });
  return cwd;
}

test.each([
  ["whole-table", "stats officers --to 9000"],
  ["window", "stats 0.106 --memory 200kB --engine wasm --to 2e5"],
  ["hexadecimal", "stats 0.3F --to 900"],
  ["unsplit", "stats 0.123 --engine wasm --to 2000"],
  ["finite", "stats subtraction:17,40,57,91,130 --engine wasm --to 9000"],
  ["infinite", "stats subtraction:squares --to 9000"],
  ["infinite-misere", "stats subtraction:squares --misere --to 9000"],
  ["all-but", "stats allbut:2,3 --engine wasm --to 2000"],
  ["periodic", "stats kayles --to 1e9"],
  ["box", "stats wythoff --to 20"],
])("the version 1 checkpoint %s goes on to %s", async (name, args) => {
  const cwd = withFixtures();
  const { state } = await readCheckpoint(join(cwd, `${name}.ck`));
  const { seconds, ...resumed } = await nimberJson(`${args} --checkpoint ${name}.ck`, { cwd });
  expect(await nimberJson(args)).toMatchObject(resumed);
  expect(seconds).toBeGreaterThan(state.seconds);
});

// Version 1 has room for a rule's name, a pass, a block and a bound for each heap. Files without them are as they were.
test.each([
  ["rule", ["n -> n-2 | n-3 | n/2", "--to", 900], ["n -> n-2 | n-3 | n/3", "--to", 900]],
  ["pass", ["subtraction:1,3,4", "--to", 900, "--pass"], ["subtraction:1,3,4", "--to", 900]],
  ["block-corner", ["wythoff", "--to", "30,5", "--block", 2], ["wythoff", "--to", "30,5", "--block", 3]],
])("the version 1 checkpoint %s goes on to %j, and refuses %j", async (name, args, other) => {
  const cwd = withFixtures("checkpoint-1-rules");
  const checkpoint = ["--checkpoint", `${name}.ck`];
  await expectRefusal(["stats", ...other, ...checkpoint], /is a checkpoint of stats .*, not of/, { cwd });
  const { state } = await readCheckpoint(join(cwd, `${name}.ck`));
  const { seconds, ...resumed } = await nimberJson(["stats", ...args, ...checkpoint], { cwd });
  expect(await nimberJson(["stats", ...args])).toMatchObject(resumed);
  expect(seconds).toBeGreaterThan(state.seconds);
});

test.each([
  ["period", "period 0.356 --json"],
  ["period-finite", "period subtraction:9,17,29,37,46 --json"],
  ["sweep", SWEEP],
])("the version 1 checkpoint %s goes on to %s", async (name, args) => {
  const resumed = await nimber(`${args} --checkpoint ${name}.ck`, { cwd: withFixtures() });
  expect(resumed).toEqual({ ...(await nimber(args)), status: 0 });
});

// A run that ignored its checkpoint would give the same results, so the next two tests show that it is used.

test.each([
  ["period", "0.356"],
  ["period-finite", "subtraction:9,17,29,37,46"],
])("the search of the version 1 checkpoint %s starts where it stopped", async (name, game) => {
  const checkpoint = join(withFixtures(), `${name}.ck`);
  const { position } = (await readCheckpoint(checkpoint)).state.search.reader.main;
  async function firstProgress(options) {
    const reports = [];
    await period(game, { ...options, threads: 1, onProgress: ({ done }) => reports.push(done) });
    return reports[0];
  }
  expect(await firstProgress({})).toBeLessThan(position);
  expect(await firstProgress({ checkpoint })).toBeGreaterThanOrEqual(position);
});

test("the rows of a version 1 sweep are printed as stored, not computed again", async () => {
  const cwd = withFixtures();
  const [checkpoint, rows] = ["sweep.ck", "sweep.ck.rows"].map((name) => join(cwd, name));
  const stored = await readCheckpoint(checkpoint);
  const { output } = stored.state;
  // The copy gets a false period, and the hash that goes with it.
  const altered = readFileSync(rows, "utf8").replace("true,3,", "true,9,");
  output.sha256 = createHash("sha256").update(altered.slice(-output.bytes)).digest("hex");
  writeFileSync(rows, altered);
  await writeCheckpoint(checkpoint, stored);
  const { stdout } = await nimber(`${SWEEP} --checkpoint sweep.ck`, { cwd });
  expect(stdout).toContain('"subtraction:1,2",true,9,');
  expect(stdout).toBe(altered);
});

test("a version 1 table is extended", async () => {
  const cwd = withFixtures();
  expect((await nimber("table grundy --to 500 --out table.csv --checkpoint table.ck", { cwd })).status).toBe(0);
  expect(readFileSync(join(cwd, "table.csv"), "utf8")).toBe(
    (await nimber("table grundy --to 500 --format csv")).stdout,
  );
});

test.each([
  ["one-more-bit", "0.56", 40_000],
  ["late-rare-heaps", "0.166", 40_000],
  ["parity", "0.104", 20_000],
  ["period", "0.356", 1e9],
  ["finite", "subtraction:1,8,31,38,39,2000", 20_000],
  ["dense", "0.004", 5000],
  ["rule", "n -> n-2 | n-3 | n/2", 500],
])("the version 1 record %s answers, passes its audit, and goes on", async (name, game, to) => {
  const record = join(withFixtures("record-1"), name);
  const untimed = ({ seconds, method, ...rest }) => rest;
  const expectSound = async (last) => {
    expect(untimed(await stats(game, { record }))).toEqual(untimed(await stats(game, { to: last })));
    expect(untimed(await stats(game, { record, from: 333, to: last - 7 }))).toEqual(
      untimed(await stats(game, { from: 333, to: last - 7 })),
    );
    expect(await period(game, { record, to: last })).toMatchObject(await period(game, { to: last }));
    expect(await audit(record, { threads: 1 })).toMatchObject({ agrees: true, game });
  };
  await expectSound(to);
  await run(game, { to: 2 * to, record });
  await expectSound(2 * to);
});

test("a record of a later version is refused, and left as it is", async () => {
  const record = join(withFixtures("record-1"), "dense");
  const body = readFileSync(join(record, "record.json"), "utf8").replace('"version":1', '"version":2').slice(0, -77);
  const later = `${body}"sha256":"${createHash("sha256").update(body).digest("hex")}"}\n`;
  writeFileSync(join(record, "record.json"), later);
  for (const args of [["audit"], ["stats", "--record"], ["run", "0.004", "--to", 9000, "--record"]]) {
    await expectRefusal([...args, record], /newer format version 2/);
  }
  expect(readFileSync(join(record, "record.json"), "utf8")).toBe(later);
});
