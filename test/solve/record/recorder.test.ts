import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { audit, defineGame, period, run, stats, table } from "../../../src/index.js";
import { abortAtLook } from "../../support/aborts.js";
import { scratchFolder } from "../../support/command.js";
import { firstDifference } from "../../support/streams.js";
import { comparable, contentsOf, indexOf, layoutOf, recordOf, SMALL } from "./support.js";

const LONG_CODE = `0.${"0".repeat(30)}3${"0".repeat(90)}31${"0".repeat(127)}3`;

describe("a record has the game's values, and both engines' audits agree", () => {
  test.each([
    ["0.454", 50_000, "s2W4", "is sparse"],
    ["0.104", 50_000, "s2W4", "is sparse by the heap's parity"],
    ["0.56", 70_000, "s2W2s1W3", "needs one more bit after its first waypoints"],
    ["0.166", 70_000, "s5W3", "has rare heaps beyond its head"],
    ["0.004", 9000, "s3", "is dense"],
    ["0.F6", 700, "s1", "splits in three"],
    ["subtraction:1,8,31,38,39,2000", 50_000, "s2W4", "reaches only so far"],
    ["subtraction:squares", 9000, "s3", "reaches all the way"],
    ["n -> n-1 | floor(n/2)", 9000, "s3", "can only start at heap 0"],
    ["allbut:2,3", 9000, "s1", "has a saltus"],
  ])("%s to %i, in segments %s, which %s", async (game, to, layout) => {
    const record = await recordOf(game, to);
    expect(layoutOf(record)).toBe(layout);
    const { values } = await table(game, { to, engine: "wasm" });
    for (const engine of ["auto", "reference"]) {
      expect(firstDifference((await table(game, { record, engine })).values, values)).toBeNull();
      expect(await audit(record, { engine, threads: 1 })).toMatchObject({ agrees: true });
    }
  });

  test("random codes, in one run and in several", async () => {
    const digits = fc.array(fc.constantFrom(0, 1, 2, 3, 4, 5, 6, 7), { minLength: 2, maxLength: 4 });
    const stops = fc.array(fc.nat(20_000), { minLength: 1, maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(digits, stops, fc.integer({ min: 1, max: 2 }), async (code, earlier, threads) => {
        const game = `0.${code.join("")}`;
        const [whole, pieced] = [await recordOf(game, 20_000), scratchFolder()];
        for (const to of [...earlier, 20_000]) await run(game, { to, record: pieced, ...SMALL, threads });
        expect(contentsOf(pieced)).toEqual(contentsOf(whole));
        const computed = await stats(game, { to: 20_000, engine: "wasm" });
        expect(comparable(await stats(game, { record: whole }))).toEqual(comparable(computed));
        expect(await audit(whole, { threads })).toMatchObject({ agrees: true });
      }),
      { numRuns: 10 },
    );
  });
});

describe("a record is the same bytes", () => {
  test.each([
    ["0.56", 70_000],
    ["0.166", 70_000],
    [LONG_CODE, 30_000],
  ])("for %s, wherever its run is extended", async (game, to) => {
    const whole = await recordOf(game, to);
    const edges = indexOf(whole).segments.flatMap((segment) => [segment.to - 1, segment.to, segment.to + 1]);
    const record = scratchFolder();
    for (const stop of [0, 300, ...edges, to]) await run(game, { to: Math.min(to, stop), record, ...SMALL });
    expect(contentsOf(record)).toEqual(contentsOf(whole));
  });

  test("with the reference as its engine, and with hardly any memory", async () => {
    const whole = contentsOf(await recordOf("0.56", 70_000));
    const begun = await recordOf("0.56", 5000);
    await run("0.56", { to: 70_000, record: begun, engine: "reference" });
    expect(contentsOf(begun)).toEqual(whole);
    expect(contentsOf(await recordOf("0.56", 70_000, { memory: 100_000 }))).toEqual(whole);
  });

  test.each([
    ["0.56", 70_000],
    ["0.356", 70_000],
  ])("for %s, wherever its run is cancelled", async (game, to) => {
    const counting = abortAtLook();
    const whole = await recordOf(game, to, { signal: counting });
    let cancelled = 0;
    for (const nth of fc.sample(fc.integer({ min: 2, max: counting.looks }), 8)) {
      const record = scratchFolder();
      await run(game, { to, record, ...SMALL, signal: abortAtLook(nth) }).catch((error) => {
        expect(error.code).toBe("ABORTED");
        cancelled++;
      });
      if (existsSync(join(record, "record.json"))) expect(await audit(record, SMALL)).toMatchObject({ agrees: true });
      await run(game, { to, record, ...SMALL });
      expect(contentsOf(record)).toEqual(contentsOf(whole));
    }
    expect(cancelled).toBeGreaterThan(3);
  });
});

test("the memory that made a record is enough to extend it, ask it and audit it", async () => {
  const options = { record: scratchFolder(), memory: "600kB" };
  await run("0.454", { to: 300_000, ...options });
  await run("0.454", { to: 400_000, ...options });
  const range = { from: 390_000, to: 410_000 };
  expect(comparable(await stats("0.454", { ...range, ...options }))).toEqual(comparable(await stats("0.454", range)));
  expect(await audit(options.record, { memory: options.memory })).toMatchObject({ agrees: true });
});

test("what a first save that was killed has left is no obstacle", async () => {
  const [record, clean] = [await recordOf("0.454", 9000), await recordOf("kayles", 1000)];
  rmSync(join(record, "record.json"));
  const claim = join(record, "record.json.lock-host-1-0-0");
  writeFileSync(claim, "");
  utimesSync(claim, 0, 0);
  await run("kayles", { to: 1000, record, ...SMALL });
  expect(contentsOf(record)).toEqual(contentsOf(clean));
});

describe("what a run reports", () => {
  test("Kayles: its rare heaps and record values, and statistics to where it was asked", async () => {
    const result = await run("kayles", { to: 1e9, record: scratchFolder() });
    expect(result.rareHeaps.map(([heap]) => heap)).toEqual([0, 3, 6, 11, 18, 22, 28, 34, 39, 70]);
    expect(result.recordValues).toEqual([
      [0, 0],
      [1, 1],
      [2, 2],
      [3, 3],
      [5, 4],
      [11, 6],
      [15, 7],
      [27, 8],
    ]);
    expect(result).toMatchObject(comparable(await stats("kayles", { to: 1e9 })));
    expect(result.period).toEqual(await period("kayles"));
    expect(result.record.computedTo).toBeLessThan(300);
  });

  test("a search that finds nothing excludes no more than is so", async () => {
    // 0.356 has period 142 from heap 7315.
    const record = scratchFolder();
    const bounds = [];
    for (let to = 13_000; bounds.at(-1) !== undefined || bounds.length === 0; to += 250) {
      bounds.push((await run("0.356", { to, record })).period.excludedTo);
    }
    expect(bounds.at(-2)).toBeLessThan(7315 + 142);
    expect(bounds.at(-2)).toBeGreaterThan(0.95 * (7315 + 142));
    expect(await period("0.356", { record })).toEqual(await period("0.356"));
  });

  test("a smaller `to` leaves the record as it is", async () => {
    const record = await recordOf("0.454", 30_000);
    const before = contentsOf(record);
    expect(await run("0.454", { to: 20_000, record })).toMatchObject(comparable(await stats("0.454", { to: 20_000 })));
    expect(contentsOf(record)).toEqual(before);
  });
});

describe("a run is refused, and nothing changes", () => {
  const own = defineGame({ name: "own", moves: ([n]) => (n > 0 ? [[n - 1]] : []) });
  test.each([
    ["kayles", {}, /is a record of 0.454, not of kayles/],
    ["0.454", { interval: 2 ** 14 }, /begun with --interval 8192/],
    ["0.454", { interval: 10_000 }, /power of two/],
    ["0.454", { misere: true }, /does not go with --misere/],
    ["wythoff", {}, /one heap/],
    [own, {}, /write own as a rule/],
    ["subtraction:squares", { to: undefined }, /--to is missing/],
    ["0.3F", { to: undefined }, /--to is missing/],
    ["0.454", { record: undefined }, /--record is missing/],
  ])("%#", async (game, options, cause) => {
    const record = await recordOf("0.454", 100);
    const before = contentsOf(record);
    await expect(run(game, { to: 200, record, ...options })).rejects.toThrow(cause);
    expect(contentsOf(record)).toEqual(before);
  });

  test("in a folder that holds something else", async () => {
    const record = scratchFolder();
    writeFileSync(join(record, "thesis.tex"), "");
    await expect(run("kayles", { record })).rejects.toThrow(/holds thesis.tex and no record.json/);
    expect(readdirSync(record)).toEqual(["thesis.tex"]);
  });

  test("in a folder whose `data` is someone else's", async () => {
    const record = scratchFolder();
    mkdirSync(join(record, "data"));
    writeFileSync(join(record, "data", "results.csv"), "");
    await expect(run("kayles", { record })).rejects.toThrow(/holds data.results.csv and no record.json/);
  });

  test("in a record that has lost its index, or has a damaged file", async () => {
    const record = await recordOf("0.454", 50_000);
    const { window } = indexOf(record).segments[3];
    appendFileSync(join(record, "data", window), "x");
    await expect(run("0.454", { to: 60_000, record })).rejects.toThrow(`${window} does not match its hash`);
    rmSync(join(record, "record.json"));
    const before = contentsOf(record);
    await expect(run("kayles", { record })).rejects.toThrow(/and no record.json/);
    expect(contentsOf(record)).toEqual(before);
  });

  test("while another run holds the folder", async () => {
    const record = scratchFolder();
    const stop = new AbortController();
    const onProgress = vi.fn();
    const first = run("0.454", { record, signal: stop.signal, onProgress }).catch((error) => error.code);
    await vi.waitFor(() => expect(onProgress).toHaveBeenCalled(), { timeout: 60_000 });
    await expect(run("0.454", { to: 10, record })).rejects.toThrow(/in use by another run/);
    stop.abort();
    expect(await first).toBe("ABORTED");
  });
});
