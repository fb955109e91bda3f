import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { close, stats } from "../../../src/index.js";
import { sharedPool } from "../../../src/runtime/threads/pool.js";
import { runWithLibrary } from "../../support/processes.js";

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
  const results = await runWithLibrary(`
    const kill = (worker) => worker.terminate();
    process.on("worker", kill);
    const failed = await nimber.stats("officers", { to: 1e12, threads: 2 }).catch((error) => error.code);
    process.off("worker", kill);
    const { rareCount } = await nimber.stats("officers", { to: 1e6, threads: 2 });
    await nimber.close();
    console.log(JSON.stringify([failed, rareCount]));`);
  expect(results).toEqual(["WORKER_FAILED", 1584]);
});
