import { describe, expect, test } from "vitest";
import { openSubtraction } from "../../../src/engines/subtraction/index.js";
import { Job } from "../../../src/runtime/job.js";
import { drain, drainAndClose, firstDifference } from "../../support/streams.js";
import { expected, shapeOf } from "./support.js";

describe("limits", () => {
  const open = (name, request, memory) => openSubtraction(shapeOf(name), { job: new Job({ memory }), ...request });

  test.each([
    ["subtraction:squares", { to: 1e10 }, undefined, /whole table.*`cold` reaches further/],
    ["subtraction:primes", { to: 1e12, outcomes: "normal" }, undefined, /whole table/],
    ["subtraction:squares", { to: 1e15, outcomes: "normal" }, undefined, /the sieve needs/],
    ["subtraction:1,10000000", { to: 1e9 }, 2 ** 20, /the window needs/],
    ["allbut:2,3", { to: 2 ** 32 }, undefined, /32 bits/],
  ])("%s %j is refused at once", async (name, request, memory, message) => {
    await expect(open(name, request, memory)).rejects.toMatchObject({
      code: "LIMIT",
      message: expect.stringMatching(message),
    });
  });

  test.each([undefined, "normal"])("an endless run stops when memory is full: outcomes %s", async (outcomes) => {
    const stream = await open("subtraction:cubes", { to: Number.POSITIVE_INFINITY, outcomes }, 2 ** 20);
    await expect(drain(stream)).rejects.toMatchObject({ code: "LIMIT" });
    expect(stream.position).toBeGreaterThan(2 ** 19);
    stream.close();
  });

  test("all-but values stop at 32 bits", async () => {
    // allbut:1 gives half the heap.
    const position = 2 ** 33 - 10;
    const resume = { position, recent: Uint32Array.of(2 ** 32 - 6, 2 ** 32 - 6), settled: 2 ** 32 - 6 };
    const stream = await open("allbut:1", { to: Number.POSITIVE_INFINITY, resume });
    expect(await drain(stream, 2 ** 33)).toEqual([5, 5, 4, 4, 3, 3, 2, 2, 1, 1].map((gap) => 2 ** 32 - gap));
    await expect(stream.next()).rejects.toMatchObject({ code: "LIMIT" });
    stream.close();
  });

  test("another game's state is refused", async () => {
    const resume = { position: 100, recent: new Uint8Array(3) };
    await expect(open("subtraction:1,4", { to: 200, resume })).rejects.toMatchObject({ code: "CHECKPOINT" });
  });
});

test.each([undefined, "normal"])("a cancelled stream can be saved: outcomes %s", async (outcomes) => {
  const shape = shapeOf("subtraction:squares");
  const control = new AbortController();
  const job = new Job({ threads: 2, signal: control.signal });
  const stream = await openSubtraction(shape, { to: 2 ** 28, job, outcomes });
  const head = await drain(stream, 50_000);
  const pending = stream.next();
  control.abort();
  for (const value of (await pending.catch(() => undefined)) ?? []) head.push(value);
  await expect(stream.next()).rejects.toMatchObject({ code: "ABORTED" });
  const resume = stream.save();
  stream.close();
  const to = head.length + 5000;
  const tail = await drainAndClose(openSubtraction(shape, { to, job: new Job(), outcomes, resume }));
  expect(firstDifference(head.concat(tail), expected(shape, to, outcomes))).toBeNull();
});
