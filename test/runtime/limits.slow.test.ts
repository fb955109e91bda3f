// The command under limits. A control group is mocked by a module that Node loads first.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, scratchFolder } from "../support/command.js";

const MB = 2 ** 20;

/** Runs the command in a group whose parent has these files. Gives also its peak memory and its count of workers. */
function inGroup(files, args) {
  const root = scratchFolder();
  for (const folder of ["proc/self", "sys/fs/cgroup/job"]) mkdirSync(join(root, folder), { recursive: true });
  writeFileSync(join(root, "proc/self/cgroup"), "0::/job/step\n");
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, "sys/fs/cgroup/job", name), `${text}\n`);
  const mock = `
    const fs = require("node:fs");
    for (const name of ["existsSync", "readFileSync"]) {
      const real = fs[name];
      fs[name] = (path, ...rest) => real(/^\\/(proc\\/self|sys\\/fs)\\/cgroup/.test(path) ? __dirname + path : path, ...rest);
    }
    let workers = 0;
    process.on("worker", () => workers++);
    process.on("exit", () => console.error(JSON.stringify({ workers, peak: process.resourceUsage().maxRSS * 1024 })));`;
  writeFileSync(join(root, "mock.cjs"), mock);
  const { stdout, stderr } = spawnSync(process.execPath, ["-r", join(root, "mock.cjs"), CLI, ...args], {
    encoding: "utf8",
  });
  return { stdout, stderr, ...JSON.parse(stderr.trim().split("\n").at(-1)) };
}

test("a parent's memory limit refuses a table that would pass it", () => {
  const { stderr } = inGroup({ "memory.max": 400 * MB }, ["stats", "subtraction:squares", "--to", "1e9"]);
  expect(stderr).toMatch(/the limit is 200 MB/);
});

test("a quota of one CPU starts no worker, unless threads are asked for", () => {
  const workers = (...flags) =>
    inGroup({ "cpu.max": "100000 100000" }, ["stats", "officers", "--to", "3e5", ...flags]).workers;
  expect([workers(), workers("--threads", "2")]).toEqual([0, 1]);
});

test("a sweep's games share a limit, and have the rows that they have without it", () => {
  const games = join(scratchFolder(), "games.txt");
  // Each keeps its whole table, of 140 MB.
  writeFileSync(games, "subtraction:fibonacci\n".repeat(6));
  const sweep = ["sweep", `@${games}`, "--task", "stats", "--to", "1.5e8", "--threads", "4"];
  const free = inGroup({}, sweep);
  const limited = inGroup({ "memory.max": 500 * MB }, sweep);
  expect(limited.stdout).toBe(free.stdout);
  expect(free.peak).toBeGreaterThan(500 * MB);
  expect(limited.peak).toBeLessThan(500 * MB);
});

test("a sweep's game that is larger than the limit gets an error row", () => {
  const sweep = ["sweep", "subtraction:squares", "--task", "stats", "--to", "3e8"];
  expect(inGroup({ "memory.max": 400 * MB }, sweep).stdout).toMatch(/the limit is 300 MB/);
});

test.runIf(process.platform === "linux")("under ulimit -v, the way out that the message names works", () => {
  const command = ["-c", 'ulimit -v 3000000; exec "$@"', "sh", process.execPath, CLI, "stats", "officers"];
  const run = (NODE_OPTIONS) =>
    spawnSync("sh", [...command, "--to", "3e5", "--threads", "4", "--json"], {
      encoding: "utf8",
      env: { ...process.env, NODE_OPTIONS },
    });
  // A later Node may need no flag.
  const flag = /NODE_OPTIONS=(\S+)/.exec(run("").stderr)?.[1];
  expect(JSON.parse(run(flag ?? "").stdout).rareCount).toBe(1584);
});
