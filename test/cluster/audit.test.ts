import { expect, test } from "vitest";
import { VERSION } from "../../src/version.js";
import { forge, recordOf } from "../solve/record/support.js";
import { nimber } from "../support/command.js";
import { startNimber } from "../support/processes.js";
import { eventually, startRedis, startWorker } from "./redis.js";

test("workers give the verdict of a local audit", async () => {
  const redis = await startRedis();
  await Promise.all([startWorker(redis), startWorker(redis)]);
  const forged = await recordOf("0.004", 13_000);
  forge(forged, ({ values }) => values(2, "values", (stored) => stored[10]++));
  for (const [args, status] of [
    [[await recordOf("0.166", 150_000)], 0],
    [[await recordOf("0.356", 30_000), "--engine", "reference"], 0],
    [[await recordOf("0.56", 70_000), "--sample", 2, "--seed", "x"], 0],
    [[forged], 1],
  ]) {
    const [remote, local] = await Promise.all([
      nimber(["audit", ...args, "--redis", redis.url]),
      nimber(["audit", ...args]),
    ]);
    expect(remote).toMatchObject({ status, stdout: local.stdout });
  }
});

test("an audit outlasts a server that loses everything", async () => {
  const redis = await startRedis();
  const audit = startNimber(["audit", await recordOf("0.166", 150_000), "--redis", redis.url]);
  await eventually(async () => expect(await redis.queue().getWaitingCount()).toBeGreaterThan(0));
  await redis.process.kill("SIGKILL");
  await redis.start();
  await startWorker(redis);
  expect(await audit.ended).toBe(0);
  expect(audit.stdout).toContain("150001 heaps computed again");
});

test("a job cannot make a worker open a folder", async () => {
  const redis = await startRedis();
  const worker = await startWorker(redis);
  const record = { folder: await recordOf("kayles", 100) };
  await redis.queue().add("audit", { version: VERSION, batch: { record, engine: "wasm", first: 0, end: 1 } });
  await worker.until(() => worker.stderr.includes("refused a job: it is not an audit"));
  expect(worker.hasEnded).toBe(false);
});
