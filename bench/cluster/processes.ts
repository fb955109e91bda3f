// The processes of the benchmark: a Redis server, and children that answer requests.
import { type ChildProcess, fork, spawn } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";

const HOST = "127.0.0.1";

/** What a process has used so far. */
export interface Usage {
  readonly cpuMicroseconds: number;
  readonly bytesIn: number;
  readonly bytesOut: number;
}

const sockets: Socket[] = [];
subscribe("net.client.socket", (message) => sockets.push((message as { socket: Socket }).socket));

export const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

export function ownUsage(): Usage {
  const { user, system } = process.cpuUsage();
  return {
    cpuMicroseconds: user + system,
    bytesIn: sum(sockets.map((socket) => socket.bytesRead)),
    bytesOut: sum(sockets.map((socket) => socket.bytesWritten)),
  };
}

const children = new Set<ChildProcess>();

export function endChildren(): void {
  for (const child of children) child.kill("SIGKILL");
  children.clear();
}

/** Rejects if the child ends first. */
function nextEvent<Value>(child: ChildProcess, emitter: NodeJS.EventEmitter, event: string): Promise<Value> {
  return new Promise((resolve, reject) => {
    const fail = (cause: unknown): void => reject(new Error(`${child.spawnfile} failed: ${cause}`));
    child.once("error", fail).once("close", fail);
    emitter.once(event, (value: Value) => {
      child.off("error", fail).off("close", fail);
      resolve(value);
    });
  });
}

/** Sends a child a request, and gives its answer. */
export function ask<Answer>(child: ChildProcess, request: object): Promise<Answer> {
  child.send(request);
  return nextEvent(child, child, "message");
}

/** Starts this program again, so many times, and waits until each takes requests. */
export function startChildren(count: number): Promise<ChildProcess[]> {
  return Promise.all(
    Array.from({ length: count }, async () => {
      const child = fork(process.argv[1], { serialization: "advanced" });
      children.add(child);
      await nextEvent(child, child, "message");
      return child;
    }),
  );
}

/** Starts a server that saves nothing, on a free port of this machine, and gives its URL. */
export async function startRedis(): Promise<string> {
  const placeholder = createServer().listen(0, HOST);
  await once(placeholder, "listening");
  const { port } = placeholder.address() as AddressInfo;
  await once(placeholder.close(), "close");
  const server = spawn("redis-server", ["--bind", HOST, "--port", String(port), "--save", "", "--dir", tmpdir()]);
  children.add(server);
  await new Promise((resolve, reject) => {
    server.stdout.on("data", (text) => String(text).includes("Ready to accept") && resolve(text));
    server.on("error", () => reject(new Error("this benchmark needs redis-server")));
    server.on("close", () => reject(new Error("redis-server did not start")));
  });
  return `redis://${HOST}:${port}`;
}

/** A server, and so many workers of one thread each. */
export async function startWorkers(count: number): Promise<{ url: string; workers: ChildProcess[] }> {
  const [url, workers] = await Promise.all([startRedis(), startChildren(count)]);
  await Promise.all(workers.map((worker) => ask(worker, { workFor: url })));
  return { url, workers };
}
