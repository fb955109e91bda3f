import { expect, test } from "vitest";
import { table, verify } from "../../src/index.js";

const takeUpToTwo = { name: "two", moves: ([n]) => [[n - 1], [n - 2]].filter(([left]) => left >= 0) };

test("a game's three descriptions are compared", async () => {
  const { agree, compared, checked } = await verify("wythoff", { to: 30 });
  expect({ agree, compared, checked }).toEqual({
    agree: true,
    compared: ["rules", "kernel", "formula", "cold list"],
    checked: 961,
  });
});

test("a wrong formula is caught at its first counterexample", async () => {
  const formula = { value: ([n]) => (n < 2000n ? n % 3n : 7n) };
  const { agree, mismatch } = await verify({ ...takeUpToTwo, formula }, { to: 5000 });
  expect({ agree, mismatch }).toEqual({
    agree: false,
    mismatch: { position: [2000], claims: { rules: 2, search: 2, formula: 7 } },
  });
});

test("a wrong outcome and a wrong shape are caught", async () => {
  const formula = { outcome: ([n]) => (n % 4n === 0n ? "P" : "N") };
  expect((await verify({ ...takeUpToTwo, formula }, { to: 9 })).mismatch).toMatchObject({
    position: [3],
    claims: { formula: "N" },
  });
  const shape = { kind: "subtraction", moves: [1, 2, 30] };
  expect((await verify({ ...takeUpToTwo, shape }, { to: 99 })).mismatch).toEqual({
    position: [30],
    claims: { rules: 0, kernel: 3 },
  });
});

test("two games are compared heap by heap", async () => {
  expect(await verify("kayles", { to: 1e5, against: "0.77" })).toMatchObject({ agree: true, checked: 100_001 });
  expect((await verify("0.07", { to: 9, against: "dawson" })).mismatch).toEqual({
    position: [1],
    claims: { computed: 0, expected: 1 },
  });
  await expect(verify("kayles", { to: 9, against: "wythoff" })).rejects.toThrow(/1 and 2 heaps/);
});

test("rows are compared by their own heaps, in any order", async () => {
  const rows = [
    [7e14 + 5, 3],
    [4, 2],
    [0, "P"],
    [1, "N"],
  ];
  expect(await verify("subtraction:1,3,4", { against: rows })).toMatchObject({ agree: true, checked: 4 });
  const { mismatch } = await verify("subtraction:1,3,4", { against: [[9, 1], ...rows, [6, 1]] });
  expect(mismatch).toEqual({ position: [6], claims: { computed: 2, expected: 1 } });
  await expect(verify("kayles", { against: rows, from: 2, to: 3 })).rejects.toThrow(/nothing to compare/);
});

test.each([takeUpToTwo, "kayles"])("a table goes by the method that `table` names (%#)", async (game) => {
  const { method } = await table(game, { to: 9 });
  expect((await verify(game, { to: 9 })).compared).toEqual(["rules", method]);
});

test("bare values start at `from`, and end at `to`", async () => {
  expect(await verify(takeUpToTwo, { from: 4, against: [1, 2, "P", "N"] })).toMatchObject({ agree: true, checked: 4 });
  expect(await verify(takeUpToTwo, { to: 1, against: [0, 1, 9] })).toMatchObject({ agree: true, checked: 2 });
  await expect(verify(takeUpToTwo, { against: [0, [1, 1]] })).rejects.toThrow(/does not fit/);
});

test("antidiagonals run (0,0), (0,1), (1,0), (0,2), and skip what is no position", async () => {
  const lopsided = { heaps: 2, moves: ([x, y]) => (y > 0 ? [[x, y - 1]] : []) };
  const against = [0, 1, 0, 0, 1, 0, 1];
  expect(await verify(lopsided, { against, order: "antidiagonals" })).toMatchObject({ agree: true, checked: 7 });
  await expect(verify(lopsided, { against })).rejects.toThrow(/7 values .* --order antidiagonals/);
  expect((await verify("euclid", { against: [0, 1, 1, 9], order: "antidiagonals" })).mismatch.position).toEqual([1, 3]);
});

test("positions that a cold list leaves out must be hot", async () => {
  const cold = (against, range) => verify(takeUpToTwo, { against, as: "cold", ...range });
  expect(await cold([6, 0, [3], 6])).toMatchObject({ agree: true, checked: 3 });
  expect((await cold([0, 6])).mismatch).toEqual({ position: [3], claims: { computed: "P", expected: "N" } });
  expect((await cold([0, 3, 4])).mismatch).toEqual({ position: [4], claims: { computed: "N", expected: "P" } });
  expect((await cold([0, 3], { to: 6 })).mismatch.position).toEqual([6]);
  expect(await cold([3, 6])).toMatchObject({ agree: false, notes: [expect.stringContaining("--from")] });
  expect(await cold([3, 6], { from: 1 })).toMatchObject({ agree: true });
});

test.each([
  [{ to: 9, as: "cold" }, /--as needs/],
  [{ against: [0], as: "hot" }, /--as must be/],
  [{ against: [0], order: "antidiagonals" }, /two heaps/],
  [{ against: [], as: "cold" }, /nothing to compare/],
])("%j is refused", (options, cause) => expect(verify("kayles", options)).rejects.toThrow(cause));

test("a list that passes the memory limit is compared in parts", async () => {
  const against = Array.from({ length: 40_000 }, (_, heap) => heap % 3).with(39_000, 2);
  const verdict = await verify("subtraction:1,2", { against, memory: "1MB" });
  expect(verdict).toMatchObject({ checked: 39_001, mismatch: { position: [39_000] } });
});
