import { expect, test } from "vitest";
import { runWithLibrary } from "../../support/processes.js";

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
