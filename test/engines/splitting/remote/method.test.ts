import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { RemoteDraftMethod } from "../../../../src/engines/splitting/remote/method.js";
import { Strikes } from "../../../../src/engines/splitting/remote/plan.js";
import { GIVING_UP, LAG } from "../../../../src/engines/splitting/remote/tuning.js";
import { oneHeapTable } from "../../../../src/reference/one-heap.js";
import { drain, drainAndClose, firstDifference } from "../../../support/streams.js";
import { codes, continued, open, shapeOf } from "../support.js";
import { clusterHere, openOn } from "./support.js";

const usualLag = { ...LAG };
afterEach(() => {
  Object.assign(LAG, usualLag);
  vi.restoreAllMocks();
});

/** The threads set how many batches share the lag. The longest lags leave out nearly every split. */
const plans = fc.record({
  threads: fc.constantFrom(0, 2, 7, 32),
  lag: fc.noBias(fc.integer({ min: 1, max: 4000 })),
  allowances: fc.array(fc.constantFrom(0, 100, 500, 1024), { minLength: 1, maxLength: 32, size: "max" }),
  variant: fc.constantFrom("drafts-plain", "drafts-rare-first"),
});

async function valuesByPlan(name, to, { threads, lag, allowances, variant }, more = {}) {
  Object.assign(LAG, { least: lag, perBatch: 0, mostOfTable: 1 });
  vi.spyOn(Strikes.prototype, "allowances").mockReturnValue(allowances);
  const cluster = clusterHere(threads);
  const values = await drainAndClose(openOn(cluster, name, to, { variant, ...more }));
  expect(cluster.batches.at(-1).to).toBe(to + 1);
  return { values, cluster };
}

test("random codes and Grundy's game agree with the reference, at any lag, batch size and length of report", async () => {
  const splitting = (before) => fc.tuple(before, fc.constantFrom(..."4567")).map((parts) => parts.join(""));
  const names = fc.oneof(
    splitting(codes("04", "01234567", 3)),
    splitting(codes("04", `${"0".repeat(60)}1234567`, 255)),
  );
  let markedRare = 0;
  const check = async (name, to, plan) => {
    const { values, cluster } = await valuesByPlan(name, to, plan);
    expect(firstDifference(values, oneHeapTable(shapeOf(name), to))).toBeNull();
    markedRare += cluster.batches.filter(({ mask }) => mask !== 0).length;
  };
  const plan = { threads: 2, lag: 300, allowances: [0, 1024, 0, 0] };
  const examples = ["grundy", "0.004", "officers"].flatMap((name) =>
    ["drafts-plain", "drafts-rare-first"].map((variant) => [name, 5000, { ...plan, variant }]),
  );
  const property = fc.asyncProperty(names, fc.integer({ min: 3000, max: 5000 }), plans, check);
  await fc.assert(property, { numRuns: examples.length + 12, examples });
  expect(markedRare).toBeGreaterThan(0);
});

test("values of every width, after a made-up head", async () => {
  let largest = 0;
  const check = async (name, bits, splitsPerValue, seed, plan) => {
    const takes = shapeOf(name).digits.filter((digit) => digit & 4).length;
    const position = Math.max(4096, Math.round((2 * splitsPerValue * 2 ** bits) / takes));
    const head = Uint16Array.from(fc.sample(fc.noBias(fc.nat(2 ** bits - 1)), { numRuns: position, seed })).fill(
      0,
      0,
      1,
    );
    const wanted = continued(shapeOf(name), head, 120);
    Object.assign(LAG, { least: plan.lag % 200, perBatch: 0 });
    vi.spyOn(Strikes.prototype, "allowances").mockReturnValue(plan.allowances);
    const cluster = clusterHere(plan.threads);
    const stream = openOn(cluster, name, position + 119, { variant: plan.variant, resume: { position, head } });
    expect(firstDifference(await drainAndClose(stream), wanted)).toBeNull();
    expect(cluster.batches[0].from).toBe(position);
    largest = Math.max(largest, ...wanted.filter((value) => value < 2 ** bits));
  };
  const names = fc.constantFrom("0.4", "0.76", "4.0404", "0.7777", "0.44444444");
  const property = fc.asyncProperty(
    names,
    fc.integer({ min: 3, max: 14 }),
    fc.integer({ min: 4, max: 9 }),
    fc.nat(),
    plans,
    check,
  );
  const plan = { threads: 2, lag: 100, allowances: new Array(32).fill(1024), variant: "drafts-plain" };
  const examples = [["0.44444444", 14, 9, 1, plan]];
  await fc.assert(property, { numRuns: 9, examples });
  expect(largest).toBeGreaterThan(8192);
});

test("batches may run late, twice, and between those of other games", async () => {
  const delays = fc.sample(fc.nat(8), 1000);
  const twice = async (run, batch) => {
    await run(batch);
    await sleep(delays.pop() ?? 0);
    return run(batch);
  };
  const cluster = clusterHere(4, twice);
  const names = ["0.004", "0.76", "0.004"];
  const tables = await Promise.all(names.map((name) => drainAndClose(openOn(cluster, name, 4200))));
  for (const [index, name] of names.entries()) {
    expect(firstDifference(tables[index], oneHeapTable(shapeOf(name), 4200))).toBeNull();
  }
});

test("a worker fetches each value once, and gets a list of parts", async () => {
  const cluster = clusterHere(2);
  const values = await drainAndClose(openOn(cluster, "0.004", 30_000, { threads: 2 }));
  expect(firstDifference(values, await drainAndClose(open("0.004", 30_000)))).toBeNull();
  const pages = new Set(cluster.batches.flatMap(({ log }) => log.pages));
  const fetchedPages = cluster.fetched.filter((name) => pages.has(name));
  expect(fetchedPages.toSorted()).toEqual([...pages].toSorted());
  const changes = fetchedPages.map((name) => Buffer.from(cluster.blobs.get(name)).readUInt32LE(0));
  expect(Math.max(...changes)).toBeGreaterThan(100);
  expect(cluster.closed).toBe(1);
});

test("a stream that is cancelled while it waits saves what a local one would, and resumes on a cluster", async () => {
  const stop = new AbortController();
  const silentFrom = (run, batch) =>
    batch.from < 3000 ? run(batch) : new Promise(() => setTimeout(() => stop.abort(), 50));
  const stream = await openOn(clusterHere(1, silentFrom), "0.004", 5000, { signal: stop.signal });
  await expect(drain(stream)).rejects.toMatchObject({ code: "ABORTED" });
  const resume = stream.save();
  stream.close();
  const wanted = oneHeapTable(shapeOf("0.004"), 5000);
  expect(Object.keys(resume)).toEqual(["position", "head"]);
  expect(firstDifference(resume.head, wanted.subarray(0, stream.position))).toBeNull();
  const rest = await drainAndClose(openOn(clusterHere(), "0.004", 5000, { resume }));
  expect(firstDifference(rest, wanted.subarray(resume.position))).toBeNull();
});

const edited = (text, edit) => {
  const bytes = Buffer.from(text, "base64");
  edit(bytes);
  return bytes.toString("base64");
};

test.each([
  ["no rows", ({ rows, ...rest }) => rest],
  ["too few rows", (result) => ({ ...result, rows: result.rows.slice(8) })],
  ["a value past the bound", (result) => ({ ...result, rows: edited(result.rows, (bytes) => bytes.fill(127)) })],
  ["values that do not rise", (result) => ({ ...result, rows: edited(result.rows, (bytes) => bytes.fill(0)) })],
  ["a reward for no heap", (result) => ({ ...result, rewards: "/////w==" })],
])("a result with %s ends the stream, and adds no wrong value", async (_, spoil) => {
  const stream = await openOn(
    clusterHere(1, async (run, batch) => spoil(await run(batch))),
    "0.004",
    5000,
  );
  await expect(drain(stream)).rejects.toMatchObject({ code: "CLUSTER", message: "a worker's drafts are malformed" });
  const { position, head } = stream.save();
  stream.close();
  expect(firstDifference(head, oneHeapTable(shapeOf("0.004"), position - 1))).toBeNull();
});

test.each([
  [1e9, true],
  [0, false],
])("if workers take %d ms for a batch, they go on being used: %s", async (milliseconds, goesOn) => {
  const { heaps } = GIVING_UP;
  GIVING_UP.heaps = 500;
  // As for a game that is worth sharing from the start.
  vi.spyOn(RemoteDraftMethod.prototype, "shouldSend", "get").mockImplementation(function () {
    return this.aloneUntil > 2 ** 17 || this.table.length >= this.aloneUntil;
  });
  const cluster = clusterHere(1, async (run, batch) => ({ ...(await run(batch)), milliseconds }));
  const values = await drainAndClose(open("0.004", 8000, {}, { cluster })).finally(() =>
    Object.assign(GIVING_UP, { heaps }),
  );
  expect(firstDifference(values, await drainAndClose(open("0.004", 8000)))).toBeNull();
  expect(cluster.batches.at(-1).to === 8001).toBe(goesOn);
});
