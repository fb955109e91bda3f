import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { close, stats } from "../../../src/index.js";
import { sharedPool } from "../../../src/runtime/threads/pool.js";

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
    await Promise.all(sharedPool().threads.map((thread) => thread.terminate()));
  }
  expect(await run).toMatchObject({ code: "WORKER_FAILED", message: expect.stringMatching(/worker thread died/) });
});
