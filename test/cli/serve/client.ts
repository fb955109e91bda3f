import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { CLI } from "../../support/command.js";

export const request = (id, method, params) => ({ jsonrpc: "2.0", id, method, params });

/** The built command, for as long as the test lasts. `lines` has all that it has written. */
export function startServer(flags = [], options = {}) {
  const child = spawn(process.execPath, [CLI, "serve", ...flags], options);
  onTestFinished(() => child.kill("SIGKILL"));
  const lines = [];
  const waiting = new Map();
  const reader = createInterface({ input: child.stdout });
  let stderr = "";
  let lastId = 0;
  child.stdin.on("error", () => {});
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  reader.on("line", (line) => {
    lines.push(line);
    const message = JSON.parse(line);
    waiting.get(message.method ? `progress ${message.params.id}` : message.id)?.(message);
  });
  const ended = once(child, "close").then(([status]) => ({ status, stderr }));
  const replyTo = (id) => new Promise((resolve) => waiting.set(id, resolve));
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);

  function ask(method, params, id = ++lastId) {
    send(request(id, method, params));
    return replyTo(id);
  }

  async function result(method, params) {
    const reply = await ask(method, params);
    if (reply.error) throw new Error(reply.error.message);
    return reply.result;
  }

  return { child, reader, lines, ended, send, ask, result, progressOf: (id) => replyTo(`progress ${id}`) };
}

/** Writes all of the input, ends it, and gives the lines of the output. */
export async function exchange(input, flags = []) {
  const { child, lines, ended } = startServer(flags);
  child.stdin.end(input);
  return { ...(await ended), lines, replies: lines.map((line) => JSON.parse(line)) };
}
