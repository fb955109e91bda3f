import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createServer as createTlsServer } from "node:tls";
import { expect, onTestFinished, test, vi } from "vitest";
import { expectRefusal, scratchFolder } from "../support/command.js";
import { startNimber } from "../support/processes.js";
import {
  eventually,
  expectSweepToWork,
  forward,
  freePort,
  HOST,
  listen,
  PASSWORD,
  SMALL_SWEEP,
  startRedis,
  startWorker,
  urlOf,
} from "./redis.js";

async function expectBothRefused(url, cause) {
  const withoutPassword = new RegExp(`^(?!.*sesame).*${cause.source}`);
  const options = { timeout: 60_000, killSignal: "SIGKILL" };
  await Promise.all(
    [["worker"], SMALL_SWEEP].map((args) => expectRefusal([...args, "--redis", url], withoutPassword, options)),
  );
}

test("a server that is absent, silent or refuses the password is an error that shows no password", async () => {
  const { port } = await startRedis();
  const silent = await listen(createServer((socket) => socket.on("error", () => {})));
  await expectBothRefused(urlOf(await freePort()), /cannot reach.*ECONNREFUSED/);
  await expectBothRefused(urlOf(silent), /no answer/);
  await expectBothRefused(`redis://:sesame@${HOST}:${port}`, /WRONGPASS/);
  await expectBothRefused(`redis://${HOST}:${port}`, /NOAUTH/);
  await expectBothRefused(`redis://:${PASSWORD}@${HOST}:${port}`, /percent-encode/);
  await expectRefusal("worker", /--redis/);
});

test("a server that repeats the start of a long password does not get it shown", async () => {
  const { port } = await startRedis("--rename-command", "HELLO", "", "--rename-command", "AUTH", "");
  await expectBothRefused(`redis://:${"sesame".repeat(30)}@${HOST}:${port}`, /unknown command/);
});

test("a user who is denied INFO and other programs' keys can sweep and work", async () => {
  const url = await (await startRedis()).addUser("modest", "~bull:nimber:* +@all -@dangerous");
  const worker = await startWorker({ url });
  await expectSweepToWork({ url });
  expect(await worker.kill("SIGTERM")).toBe(0);
  expect(worker.stderr).toMatch(/^nimber: working for [^\n]+\n$/);
});

test("a user who is denied scripts, keys or writes is refused with the cause", async () => {
  const redis = await startRedis();
  await expectBothRefused(await redis.addUser("a", "~* +@all -@scripting"), /NOPERM.*eval/);
  await expectBothRefused(await redis.addUser("b", "~other:* +@all"), /NOPERM.*key/);
  await expectBothRefused(await redis.addUser("c", "~* +@all -@write"), /NOPERM.*set/);
});

test.each(["-@list", "-evalsha", "resetkeys"])("a worker whose user then gets %s ends with the cause", async (rule) => {
  const redis = await startRedis();
  const url = await redis.addUser("me", "~* +@all");
  const worker = await startWorker({ url });
  await redis.addUser("me", rule);
  expect(await worker.ended).toBe(2);
  expect(worker.stderr).toMatch(/\nnimber: cannot use redis:\/\/127[^\n]+(NOPERM|ACL|can't run)[^\n]+\n$/);
});

test("a sweep and a worker whose user is deleted end with the cause", async () => {
  const redis = await startRedis();
  const url = await redis.addUser("me", "~* +@all");
  const worker = await startWorker({ url });
  const run = startNimber(["sweep", "subtraction:{a}", "--for", "a=1..1e9", "--to", 9, "--redis", url]);
  await run.until(() => run.stdout !== "");
  await redis.admin.acl("DELUSER", "me");
  expect([await worker.ended, await run.ended]).toEqual([2, 2]);
  for (const { stderr } of [worker, run]) expect(stderr).toMatch(/nimber: cannot use [^\n]+WRONGPASS[^\n]+\n$/);
});

test("so does a sweep whose commands were all under way at that moment", async () => {
  const redis = await startRedis();
  const url = await redis.addUser("me", "~* +@all");
  await startWorker(redis);
  const run = startNimber(["sweep", "subtraction:{a}", "--for", "a=1..1e9", "--to", 9, "--redis", url]);
  await run.until(() => run.stdout !== "");
  // The sweep's first write then holds up all that follow it on the connection.
  await redis.admin.client("PAUSE", 60_000, "WRITE");
  await sleep(3000);
  await redis.admin.acl("DELUSER", "me");
  expect(await run.ended).toBe(2);
  await redis.admin.client("UNPAUSE");
  expect(run.stderr).toMatch(/nimber: cannot use [^\n]+WRONGPASS[^\n]+\n$/);
});

test.each([
  ["OOM", (admin) => admin.config("SET", "maxmemory", 1), (admin) => admin.config("SET", "maxmemory", 0)],
  ["READONLY", async (admin) => admin.replicaof(HOST, await freePort()), (admin) => admin.replicaof("NO", "ONE")],
])("a server that answers %s is refused, and a worker already there waits for it", async (reply, spoil, mend) => {
  const redis = await startRedis();
  const [worker, queue] = [await startWorker(redis), redis.queue()];
  await expectSweepToWork(redis);
  await spoil(redis.admin);
  await expectBothRefused(redis.url, new RegExp(`cannot use.*${reply}`));
  await worker.until(() => worker.stderr.includes("trouble"));
  const refusals = async () => Number(/total_error_replies:(\d+)/.exec(await redis.admin.info("stats"))[1]);
  const [before, started] = [await refusals(), performance.now()];
  await sleep(2000);
  expect(((await refusals()) - before) / (performance.now() - started)).toBeLessThan(20 / 1000);
  await mend(redis.admin);
  await expectSweepToWork(redis);
  expect(await queue.count()).toBe(0);
  await spoil(redis.admin);
  await worker.until(() => /working for.*\n.*trouble.*\n.*working for.*\n.*trouble/.test(worker.stderr));
  expect(await worker.kill("SIGTERM")).toBe(0);
});

test("a sweep waits for a server that is loading its data", async () => {
  const redis = await startRedis("--key-load-delay", 20_000, "--loading-process-events-interval-bytes", 1024);
  const run = startNimber([...SMALL_SWEEP, "--redis", redis.url]);
  await run.until(() => run.stderr.includes("waiting for a worker"));
  await redis.admin.config("SET", "rdbcompression", "no");
  for (let key = 0; key < 100; key++) await redis.admin.set(`other:${key}`, "x".repeat(1024));
  await redis.admin.save();
  await redis.process.kill();
  await redis.start();
  await startWorker(redis);
  expect(await run.ended).toBe(0);
  expect(await redis.admin.info("errorstats")).toContain("LOADING");
});

test("a Redis Cluster is refused, with or without its slots", async () => {
  const { url, admin } = await startRedis("--cluster-enabled", "yes", "--cluster-port", await freePort());
  await expectBothRefused(url, /is a Redis Cluster/);
  await admin.cluster("ADDSLOTSRANGE", 0, 16383);
  await eventually(async () => expect(await admin.cluster("INFO")).toContain("cluster_state:ok"));
  for (const database of ["", "/1"]) await expectBothRefused(url + database, /is a Redis Cluster/);
});

test("rediss:// checks the certificate, and sends a host's name but not an address", async () => {
  const redis = await startRedis();
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(scratchFolder(), name));
  const request = `req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=DNS:localhost,IP:${HOST}`;
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], { stdio: "pipe" });
  /** The URL of a proxy that hangs up on any other server name. */
  async function proxyFor(host, servername) {
    const proxy = createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, (socket) =>
      socket.servername === servername ? forward(socket, redis.port) : socket.destroy(),
    );
    return {
      url: urlOf(await listen(proxy))
        .replace("redis:", "rediss:")
        .replace(HOST, host),
    };
  }
  const [named, numbered] = [await proxyFor("localhost", "localhost"), await proxyFor(HOST, false)];
  await expectBothRefused(named.url, /self.signed certificate/);
  vi.stubEnv("NODE_EXTRA_CA_CERTS", cert);
  onTestFinished(() => void vi.unstubAllEnvs());
  await startWorker(named);
  await expectSweepToWork(named);
  await expectSweepToWork(numbered);
});
