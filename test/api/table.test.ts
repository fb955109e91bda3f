import fc from "fast-check";
import { expect, test } from "vitest";
import { parseGame } from "../../src/games/spec.js";
import { blocks, cold, table } from "../../src/index.js";
import { oneHeapTable } from "../../src/reference/one-heap.js";
import { oneHeapGame } from "../support/games.js";

const engine = fc.constantFrom("auto", "wasm", "reference");

test("every engine gives the reference's values and cold heaps, in any range", () =>
  fc.assert(
    fc.asyncProperty(oneHeapGame, fc.nat(250), fc.nat(250), engine, async (name, a, b, engine) => {
      const [from, to] = [Math.min(a, b), Math.max(a, b)];
      const expected = [...oneHeapTable(parseGame(name).shape, to).subarray(from)];
      expect([...(await table(name, { from, to, engine })).values]).toEqual(expected);
      const coldHeaps = expected.flatMap((value, index) => (value === 0 ? [[from + index]] : []));
      expect((await cold(name, { from, to, engine })).positions).toEqual(coldHeaps);
    }),
    { numRuns: 200 },
  ));

test.each(["kayles", "subtraction:2,5,7", "allbut:2,3", "0.356"])("%s is the same through its period", async (game) => {
  const [auto, wasm] = [await table(game, { to: 2e5 }), await table(game, { to: 2e5, engine: "wasm" })];
  expect([auto.method, wasm.method]).toEqual(["period", "kernel"]);
  expect(auto.values.constructor).toBe(wasm.values.constructor);
  expect(Buffer.compare(Buffer.from(auto.values.buffer), Buffer.from(wasm.values.buffer))).toBe(0);
});

test("a period reaches heaps past 2^32 at once", async () => {
  expect([...(await table("subtraction:1,3,4", { from: 7e14, to: 7e14 + 6 })).values]).toEqual([0, 1, 0, 1, 2, 3, 2]);
});

test("a value past 32 bits is refused, not wrapped", async () => {
  await expect(table("lasker", { from: 2 ** 32 - 2, to: 2 ** 32 })).rejects.toMatchObject({ code: "LIMIT" });
  await expect(table("allbut:1", { from: 2 ** 34, to: 2 ** 34 })).rejects.toMatchObject({ code: "LIMIT" });
});

test("blocks follow each other, and stay the caller's", async () => {
  const kept = [];
  for await (const block of blocks("subtraction:squares", { from: 5, to: 3e5 })) kept.push(block);
  await table("officers", { to: 5000 });
  const { values } = await table("subtraction:squares", { to: 3e5 });
  expect(kept.length).toBeGreaterThan(1);
  let heap = 5;
  for (const block of kept) {
    expect(block.from).toBe(heap);
    expect(block.values.every((value) => value === values[heap++])).toBe(true);
  }
  expect(heap).toBe(3e5 + 1);
});

test("misere tables hold outcomes, also where heaps split", async () => {
  for (const engine of ["auto", "wasm", "reference"]) {
    const { values } = await table("subtraction:1..3", { to: 999, misere: true, engine });
    expect([...values]).toEqual(Array.from({ length: 1000 }, (_, heap) => Number(heap % 4 !== 1)));
    const kayles = await table("kayles", { to: 9, misere: true, engine });
    expect([...kayles.values]).toEqual([1, 0, 1, 1, 0, 1, 1, 1, 1, 0]);
  }
});

test("a game with invalid positions lists the valid ones", async () => {
  const { values, positions } = await table("euclid", { to: 2 });
  expect([[...positions], [...values]]).toEqual([
    [1, 1, 1, 2, 2, 1, 2, 2],
    [0, 1, 1, 0],
  ]);
});

test.each([
  [{}, "BAD_OPTION"],
  [{ to: 1.5 }, "BAD_OPTION"],
  [{ to: 5, from: 6 }, "BAD_OPTION"],
  [{ to: 5, threads: 0 }, "BAD_OPTION"],
  [{ to: 5, engine: "gpu" }, "BAD_OPTION"],
  [{ to: 5, memory: "lots" }, "BAD_OPTION"],
  [{ to: 1e13 }, "LIMIT"],
  [{ to: "1e30" }, "LIMIT"],
])("the options %j fail with %s", async (options, code) => {
  await expect(table("officers", options)).rejects.toMatchObject({ name: "NimberError", code });
});

test("a short table of a set that is slow to list lists only what it needs", async () => {
  // s is at least 2, so the amounts are 3 and up.
  const rule = "n -> n-s-t if abs(s)!=ceil(s/2)";
  expect([...(await table(rule, { to: 11 })).values]).toEqual([0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3]);
});
