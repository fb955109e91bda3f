import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { audit, period, run, stats, table, value, writeTable } from "../../../src/index.js";
import { plot } from "../../../src/plot/index.js";
import { scratchFolder } from "../../support/command.js";
import { firstDifference } from "../../support/streams.js";
import { comparable, contentsOf, indexOf, recordOf, SMALL } from "./support.js";

describe.each([
  ["0.56", 70_000],
  ["0.166", 70_000],
  ["0.356", 30_000],
  ["subtraction:1,8,31,38,39,2000", 50_000],
  ["allbut:2,3", 5000],
])("a record of %s to %i", (game, end) => {
  test("answers as the engine does, for any range, also past its end", async () => {
    const record = await recordOf(game, end);
    const before = contentsOf(record);
    const { values } = await table(game, { to: 2 * end, engine: "wasm" });
    const edge = fc.constantFrom(...indexOf(record).segments.flatMap(({ to }) => [to, to + 1]));
    const heap = fc.oneof(edge, fc.nat(end), fc.nat(2 * end));
    await fc.assert(
      fc.asyncProperty(heap, heap, fc.integer({ min: 1, max: 3 }), async (one, other, threads) => {
        const range = { from: Math.min(one, other), to: Math.max(one, other) };
        const read = await table(game, { ...range, record, threads });
        expect(firstDifference(read.values, values.subarray(range.from, range.to + 1))).toBeNull();
        expect(comparable(await stats(game, { ...range, record }))).toEqual(comparable(await stats(game, range)));
        expect((await value(game, one, { record })).value).toBe(BigInt(values[one]));
      }),
      { numRuns: 6 },
    );
    expect(contentsOf(record)).toEqual(before);
  });

  test("gives the period that a search to the same heap does", async () => {
    const record = await recordOf(game, end);
    for (const options of [{ to: 3000 }, { to: end }, { to: end + 5000 }, { to: end, of: "outcome" }]) {
      const { excludedTo, ...found } = await period(game, { ...options, record });
      expect(found).toEqual(await period(game, options));
    }
  });
});

test("a value needs no segment but the head and its own", async () => {
  const record = await recordOf("0.454", 70_000);
  const { segments } = indexOf(record);
  for (const { window } of segments.slice(2, -2)) rmSync(join(record, "data", window));
  const heap = segments.at(-2).to;
  expect(await value("0.454", heap, { record })).toEqual({ ...(await value("0.454", heap)), method: "record" });
  await expect(value("0.454", 20_000, { record })).rejects.toThrow(/damaged or altered: \w+\.u8 is missing/);
});

test("a proved period answers for any heap, and a record without one says how to go on", async () => {
  const proved = scratchFolder();
  await run("0.356", { record: proved, ...SMALL });
  expect((await value("0.356", "10^100", { record: proved })).value).toBe((await value("0.356", "10^100")).value);
  const range = { from: 1e15, to: 1e15 + 1e12 };
  expect(comparable(await stats("0.356", { ...range, record: proved }))).toEqual(
    comparable(await stats("0.356", range)),
  );
  await expect(value("0.454", "10^100", { record: await recordOf("0.454", 100) })).rejects.toThrow(
    /`run` with a larger --to/,
  );
});

test("a record serves its game in a sum, and under another spelling", async () => {
  const record = await recordOf("officers", 3000);
  const sum = [
    { game: "0.6", position: 2500 },
    { game: "wythoff", position: [3, 4] },
  ];
  expect(await value(sum, { record })).toMatchObject({
    value: (await value(sum)).value,
    method: expect.stringContaining("record"),
  });
  await expect(value("kayles", 5, { record })).rejects.toThrow(/is a record of officers, not of kayles/);
});

test("pictures and files are those of a computed table", async () => {
  const record = await recordOf("0.454", 40_000);
  for (const kind of ["values", "cold"]) {
    const [read, computed] = [{ record }, { to: 40_000 }].map((range) =>
      plot("0.454", { ...range, kind, format: "svg" }),
    );
    expect((await read).svg).toBe((await computed).svg);
  }
  const textOf = async (options) => {
    const chunks = [];
    await writeTable("0.454", { ...options, format: "csv", out: (bytes) => void chunks.push(Buffer.from(bytes)) });
    return Buffer.concat(chunks).toString();
  };
  expect(await textOf({ record })).toBe(await textOf({ to: 40_000 }));
});

test.each([
  [{ misere: true }, /does not go with --misere/],
  [{ along: "2n" }, /does not go with --along/],
  [{ record: "" }, /must name a folder/],
  [{ record: "no/such/folder" }, /is not a record/],
])("%o is refused", async (options, cause) => {
  await expect(stats("0.454", { record: await recordOf("0.454", 100), ...options })).rejects.toThrow(cause);
});

test("what a formula or automata prove is still answered past a record that has no period", async () => {
  for (const game of ["0.3F", "n -> n-t", "lasker"]) {
    const record = await recordOf(game, 500);
    expect(await value(game, "10^20", { record })).toEqual(await value(game, "10^20"));
  }
  expect(await audit(await recordOf("0.3F", 500))).toMatchObject({
    excludedTo: expect.any(Number),
    notes: [expect.stringContaining("saltus")],
  });
});
