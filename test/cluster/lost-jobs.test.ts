import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { redisCluster } from "../../src/cluster/index.js";
import { keyOf } from "../../src/cluster/server.js";
import { sweepTask } from "../../src/sweep/batch.js";
import { readPlan } from "../../src/sweep/plan.js";
import { VERSION } from "../../src/version.js";
import { nimber, scratchFolder } from "../support/command.js";
import { startNimber } from "../support/processes.js";
import {
  eventually,
  expectSweepToWork,
  forward,
  listen,
  SMALL_SWEEP,
  startRedis,
  startWorker,
  urlOf,
} from "./redis.js";

/** Each of its games takes hours. */
const ENDLESS_SWEEP = "sweep 0.{a} --for a=6,6,6 --task stats --to 1e7 --engine reference".split(" ");
const batchOf = (to) => ({
  plan: readPlan(null, { task: "stats", to, engine: "reference" }, "jsonl"),
  piece: { games: ["0.6"], steps: 1 },
  limitMs: 1000,
});

/** The id of the one job that is running, once there is one with another id than `earlier`. */
const activeJob = ({ admin }, earlier) =>
  eventually(async () => {
    const ids = await admin.lrange(keyOf("active"), 0, -1);
    expect(ids).toHaveLength(1);
    expect(ids[0]).not.toBe(earlier);
    return ids[0];
  });

const untilEmpty = (queue) =>
  eventually(async () => expect(await queue.getJobCountByTypes("waiting", "active", "completed", "failed")).toBe(0));

/** Starts an endless batch on an executor of this process. */
async function runEndlessBatch({ url }) {
  const executor = await redisCluster(url).openExecutor();
  const stop = new AbortController();
  const batch = { executor, stop, failure: undefined };
  executor.run(sweepTask, batchOf(1e7), stop.signal).catch((error) => Object.assign(batch, { failure: error }));
  onTestFinished(() => executor.close());
  return batch;
}

test.each(["SIGTERM", "SIGKILL"])("a worker drops the long games of a sweep that gets %s", async (signal) => {
  const redis = await startRedis();
  const worker = await startWorker(redis);
  const run = startNimber([...ENDLESS_SWEEP, "--redis", redis.url, "--out", join(scratchFolder(), "rows.csv")]);
  await activeJob(redis);
  await run.kill(signal);
  await untilEmpty(redis.queue());
  await expectSweepToWork(redis);
  expect(worker.stderr).toContain("dropped a job");
});

test("the jobs of a killed sweep do not start on a later worker", async () => {
  const redis = await startRedis();
  const [first, run] = [await startWorker(redis), startNimber([...ENDLESS_SWEEP, "--redis", redis.url])];
  await activeJob(redis);
  await Promise.all([run.kill(), first.kill()]);
  await eventually(async () => expect(await redis.admin.keys("*:lease")).toEqual([]));
  const second = await startWorker(redis);
  await untilEmpty(redis.queue());
  expect(second.stderr).toMatch(/^nimber: working for [^\n]+\n$/);
});

test("cancelling one batch frees its worker for the executor's next", async () => {
  const redis = await startRedis();
  await startWorker(redis);
  const { executor, stop } = await runEndlessBatch(redis);
  await activeJob(redis);
  stop.abort();
  const { text } = await executor.run(sweepTask, batchOf(50), new AbortController().signal);
  expect(text).toBe((await sweepTask.run(batchOf(50))).text);
});

test("a job that never had a lease is not dropped", async () => {
  const redis = await startRedis();
  await startWorker(redis);
  const job = await redis.queue().add("sweep", { version: VERSION, batch: batchOf(1e7) });
  await activeJob(redis);
  await sleep(4000);
  expect(await job.getState()).toBe("active");
});

test("a job runs on through a dropped connection and an evicted lease", async () => {
  const redis = await startRedis();
  await startWorker(redis);
  const sockets = [];
  const proxy = createServer((socket) => {
    sockets.push(socket);
    forward(socket, redis.port);
  });
  const batch = await runEndlessBatch({ url: urlOf(await listen(proxy)) });
  const id = await activeJob(redis);
  for (const socket of sockets) socket.destroy();
  await eventually(() => expect(sockets).toHaveLength(2));
  expect(await redis.admin.del(keyOf(`${id}:lease`))).toBe(1);
  await sleep(8000);
  expect([await activeJob(redis), batch.failure]).toEqual([id, undefined]);
});

test("a thread that is busy past its lease adds the job again, with a longer lease", async () => {
  const redis = await startRedis();
  const worker = await startWorker(redis);
  const batch = await runEndlessBatch(redis);
  const first = await activeJob(redis);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10_000);
  const second = await activeJob(redis, first);
  await eventually(async () => expect(await redis.admin.pttl(keyOf(`${second}:lease`))).toBeGreaterThan(5000));
  expect([worker.stderr, batch.failure]).toEqual([expect.stringContaining("dropped a job"), undefined]);
});

test.each([
  ["the jobs", (admin) => admin.lrange(keyOf("wait"), 0, -1)],
  ["the list of jobs", () => ["wait"]],
])("a sweep that is suspended while the server evicts %s loses no row", async (_, namesOf) => {
  const redis = await startRedis();
  const [run, queue] = [startNimber([...SMALL_SWEEP, "--redis", redis.url]), redis.queue()];
  await eventually(async () => expect(await queue.count()).toBe(4));
  run.signal("SIGSTOP");
  await redis.admin.del((await namesOf(redis.admin)).map(keyOf));
  const worker = await startWorker(redis);
  await untilEmpty(queue);
  run.signal("SIGCONT");
  expect([await run.ended, run.stdout]).toEqual([0, (await nimber(SMALL_SWEEP)).stdout]);
  expect(worker.stderr).not.toContain("refused");
});

test("a job that is deleted while it runs is added again", async () => {
  const redis = await startRedis();
  await startWorker(redis);
  const batch = await runEndlessBatch(redis);
  const first = await activeJob(redis);
  await redis.admin.del(keyOf(first));
  const job = await redis.queue().getJob(await activeJob(redis, first));
  expect([job.name, batch.failure]).toEqual(["sweep", undefined]);
});

test("a server that loses every job ends the sweep", async () => {
  const { url, admin } = await startRedis();
  const run = startNimber([...SMALL_SWEEP, "--redis", url]);
  while (!run.hasEnded) await Promise.all([admin.flushdb(), sleep(20)]);
  expect([await run.ended, run.stderr]).toEqual([2, expect.stringContaining("lost one job 20 times")]);
});
