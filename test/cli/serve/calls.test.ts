import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { MOST_RUNNING } from "../../../src/cli/serve/limits.js";
import { expectRefusal } from "../../support/command.js";
import { exchange, request, startServer } from "./client.js";

const ENDLESS = { game: "0.004", progress: true, threads: 1 };
const SHORT = { game: "nim", position: [1, 2] };
const aborted = (cause) => ({
  error: { code: -32800, message: expect.stringMatching(cause), data: { code: "ABORTED" } },
});

test("a long request reports progress, lets short ones pass, and stops when it is cancelled", async () => {
  const { ask, result, progressOf, lines } = startServer();
  const long = ask("stats", { ...ENDLESS, to: 1e8 }, "long");
  const [first, second] = [await progressOf("long"), await progressOf("long")];
  expect(first).toEqual({
    jsonrpc: "2.0",
    method: "progress",
    params: { id: "long", done: expect.any(Number), total: 1e8 + 1 },
  });
  expect(second.params.done).toBeGreaterThan(first.params.done);
  expect(await result("value", SHORT)).toMatchObject({ value: "3" });
  expect(await result("status")).toMatchObject({ running: 1 });
  expect(await result("cancel", { id: "long" })).toEqual({ cancelled: true });
  expect(await long).toMatchObject(aborted(/cancelled/));
  expect(await result("cancel", { id: "long" })).toEqual({ cancelled: false });
  expect(await result("status")).toMatchObject({ running: 0 });
  // Work that went on would report more.
  const written = lines.length;
  await sleep(400);
  expect(lines.length).toBe(written);
});

test("a cancel is heard while every place is taken, and a timeout also covers the wait", async () => {
  const { ask, send, result } = startServer();
  const ids = Array.from({ length: MOST_RUNNING + 2 }, (_, at) => `long ${at}`);
  const replies = ids.map((id) => ask("period", ENDLESS, id));
  expect(await result("status")).toMatchObject({ running: MOST_RUNNING, waiting: 2 });
  expect(await ask("value", { ...SHORT, timeout: 0.05 })).toMatchObject(aborted(/timeout of 0.05 s/));
  for (const id of ids.toReversed()) send(request(undefined, "cancel", { id }));
  for (const reply of replies) expect(await reply).toMatchObject(aborted(/cancelled/));
  expect(await ask("period", { ...ENDLESS, timeout: 0.1 })).toMatchObject(aborted(/timeout/));
  expect(await result("value", SHORT)).toMatchObject({ value: "3" });
});

test("a request that is cancelled while it prepares a table harms no other", async () => {
  const { ask, result, progressOf } = startServer();
  const heap = { game: "grundy", position: 4e6, progress: true };
  const [first, second] = [ask("value", heap, "first"), ask("value", heap, "second")];
  await progressOf("first");
  await result("cancel", { id: "first" });
  expect(await first).toMatchObject(aborted(/cancelled/));
  expect((await second).result).toEqual(await result("value", { ...heap, engine: "wasm" }));
});

test("at the end of its input, the server answers all and exits with 0", async () => {
  const requests = [request(0, "stats", { game: "officers", to: 1e5 })];
  for (let id = 1; id <= 12_000; id++) requests.push(request(id, "value", { game: "nim", position: [id, 1] }));
  const { status, stderr, replies } = await exchange(requests.map((one) => JSON.stringify(one)).join("\n"));
  const [stats, ...values] = replies.sort((a, b) => a.id - b.id);
  expect([status, stderr, stats.result.max]).toEqual([0, "", 285]);
  expect(values.map(({ result }) => Number(result.value))).toEqual(requests.slice(1).map(({ id }) => id ^ 1));
});

test("a client that does not read holds the server up, and loses nothing", async () => {
  const { child, reader, ask } = startServer();
  await ask("status");
  reader.pause();
  const padding = "x".repeat(2 ** 20);
  const replies = Array.from({ length: 48 }, (_, at) => ask("value", SHORT, at + padding));
  let unsent = 0;
  do {
    unsent = child.stdin._handle.writeQueueSize;
    await sleep(500);
  } while (child.stdin._handle.writeQueueSize !== unsent);
  expect(unsent).toBeGreaterThan(0);
  reader.resume();
  expect((await Promise.all(replies)).map(({ result }) => result.value)).toEqual(new Array(48).fill("3"));
});

test("the results that wait in a batch are bounded together", async () => {
  const batch = [1, 2].map((id) => request(id, "table", { game: "kayles", to: 7e6, format: "npy" }));
  const { replies } = await exchange(JSON.stringify(batch));
  expect(replies[0].map(({ error }) => error?.data.code ?? "result").sort()).toEqual(["LIMIT", "result"]);
});

test("SIGTERM ends pending requests with an error each, and the server with 130", async () => {
  const { child, ask, progressOf, ended } = startServer();
  const long = ask("period", ENDLESS, "long");
  await progressOf("long");
  child.kill("SIGTERM");
  expect(await long).toMatchObject(aborted(/server was stopped/));
  expect(await ended).toEqual({ status: 130, stderr: "" });
});

test("a closed stdout ends the server, though its input is open and its work endless", async () => {
  const { child, ask, progressOf, ended } = startServer();
  ask("period", ENDLESS, "long");
  await progressOf("long");
  child.stdout.destroy();
  expect(await ended).toEqual({ status: 0, stderr: "" });
});

test("--memory bounds a request, which cannot raise it", async () => {
  const { error } = await startServer(["--memory", "1MB"]).ask("stats", { game: "wythoff", to: 9000, memory: "1GB" });
  expect(error.message).toMatch(/limit (is|of) 1 MB/);
});

test("a bad flag is refused", () => expectRefusal("serve --cache lots", /--cache must be 0 or a size/));
