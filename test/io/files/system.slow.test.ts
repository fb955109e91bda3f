// What takes another user, another PID namespace or a terminal.
import { spawnSync } from "node:child_process";
import { chmodSync, chownSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { writeTable } from "../../../src/index.js";
import { readCheckpoint } from "../../../src/io/files/checkpoint-file.js";
import { CLI, expectRefusal, nimber, scratchFolder } from "../../support/command.js";
import { runWithLibrary, start, startNimber } from "../../support/processes.js";

const NOBODY = 65_534;
const asRoot = test.runIf(process.getuid?.() === 0);
const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 5 });
const hasClaim = (folder) => readdirSync(folder).some((name) => name.includes(".lock-"));

const WRITERS = {
  "table.csv": "nimber.writeTable('kayles', { to: 99, out })",
  "resumable.npy": "nimber.writeTable('kayles', { to: 99, out, checkpoint: out + '.ck' })",
  "cold.txt": "nimber.writeCold('wythoff', { to: 99, out })",
  "plot.svg": "plot('kayles', { to: 99, out })",
  "sweep.csv": "nimber.writeSweep(['kayles'], { threads: 1, out })",
  "resumable.jsonl": "nimber.writeSweep(['kayles'], { threads: 1, out, checkpoint: out + '.ck' })",
};

/**
 * Runs each writer as root into one folder, which loads its code from wherever that is, and then as an unprivileged
 * user into another, of this mode. Gives that folder, the errors' messages by file name, and root's files.
 */
async function writeAsNobody(mode, writers, prepare = () => {}) {
  const top = scratchFolder();
  const [good, folder] = ["good", "shared"].map((name) => join(top, name));
  for (const made of [good, folder]) mkdirSync(made);
  chmodSync(top, 0o755);
  chmodSync(folder, mode);
  await prepare(folder);
  const errors = await runWithLibrary(`
    import { plot } from "./dist/node/plot.js";
    const writers = [${Object.entries(writers).map(([name, call]) => `["${name}", (out) => ${call}]`)}];
    const writeTo = (folder) => Promise.all(writers.map(([name, write]) =>
      write(folder + "/" + name).then(() => [], (error) => [[name, error.message]])));
    await writeTo(${JSON.stringify(good)});
    process.setgid(${NOBODY});
    process.setuid(${NOBODY});
    console.log(JSON.stringify(Object.fromEntries((await writeTo(${JSON.stringify(folder)})).flat())));`);
  return { folder, errors, expected: (name) => readFileSync(join(good, name)) };
}

const draftIn = (message) => readFileSync(/permission denied; the whole result is in (.+)$/.exec(message)[1]);

asRoot("a result that cannot replace another user's file in a sticky folder is kept and named", async () => {
  const { folder, errors, expected } = await writeAsNobody(0o1777, WRITERS, (folder) => {
    for (const name of Object.keys(WRITERS)) {
      writeFileSync(join(folder, name), "theirs");
      chmodSync(join(folder, name), 0o666);
    }
  });
  for (const name of Object.keys(WRITERS)) {
    expect(draftIn(errors[name])).toEqual(expected(name));
    expect(readFileSync(join(folder, name), "utf8")).toBe("theirs");
  }
  expect(hasClaim(folder)).toBe(false);
});

asRoot("a draft that cannot be given the old file's mode is kept and named", async () => {
  const name = "resumable.npy";
  const { errors, expected } = await writeAsNobody(0o777, { [name]: WRITERS[name] }, async (folder) => {
    const out = join(folder, name);
    await writeTable("kayles", { to: 9, out, checkpoint: `${out}.ck` });
    writeFileSync(`${out}.partial`, readFileSync(out));
    chmodSync(`${out}.partial`, 0o666);
    for (const file of [out, `${out}.ck`]) chownSync(file, NOBODY, NOBODY);
  });
  expect(draftIn(errors[name])).toEqual(expected(name));
});

asRoot("a folder that cannot be listed or synced takes every result, and its locks hold", async () => {
  const held = `(async () => {
    const rows = nimber.sweep(['kayles'], { threads: 1, checkpoint: out });
    await rows.next();
    await nimber.stats('kayles', { to: 9, checkpoint: out }).finally(() => rows.return());
  })()`;
  const { folder, errors, expected } = await writeAsNobody(0o733, { ...WRITERS, held });
  expect(errors).toEqual({ held: expect.stringMatching(/in use by another run/) });
  for (const name of Object.keys(WRITERS)) expect(readFileSync(join(folder, name))).toEqual(expected(name));
  expect(readdirSync(folder).filter((name) => name.includes(".lock"))).toEqual([]);
});

const UNSHARE = ["--pid", "--fork", "--kill-child", "--mount-proc"];

test.runIf(spawnSync("unshare", [...UNSHARE, "true"]).status === 0)(
  "runs in different PID namespaces respect each other's claims",
  async () => {
    const startInside = (args) => start("unshare", [...UNSHARE, process.execPath, CLI, ...args]);
    for (const [startFirst, startSecond] of [
      [startNimber, startInside],
      [startInside, startNimber],
      [startInside, startInside],
    ]) {
      const checkpoint = join(scratchFolder(), "run");
      const args = ["stats", "officers", "--threads", 1, "--checkpoint", checkpoint, "--every", 0];
      const first = startFirst([...args, "--to", 1e12]);
      await first.until(() => existsSync(checkpoint));
      const second = startSecond([...args, "--to", 1]);
      expect(await second.ended).toBe(2);
      expect(second.stderr).toMatch(/in use by another run/);
      await first.kill();
    }
  },
);

test.runIf(process.platform === "linux")("a run whose terminal goes away saves and frees its files", async () => {
  const folder = scratchFolder();
  const run = `'${process.execPath}' '${CLI}' stats officers --to 1e12 --threads 1 --checkpoint run`;
  // The outer shell dies with the terminal, which signals the rest. The inner one stays to note the status.
  const command = `cd '${folder}'; (trap : HUP; ${run}; echo $? > ended; mv ended status); :`;
  const terminal = start("script", ["--quiet", "--command", command, "/dev/null"]);
  await terminal.until(() => terminal.stdout.includes("%"));
  await terminal.kill();
  await until(() => existsSync(join(folder, "status")));
  expect([readFileSync(join(folder, "status"), "utf8"), hasClaim(folder)]).toEqual(["130\n", false]);
  expect((await readCheckpoint(join(folder, "run"))).state.source.position).toBeGreaterThan(0);
});

test.skipIf(process.platform === "win32")("a second SIGHUP does not cut the save short", async () => {
  const folder = scratchFolder();
  const run = startNimber(["stats", "officers", "--to", 1e12, "--threads", 1, "--checkpoint", join(folder, "run")]);
  await run.until(() => hasClaim(folder));
  await run.until(() => !run.signal("SIGHUP") || existsSync(join(folder, "run")));
  await run.ended;
  expect(readdirSync(folder)).toEqual(["run"]);
});

test.skipIf(process.platform === "win32")("--out /dev/stdout adds to the file that stdout goes to", async () => {
  const cwd = scratchFolder();
  const script = 'echo a > log; "$@" >> log; { echo b; "$@"; echo c; } > other; cat other >> log';
  const args = "table kayles --to 2 --format csv";
  spawnSync("sh", ["-c", script, "sh", process.execPath, CLI, ...args.split(" "), "--out", "/dev/stdout"], { cwd });
  const { stdout } = await nimber(args);
  expect(readFileSync(join(cwd, "log"), "utf8")).toBe(`a\n${stdout}b\n${stdout}c\n`);
});

test("a report is not written over its own checkpoint's draft", () =>
  expectRefusal("stats kayles --to 9 --out run.partial --checkpoint run", /different files/, { cwd: scratchFolder() }));

test.skipIf(process.platform === "win32")("a table that could never end may go to a pipe by its name", () => {
  const args = "table nim:heaps=64 --to 1 --format csv --out /dev/stdout".split(" ");
  const { stdout } = spawnSync("sh", ["-c", '"$@" | head -n 2', "sh", process.execPath, CLI, ...args]);
  expect(String(stdout)).toContain("0,".repeat(64));
});
