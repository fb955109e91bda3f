import { once } from "node:events";
import { connect, createServer } from "node:net";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { expect, onTestFinished, vi } from "vitest";
import { QUEUE } from "../../src/cluster/server.js";
import { nimber, scratchFolder } from "../support/command.js";
import { start, startNimber } from "../support/processes.js";

export const HOST = "127.0.0.1";
export const PASSWORD = "open/sesame";
export const SMALL_SWEEP = ["sweep", "0.?", "--to", 100];

export const urlOf = (port, user = "") => `redis://${user}:${encodeURIComponent(PASSWORD)}@${HOST}:${port}`;

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000 });

/** Gives the port on which the server listens until the test ends. */
export async function listen(server) {
  await once(server.listen(0, HOST), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

export async function freePort() {
  const placeholder = createServer();
  const port = await listen(placeholder);
  await once(placeholder.close(), "close");
  return port;
}

/** Passes a proxy's connection on to a server. */
export function forward(socket, port) {
  const upstream = connect(port, HOST);
  for (const [from, to] of [
    [socket, upstream],
    [upstream, socket],
  ]) {
    from.on("error", () => {}).on("close", () => to.destroy());
    from.pipe(to);
  }
}

/** A real server that saves nothing unless told to, so that a restart loses every job. */
export async function startRedis(...more) {
  const port = await freePort();
  const flags = ["--bind", HOST, "--port", port, "--save", "", "--requirepass", PASSWORD, "--dir", scratchFolder()];
  const admin = new Redis({ host: HOST, port, password: PASSWORD, lazyConnect: true }).on("error", () => {});
  onTestFinished(() => admin.disconnect());
  const redis = {
    port,
    admin,
    url: urlOf(port),
    async start() {
      redis.process = start("redis-server", [...flags, ...more]);
      await redis.process.until(() => redis.process.stdout.includes("Ready to accept"));
      expect(redis.process.hasEnded).toBe(false);
    },
    queue: () => new Queue(QUEUE, { connection: admin }).on("error", () => {}),
    /** Gives the URL of a user with these ACL rules. */
    async addUser(name, rules) {
      await admin.acl("SETUSER", name, "on", `>${PASSWORD}`, ...rules.split(" "));
      return urlOf(port, name);
    },
  };
  await redis.start();
  return redis;
}

export async function startWorker({ url }) {
  const worker = startNimber(["worker", "--redis", url, "--threads", 1]);
  await worker.until(() => worker.stderr.includes("working for"));
  return worker;
}

export async function expectSweepToWork({ url }) {
  const [{ status, stdout, stderr }, local] = await Promise.all([
    nimber([...SMALL_SWEEP, "--redis", url]),
    nimber(SMALL_SWEEP),
  ]);
  expect(stderr.replace(/.*waiting for a worker.*\n/g, "")).toBe("");
  expect({ status, stdout }).toEqual({ status: 0, stdout: local.stdout });
}
