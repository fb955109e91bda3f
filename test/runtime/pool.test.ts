import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { close, stats, table, value } from "../../src/index.js";
import { runOnPool, sharedPool } from "../../src/runtime/threads/pool.js";
import { scratchFolder } from "../support/command.js";

/** Runs a program that uses the built library, and gives what it prints. It must end by itself. */
async function program(source) {
  const args = ["--input-type=module", "-e", `import * as nimber from "./dist/node/index.js"; ${source}`];
  return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
}

test.each([
  ["officers", 1e12],
  ["0.007", 1e7],
  ["subtraction:squares", 1e9],
  ["subtraction:17,40,57,91,130", 1e15],
  ["wythoff", 16383],
  ["chomp:heaps=6", 20],
])("a cancelled run of %s fails with ABORTED, and leaves the next run right", async (game, to) => {
  const controller = new AbortController();
  const onProgress = () => setImmediate(() => controller.abort());
  const run = stats(game, { to, engine: "wasm", threads: 2, signal: controller.signal, onProgress });
  await expect(run).rejects.toMatchObject({ code: "ABORTED" });
  expect((await stats("officers", { to: 30_000, threads: 2 })).rareCount).toBe(1584);
});

test.each([
  ["officers", 1e12],
  ["subtraction:squares", 1e9],
])("a worker that dies fails the run of %s", async (game, to) => {
  await close();
  let hasEnded = false;
  const run = stats(game, { to, threads: 2 }).catch((error) => error);
  void run.then(() => {
    hasEnded = true;
  });
  while (!hasEnded) {
    await sleep(200);
    await Promise.all((await sharedPool()).threads.map((thread) => thread.terminate()));
  }
  expect(await run).toMatchObject({ code: "WORKER_FAILED", message: expect.stringMatching(/worker thread died/) });
});

test("a worker that dies as it starts fails the run, and the next run has workers again", async () => {
  const results = await program(`
    const kill = (worker) => worker.terminate();
    process.on("worker", kill);
    const failed = await nimber.stats("officers", { to: 1e12, threads: 2 }).catch((error) => error.code);
    process.off("worker", kill);
    const { rareCount } = await nimber.stats("officers", { to: 1e6, threads: 2 });
    await nimber.close();
    console.log(JSON.stringify([failed, rareCount]));`);
  expect(results).toEqual(["WORKER_FAILED", 1584]);
});

test("a task that waits behind cancelled ones still runs", async () => {
  await close();
  const pool = await sharedPool();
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

test("a thousand calls at once are cancelled independently", async () => {
  const { values } = await table("subtraction:squares", { to: 3000 });
  const controllers = Array.from({ length: 1000 }, () => new AbortController());
  const calls = controllers.map(({ signal }, index) =>
    value("subtraction:squares", 2000 + index, { signal }).then(
      (result) => Number(result.value),
      (error) => error.code,
    ),
  );
  for (const [index, controller] of controllers.entries()) if (index % 3 === 0) controller.abort();
  expect(await Promise.all(calls)).toEqual(
    controllers.map((_, index) => (index % 3 === 0 ? "ABORTED" : values[2000 + index])),
  );
});

test("a hundred jobs in a row leave memory level, and close gives it back", async () => {
  const { early, late } = await program(`
    const job = () => nimber.stats("subtraction:1,2,3000000", { to: 8e6, threads: 2, engine: "wasm" });
    for (let count = 0; count < 10; count++) await job();
    const early = process.memoryUsage.rss();
    for (let count = 0; count < 90; count++) await job();
    const late = process.memoryUsage.rss();
    await nimber.close();
    console.log(JSON.stringify({ early, late }));`);
  expect(late - early).toBeLessThan(60 * 2 ** 20);
});

test("a small job starts no worker, and neither the pool nor an abandoned stream keeps a process alive", async () => {
  const { small, large } = await program(`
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
