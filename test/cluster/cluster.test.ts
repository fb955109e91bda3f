import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test, vi } from "vitest";
import { redisCluster } from "../../src/cluster/index.js";
import { sweep } from "../../src/index.js";
import { readPlan } from "../../src/sweep/plan.js";
import { VERSION } from "../../src/version.js";
import { folderWith, nimber, scratchFolder } from "../support/command.js";
import { sizeOf, startNimber } from "../support/processes.js";
import { startRedis, startWorker } from "./redis.js";

/** The reference makes it last some seconds. */
const SWEEP = "sweep subtraction:{a},{b},{c} --for a=1..38 --for b=a+1..39 --for c=b+1..40".split(" ");
const SLOWLY = ["--engine", "reference"];
let localRows = "";

beforeAll(async () => {
  localRows = (await nimber(SWEEP)).stdout;
});

async function startSweep({ url }) {
  const run = startNimber([...SWEEP, ...SLOWLY, "--redis", url]);
  await run.until(() => run.stdout.length > 5000);
  expect(run.stdout.length).toBeLessThan(localRows.length);
  return run;
}

async function expectLocalRows(run) {
  expect(await run.ended).toBe(0);
  expect(run.stdout === localRows).toBe(true);
}

test("workers give the bytes of a local sweep, and leave no job behind", async () => {
  const redis = await startRedis();
  const workers = await Promise.all([startWorker(redis), startWorker(redis)]);
  const list = join(scratchFolder(), "games.txt");
  writeFileSync(list, "kayles\nwythoff\n=nonsense\n0.6\n");
  for (const args of [SWEEP, ["sweep", "0.??", "--task", "stats", "--json"], ["sweep", `@${list}`, "--to", 300]]) {
    expect(await nimber([...args, "--redis", redis.url])).toEqual(await nimber(args));
  }
  expect(await redis.queue().getJobCountByTypes("waiting", "active", "completed", "failed")).toBe(0);
  for (const worker of workers) expect(await worker.kill("SIGTERM")).toBe(0);
});

test("a rule's file travels as text, to a worker that cannot see the file", async () => {
  const redis = await startRedis();
  await startWorker(redis);
  const folder = folderWith({
    "take.rule": "# Why not {1..k}?\nn -> n-t if t<=k\nk=2\n",
    "games.txt": "take.rule:k=5\nn -> n-1 | n-4\n",
  });
  const sweepOf = (...args) => nimber(["sweep", ...args, "--json", "--redis", redis.url], folder);
  const periods = ({ stdout }) =>
    stdout
      .trim()
      .split("\n")
      .map((row) => JSON.parse(row).period);
  expect(periods(await sweepOf("take.rule:k={k}", "--for", "k=1..4"))).toEqual([2, 3, 4, 5]);
  expect(periods(await sweepOf("@games.txt"))).toEqual([6, 5]);
});

test.each([["--pass"], ["--block", 2]])("a worker takes a bound for each heap, and %s", async (...flags) => {
  const redis = await startRedis();
  await startWorker(redis);
  const rule = "x,y -> x-t,y | x,y-t if gcd(t,x)=1 | x-s,y-t if s+t<{p}";
  const args = ["sweep", rule, "--for", "p=3..5", "--task", "stats", "--to", "40,9", ...flags];
  const { stdout } = await nimber([...args, "--redis", redis.url]);
  expect(stdout.match(/",40 9,/g)).toHaveLength(3);
  expect(stdout).toBe((await nimber([...args, "--engine", "reference"])).stdout);
});

test.each(["SIGKILL", "SIGTERM"])("the job of a worker that gets %s goes to another", async (signal) => {
  const redis = await startRedis();
  const [first, queue] = [await startWorker(redis), redis.queue()];
  const run = await startSweep(redis);
  await vi.waitFor(async () => expect(await queue.getActiveCount()).toBe(1), { timeout: 30_000 });
  await first.kill(signal);
  await startWorker(redis);
  await expectLocalRows(run);
});

test("a sweep and its worker outlast a server that loses everything", async () => {
  const redis = await startRedis();
  const worker = await startWorker(redis);
  const run = await startSweep(redis);
  await redis.process.kill();
  await worker.until(() => worker.stderr.includes("trouble"));
  await redis.start();
  await expectLocalRows(run);
  expect(worker.stderr + run.stderr).not.toContain("sesame");
});

test("a killed coordinator resumes from its checkpoint", async () => {
  const redis = await startRedis();
  await startWorker(redis);
  const [checkpoint, out] = ["run", "rows.csv"].map((name) => join(scratchFolder(), name));
  const args = [...SWEEP, ...SLOWLY, "--redis", redis.url, "--checkpoint", checkpoint, "--every", 0, "--out", out];
  const run = startNimber(args);
  await run.until(() => sizeOf(`${out}.partial`) > 5000);
  expect(await run.kill()).toBe("SIGKILL");
  expect(await nimber(args)).toMatchObject({ status: 0 });
  expect(readFileSync(out, "utf8") === localRows).toBe(true);
});

test.each(["SIGKILL", "SIGSTOP"])("a server that gets %s for good ends the sweep with an error", async (signal) => {
  const redis = await startRedis();
  await startWorker(redis);
  const rows = sweep("subtraction:{a}", { for: "a=1..1e6", to: 9, cluster: redisCluster(redis.url, { patience: 2 }) });
  await rows.next();
  redis.process.signal(signal);
  const finishing = (async () => {
    for await (const _ of rows);
  })();
  await expect(finishing).rejects.toMatchObject({ code: "CLUSTER", message: expect.stringMatching(/^lost redis:/) });
});

test("a sweep with no worker says so, and takes its jobs back when it is interrupted", async () => {
  const redis = await startRedis();
  const run = startNimber([...SWEEP, "--redis", redis.url, "--out", join(scratchFolder(), "rows.csv")]);
  await run.until(() => run.stderr.includes("waiting for a worker"));
  expect(await run.kill("SIGINT")).toBe(130);
  expect(await redis.queue().count()).toBe(0);
});

test("a worker refuses another version, an unknown task and a malformed job, and loads no file", async () => {
  const redis = await startRedis();
  const [worker, queue] = [await startWorker(redis), redis.queue()];
  const [module, trace] = ["game.mjs", "loaded"].map((name) => join(scratchFolder(), name));
  writeFileSync(module, `import fs from "node:fs"; fs.writeFileSync(${JSON.stringify(trace)}, ""); export default {};`);
  const finished = async (version, games, task = "sweep") => {
    const batch = { plan: readPlan(null, {}, "jsonl"), piece: { games, steps: games.length }, limitMs: 60_000 };
    const { id } = await queue.add(task, { version, batch });
    await vi.waitFor(async () => expect(await queue.getJobState(id)).toMatch(/completed|failed/), { timeout: 60_000 });
    return queue.getJob(id);
  };
  expect((await finished("0.0.1", ["kayles"])).failedReason).toMatch(/from nimber "0.0.1"/);
  for (const task of ["absent", "constructor"]) {
    expect((await finished(VERSION, ["kayles"], task)).failedReason).toBe(`the worker has no task "${task}"`);
  }
  expect((await finished(VERSION, [{ name: "own" }])).failedReason).toMatch(/not a piece/);
  const { returnvalue } = await finished(VERSION, [module, `subtraction:@${module}`]);
  expect(returnvalue.text.match(/only the command opens/g)).toHaveLength(2);
  expect(existsSync(trace)).toBe(false);
  expect(worker.hasEnded).toBe(false);
});
