import { createHash } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { BlobCache, STORE_MS } from "../../src/cluster/blobs.js";
import { redisCluster } from "../../src/cluster/index.js";
import { keyOf } from "../../src/cluster/server.js";
import { fetchThrough, serveBlobs } from "../../src/runtime/threads/blob-port.js";
import { eventually, startRedis } from "./redis.js";

const { signal } = new AbortController();
const bytesOf = (length, fill) => new Uint8Array(length).fill(fill);

/** An executor that has shared one blob, and a worker's cache of 250 bytes. */
async function setUp(...flags) {
  const redis = await startRedis(...flags);
  const executor = await redisCluster(redis.url).openExecutor();
  const cache = new BlobCache(redis.admin, 250);
  onTestFinished(() => executor.close().then(() => cache.close()));
  const first = executor.share(bytesOf(300, 255).subarray(7, 107));
  await eventually(async () => expect(await redis.admin.keys(keyOf("blobs:*"))).toHaveLength(1));
  const [key] = await redis.admin.keys(keyOf("blobs:*"));
  const fetch = (name, stop = signal) => cache.fetch(key.split(":").at(-1), name, stop);
  return { redis, executor, first, key, fetch };
}

test("a blob has the name of its hash, and reaches a thread; a damaged one is refused", async () => {
  const { redis, executor, first, key, fetch } = await setUp();
  expect(first).toBe(createHash("sha256").update(bytesOf(100, 255)).digest("base64url"));
  const source = serveBlobs(fetch);
  onTestFinished(source.close);
  const onThread = fetchThrough(source.port);
  const second = executor.share(bytesOf(5, 1));
  expect(await Promise.all([first, second].map(onThread))).toEqual([bytesOf(100, 255), bytesOf(5, 1)]);
  const name = executor.share(bytesOf(5, 2));
  await eventually(async () => expect(await redis.admin.hlen(key)).toBe(3));
  await redis.admin.hset(key, name, "other");
  await expect(onThread(name)).rejects.toThrow(/is damaged/);
  await expect(onThread("../name")).rejects.toThrow(/not the name of a blob/);
});

test("the cache keeps the latest blobs that fit, and a fetch of one that is gone waits until it is stopped", async () => {
  const { redis, executor, first, key, fetch } = await setUp();
  const blobs = [first, executor.share(bytesOf(100, 1)), executor.share(bytesOf(100, 2))];
  for (const index of [0, 1, 0, 2]) await fetch(blobs[index]);
  await executor.close();
  expect(await redis.admin.exists(key)).toBe(0);
  const results = await Promise.allSettled(blobs.map((name) => fetch(name, AbortSignal.timeout(150))));
  expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
});

test("blobs are put back on a server that restarts empty, have an expiry, and go with their executor", async () => {
  const { redis, executor, first, key, fetch } = await setUp();
  expect(executor.share(bytesOf(100, 255))).toBe(first);
  await redis.process.kill();
  await redis.start();
  expect(await fetch(first)).toEqual(bytesOf(100, 255));
  await eventually(async () => expect(await redis.admin.pttl(key)).toBeGreaterThan(STORE_MS / 2));
  await executor.close();
  expect(await redis.admin.exists(key)).toBe(0);
});

test("a server with no room for a blob fails the batches, with the cause", async () => {
  const { redis, executor } = await setUp();
  await redis.admin.config("SET", "maxmemory", 1);
  executor.share(bytesOf(10, 3));
  await redis.admin.ping();
  await expect(executor.run({ name: "sweep" }, {}, signal)).rejects.toThrow(/^cannot use redis:.*OOM/);
});
