import fc from "fast-check";
import { expect, test } from "vitest";
import { stats, table } from "../../src/index.js";
import { Job } from "../../src/runtime/job.js";
import { Tally } from "../../src/theory/tally.js";
import { oneHeapGame } from "../support/games.js";

function summarise(values, from = 0) {
  const max = values.reduce((a, b) => Math.max(a, b));
  const histogram = new Array(max + 1).fill(0);
  let checksum = 0n;
  for (const [index, value] of values.entries()) {
    histogram[value]++;
    checksum += BigInt(from + index + 1) * BigInt(value);
  }
  return { max, maxAt: from + values.indexOf(max), histogram, checksum: BigInt.asUintN(64, checksum) };
}

test("the tally counts blocks of any width, length and starting heap", () => {
  const kind = fc.constantFrom(
    [Uint8Array, 1],
    [Uint8Array, 4],
    [Uint8Array, 15],
    [Uint8Array, 16],
    [Uint8Array, 255],
    [Uint16Array, 65535],
    [Uint32Array, 70000],
  );
  const length = fc.oneof(fc.integer({ min: 1, max: 200 }), fc.constantFrom(2047, 2048, 2049, 140_000));
  const start = fc.constantFrom(0, 7, 2 ** 32 - 3, 2 ** 52);
  return fc.assert(
    fc.asyncProperty(kind, length, start, fc.nat(), fc.boolean(), async ([Type, most], length, from, seed, isFull) => {
      const values = new Type(length).map((_, at) =>
        isFull ? most : (Math.imul(at + seed, 0x9e3779b1) >>> 8) % (most + 1),
      );
      const tally = await Tally.open(new Job(), from, false);
      tally.add(values);
      const { max, maxRow, counters, checksum } = tally.save();
      tally.close();
      expect({ max, maxAt: maxRow, histogram: [...counters], checksum }).toEqual(summarise(values, from));
    }),
    { numRuns: 60 },
  );
});

test("stats reads a kernel's long blocks where they lie, and leaves them as they are", () => {
  const moves = fc.uniqueArray(fc.integer({ min: 1, max: 300 }), { minLength: 1, maxLength: 40, size: "max" });
  return fc.assert(
    fc.asyncProperty(moves, fc.nat(5000), fc.integer({ min: 800_000, max: 900_000 }), async (moves, from, to) => {
      const game = `subtraction:${moves}`;
      const { values } = await table(game, { from, to, engine: "reference" });
      expect(await stats(game, { from, to, engine: "wasm", threads: 1 })).toMatchObject(summarise(values, from));
    }),
    { numRuns: 8, examples: [[[1, 2, 3, 4, 5], 0, 2 ** 20]] },
  );
});

test("stats describes the table, and each milestone is the stats of its range", () =>
  fc.assert(
    fc.asyncProperty(oneHeapGame, fc.nat(100), fc.nat(600), async (game, from, more) => {
      const to = from + more;
      const { values } = await table(game, { from, to, engine: "wasm" });
      const result = await stats(game, { from, to });
      expect(result).toMatchObject(summarise(values, from));
      const powers = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512].filter((power) => from <= power && power <= to);
      const milestone = (power) => {
        const { max, maxAt, checksum } = summarise(values.subarray(0, power - from + 1), from);
        return { to: power, max, maxAt, checksum };
      };
      expect(result.milestones).toEqual(powers.map(milestone));
    }),
  ));

test.each(["kayles", "0.127", "4.7", "0.05", "subtraction:1,3,4", "subtraction:5,11,15"])(
  "counting whole cycles of %s gives what counting each heap gives",
  async (game) => {
    const { method, seconds, ...leapt } = await stats(game, { from: 3, to: 1_000_003 });
    expect(method).toBe("period");
    expect(await stats(game, { from: 3, to: 1_000_003, engine: "wasm" })).toMatchObject(leapt);
  },
);

test("a period gives the stats of 10^15 heaps", async () => {
  const half = 5n * 10n ** 14n;
  const checksum = BigInt.asUintN(64, half * (half + 1n));
  expect(await stats("subtraction:1", { to: 1e15 })).toMatchObject({ histogram: [5e14 + 1, 5e14], checksum });
});

test("Officers has the 1584 rare heaps that Flammenkamp lists, the last at 20627", async () => {
  expect(await stats("officers", { to: 50_000 })).toMatchObject({
    mask: 0x1ee,
    parity: false,
    rareCount: 1584,
    lastRare: 20627,
  });
});

test("the rare heaps of 0.106 need the heap's parity", async () => {
  const { mask, parity, rareCount, lastRare } = await stats("0.106", { to: 20_000 });
  const ones = (bits) => [...bits.toString(2)].filter((bit) => bit === "1").length;
  const { values } = await table("0.106", { to: 20_000 });
  const rare = [...values.keys()].filter((heap) => (ones(values[heap] & mask) + heap + 3) % 2 === 0);
  expect({ parity, rareCount, lastRare }).toEqual({ parity: true, rareCount: rare.length, lastRare: rare.at(-1) });
  expect(rareCount).toBeLessThan(20);
});

test("with several heaps the checksum counts rows, and the largest value is at a position", async () => {
  const { maxAt, ...summary } = summarise((await table("wythoff", { to: 9 })).values);
  expect(await stats("wythoff", { to: 9 })).toMatchObject({ ...summary, maxAt: [Math.floor(maxAt / 10), maxAt % 10] });
});
