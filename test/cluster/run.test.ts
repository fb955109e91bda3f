import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { keyOf } from "../../src/cluster/server.js";
import { VERSION } from "../../src/version.js";
import { contentsOf } from "../solve/record/support.js";
import { nimber, scratchFolder } from "../support/command.js";
import { startNimber } from "../support/processes.js";
import { eventually, freePort, startRedis, startWorker, urlOf } from "./redis.js";

/** Workers take over at heap 2^18. */
const TO = 440_000;
const argsOf = (game, to, record, ...more) => ["run", game, "--to", to, "--record", record, ...more];

let local = {};
beforeAll(async () => {
  const record = mkdtempSync(join(tmpdir(), "nimber-"));
  expect(await nimber(argsOf("0.004", TO, record))).toMatchObject({ status: 0 });
  local = contentsOf(record);
  rmSync(record, { recursive: true });
}, 180_000);

function expectLocalRecord(record) {
  const contents = contentsOf(record);
  expect(Object.keys(contents)).toEqual(Object.keys(local));
  expect(Object.keys(local).filter((name) => contents[name] !== local[name])).toEqual([]);
}

const savedTo = (record) =>
  existsSync(join(record, "record.json")) ? JSON.parse(readFileSync(join(record, "record.json"), "utf8")).to : 0;

test("the record is that of a local run, through kills of a worker, the server and the coordinator", async () => {
  const redis = await startRedis();
  const first = await startWorker(redis);
  const record = scratchFolder();
  const args = argsOf("0.004", TO, record, "--redis", redis.url, "--every", 0.1);
  const run = startNimber(args);
  const passes = async (heap) => {
    await run.until(() => savedTo(record) > heap);
    expect([run.hasEnded, savedTo(record) < TO]).toEqual([false, true]);
  };

  await passes(270_000);
  // Stopped first, so that it surely dies with a job.
  await eventually(async () => {
    first.signal("SIGSTOP");
    const active = await redis.admin.llen(keyOf("active"));
    if (active === 0) first.signal("SIGCONT");
    expect(active).toBe(1);
  });
  await first.kill();
  const second = await startWorker(redis);
  await passes(savedTo(record) + 20_000);

  await redis.process.kill();
  await second.until(() => second.stderr.includes("trouble"));
  await redis.start();
  // It has none of the values, so it needs all that the coordinator has put back.
  await second.kill();
  const third = await startWorker(redis);
  await passes(savedTo(record) + 20_000);

  expect(await run.kill()).toBe("SIGKILL");
  expect(await nimber(args)).toMatchObject({ status: 0 });
  expectLocalRecord(record);
  expect(first.stderr + second.stderr + third.stderr).not.toContain("refused");
});

test("two runs of different games share the workers, and leave nothing on the server", async () => {
  const redis = await startRedis();
  await Promise.all([startWorker(redis), startWorker(redis)]);
  const [record, other, otherLocal] = [scratchFolder(), scratchFolder(), scratchFolder()];
  const runs = await Promise.all([
    nimber(argsOf("0.004", TO, record, "--redis", redis.url)),
    nimber(argsOf("0.007", 300_000, other, "--redis", redis.url)),
    nimber(argsOf("0.007", 300_000, otherLocal)),
  ]);
  for (const run of runs) expect(run).toMatchObject({ status: 0, stderr: expect.not.stringContaining("one machine") });
  expectLocalRecord(record);
  expect(contentsOf(other)).toEqual(contentsOf(otherLocal));
  expect(await redis.queue().getJobCountByTypes("waiting", "active", "completed", "failed")).toBe(0);
  expect(await redis.admin.keys(keyOf("blobs:*"))).toEqual([]);
});

test("a sparse game is computed with no worker, and the command says that many can audit it", async () => {
  const { url } = await startRedis();
  const { status, stderr } = await nimber(argsOf("0.106", 2 ** 21, scratchFolder(), "--redis", url));
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(/^[^\n]*is sparse, so one machine .*nimber audit DIR --redis URL\n$/),
  ]);
});

test("a server that cannot be reached fails the run at once", async () => {
  const { status, stderr } = await nimber(
    argsOf("0.004", 2 ** 24, scratchFolder(), "--redis", urlOf(await freePort())),
  );
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^nimber: cannot reach redis:[^\n]*\n$/)]);
});

test("a worker refuses drafts that are malformed, and goes on", async () => {
  const redis = await startRedis();
  const worker = await startWorker(redis);
  await redis.queue().add("drafts", { version: VERSION, batch: { from: 1 } });
  await worker.until(() => worker.stderr.includes("refused a job: the job is not a run of heaps"));
  expect(worker.hasEnded).toBe(false);
});

test("a game of another engine says that it is not shared, and still needs its server", async () => {
  const redis = await startRedis();
  const args = ["run", "subtraction:squares", "--to", 1000, "--record", scratchFolder(), "--redis", redis.url];
  expect(await nimber(args)).toMatchObject({ status: 0, stderr: expect.stringContaining("one machine computes it") });
  await redis.process.kill();
  expect(await nimber(args)).toMatchObject({ status: 2, stderr: expect.stringContaining("cannot reach") });
});
