// A thousand interruptions at seeded points. After each, the checkpoint opens and has lost nothing that it had; and every
// run, resumed until it ends, gives the result of an unbroken one.
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { period, stats, writeSweep, writeTable } from "../../src/index.js";
import { readCheckpoint } from "../../src/io/files/checkpoint-file.js";
import { dropSpareMemories } from "../../src/runtime/wasm/memories.js";
import { startSaving, untimed } from "../cli/kills.js";
import { abortAtLook } from "../support/aborts.js";
import { nimber, scratchFolder } from "../support/command.js";

const CALLS = { period, stats, table: writeTable, sweep: writeSweep };
const ABORTS_EACH = 48;
const SIGNALS_EACH = 8;
/** An abort comes within this share of an unbroken run, so that each run is broken several times. */
const LONGEST_STRETCH = 0.4;

const ABORTED = [
  ["period", "grundy", { to: 4e4 }],
  ["period", "0.356", {}],
  ["period", "0.127", { memory: "1MB" }],
  ["period", "subtraction:17,40,57,91,130", { memory: "200kB" }],
  ["period", "subtraction:squares", { to: 1e5 }],
  ["period", "allbut:2,3,9", { of: "outcome" }],
  ["stats", "officers", { to: 6e4, threads: 2 }],
  ["stats", "0.106", { to: 3e5, memory: "200kB", engine: "wasm" }],
  ["stats", "0.3F", { to: 600 }],
  ["stats", "0.123", { to: 1e6, engine: "wasm" }],
  ["stats", "0.356", { to: 1e9 }],
  ["stats", "subtraction:squares", { to: 1e6, misere: true }],
  ["stats", "allbut:2,3", { to: 1e5, engine: "wasm" }],
  ["stats", "wythoff", { to: 300 }],
  ["table", "grundy", { to: 4e4, out: "t.npy" }],
  ["table", "subtraction:primes", { to: 1e5, out: "t.npy" }],
  ["table", "officers", { from: 7, to: 4e4, out: "t.csv" }],
  ["table", "kayles", { to: 3e5, out: "t.csv" }],
  ["sweep", "subtraction:{a},{b},{a+b}", { for: ["a=1..40", "b=a+1..90"], out: "s.csv" }],
  ["sweep", "0.??", { task: "stats", to: 2000, threads: 2, out: "s.jsonl" }],
];

const SIGNALLED = [
  "period grundy --to 3e5 --json --out result",
  "stats officers --to 1e6 --json --out result",
  "table grundy --to 3e5 --format npy --out result",
  "table officers --to 5e5 --format csv --out result",
  "sweep 0.??? --to 3000 --out result",
];

/** Endless seeded numbers in (0, 1], of their own for each test. */
function* shares(index) {
  for (let seed = fc.readConfigureGlobal().seed + 1000 * index; ; seed++) {
    yield* fc.sample(fc.noBias(fc.integer({ min: 1, max: 1e6 })), { seed, numRuns: 100 }).map((count) => count / 1e6);
  }
}

/** How far the checkpoint in a folder has got. It throws if the file is not whole. */
async function savedIn(folder) {
  const { source, steps, search } = (await readCheckpoint(join(folder, "run")))?.state ?? {};
  return source?.position ?? steps ?? search?.reader.main?.position ?? 0;
}

function newFolder(parent) {
  const folder = join(parent, String(readdirSync(parent).length));
  mkdirSync(folder);
  return folder;
}

test("there are a thousand interruptions", () => {
  expect(ABORTED.length * ABORTS_EACH + SIGNALLED.length * SIGNALS_EACH).toBeGreaterThanOrEqual(1000);
});

test.for(ABORTED)("%s %s saves at every abort", async (row) => {
  const [task, game, { out, ...options }] = row;
  const parent = scratchFolder();
  async function run(folder, more) {
    // Only a new memory has to grow, which detaches the views of it.
    await dropSpareMemories();
    const files = out && { out: join(folder, out) };
    const result = await CALLS[task](game, { threads: 1, ...options, ...files, ...more });
    return { ...untimed(result), bytes: out && readFileSync(files.out, "latin1") };
  }
  const counting = abortAtLook();
  const unbroken = await run(newFolder(parent), { signal: counting });
  const random = shares(ABORTED.indexOf(row));
  let [aborts, advances] = [0, 0];
  while (aborts < ABORTS_EACH) {
    const folder = newFolder(parent);
    for (let [saved, stalls] = [0, 0]; ; aborts++) {
      // Some games start again from heap 0, so a run that gains nothing is given longer.
      const looks = Math.ceil(random.next().value * LONGEST_STRETCH * (1 + stalls) * counting.looks);
      let reported = 0;
      const onProgress = ({ done }) => {
        reported = done;
      };
      const more = { checkpoint: join(folder, "run"), signal: abortAtLook(looks), onProgress };
      const result = await run(folder, more).catch((error) => {
        if (error.code !== "ABORTED") throw error;
      });
      if (result) {
        expect(result).toEqual(unbroken);
        expect(readdirSync(folder)).toEqual(out ? ["run", out] : ["run"]);
        break;
      }
      const now = await savedIn(folder);
      expect(now).toBeGreaterThanOrEqual(Math.max(saved, reported));
      if (out) expect(existsSync(join(folder, out))).toBe(false);
      if (now > saved) advances++;
      [saved, stalls] = [now, now > saved ? 0 : stalls + 1];
    }
  }
  expect(advances).toBeGreaterThan(0);
});

test.for(SIGNALLED)("%s survives SIGKILL and SIGTERM", async (args) => {
  const parent = scratchFolder();
  const resultIn = (folder) => readFileSync(join(folder, "result"), "latin1").replace(/"seconds":[^,}]+/, "");
  const whole = newFolder(parent);
  const { status } = await nimber(args, { cwd: whole });
  const random = shares(ABORTED.length + SIGNALLED.indexOf(args));
  for (let signals = 0; signals < SIGNALS_EACH; ) {
    const cwd = newFolder(parent);
    for (let saved = 0; signals < SIGNALS_EACH && !existsSync(join(cwd, "result")); ) {
      const signal = signals % 2 === 0 ? "SIGKILL" : "SIGTERM";
      const { child, ended } = await startSaving(args, cwd);
      await sleep(40 * random.next().value);
      child.kill(signal);
      const [code, killedBy] = await ended;
      expect([status, 130, signal]).toContain(code ?? killedBy);
      if (code !== status) signals++;
      const now = await savedIn(cwd);
      expect(now).toBeGreaterThanOrEqual(saved);
      saved = now;
      if (existsSync(join(cwd, "result"))) expect(resultIn(cwd) === resultIn(whole)).toBe(true);
    }
    expect(await nimber(`${args} --checkpoint run`, { cwd })).toMatchObject({ status });
    expect(resultIn(cwd) === resultIn(whole)).toBe(true);
  }
});
