import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { close } from "../../../src/index.js";
import { runOnPool, sharedPool } from "../../../src/runtime/threads/pool.js";
import { scratchFolder } from "../../support/command.js";
import { runWithLibrary } from "../../support/processes.js";

test("a task that waits behind cancelled ones still runs", async () => {
  await close();
  const pool = sharedPool();
  const controller = new AbortController();
  const folder = scratchFolder();
  const filename = join(folder, "endless.mjs");
  writeFileSync(filename, "export default () => new Promise(() => setInterval(() => {}, 1000));");
  const task = { filename, signal: controller.signal };
  let started = 0;
  pool.on("workerCreate", () => started++);
  const endless = Promise.allSettled(Array.from({ length: pool.maxThreads }, () => pool.run(undefined, task)));
  while (started < pool.maxThreads) await sleep(20);
  const waiting = runOnPool("wake", undefined);
  await sleep(0);
  controller.abort();
  await endless;
  await expect(waiting).resolves.toBeUndefined();
});

test("a small job starts no worker, and neither the pool nor an abandoned stream keeps a process alive", async () => {
  const { small, large } = await runWithLibrary(`
    let workers = 0;
    process.on("worker", () => workers++);
    await nimber.table("officers", { to: 2000, threads: 2 });
    await new Promise((resolve) => setTimeout(resolve, 100));
    const small = workers;
    const stream = nimber.blocks("officers", { to: 1e9, threads: 2 });
    while (workers === 0) await stream.next();
    console.log(JSON.stringify({ small, large: workers }));`);
  expect({ small, large }).toEqual({ small: 0, large: 1 });
});

test("where Node forbids workers, a large job runs on one thread and warns once", () => {
  const source = `import { stats } from "./dist/node/index.js";
    for (const to of [1e5, 1e5]) console.log((await stats("officers", { to, threads: 2 })).rareCount);`;
  const permission = process.allowedNodeEnvironmentFlags.has("--permission")
    ? "--permission"
    : "--experimental-permission";
  const args = [permission, "--allow-fs-read=*", "--input-type=module", "-e", source];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect(stdout.match(/1584/g)).toHaveLength(2);
  expect(stderr.match(/NIMBER_NO_WORKERS/g)).toHaveLength(1);
});
