import { expect, test, vi } from "vitest";
import { LocalExecutor, runOnWorker } from "../../src/runtime/executor.js";
import { sweepTask } from "../../src/sweep/batch.js";
import { readPlan } from "../../src/sweep/plan.js";
import { TASKS } from "../../src/worker.js";

const { signal } = new AbortController();
const batchOf = (...games) => ({
  plan: readPlan(null, {}, "csv"),
  piece: { games, steps: games.length },
  limitMs: 1e6,
});
/** A worker looks a task up by its name, so only the calling thread runs this function. */
const marked = { ...sweepTask, run: async () => ({ text: "the calling thread" }) };

test("each task is in the table under its own name", async () => {
  const names = await Promise.all(Object.values(TASKS).map(async (load) => (await load()).name));
  expect(names).toContain("sweep");
  expect(names).toEqual(Object.keys(TASKS));
});

test("the calling thread runs one batch at a time, and workers run the others once one is ready", async () => {
  const executor = new LocalExecutor(2, 1, { task: marked, batch: batchOf() });
  expect(executor.concurrency).toBe(1);
  await vi.waitFor(() => expect(executor.concurrency).toBe(2), { timeout: 60_000 });
  const run = async () => (await executor.run(marked, batchOf("kayles"), signal)).text;
  expect(await Promise.all([run(), run()])).toEqual([
    "the calling thread",
    expect.stringMatching(/^kayles,true,12,71,/),
  ]);
  expect(await run()).toBe("the calling thread");
  await executor.close();
});

test("a task that the table lacks fails its batch", async () => {
  await expect(runOnWorker({ ...sweepTask, name: "absent" }, batchOf())).rejects.toMatchObject({
    code: "WORKER_FAILED",
  });
});
