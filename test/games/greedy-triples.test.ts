import { expect, test } from "vitest";
import { cold, games, table, value, winningMoves } from "../../src/index.js";

const NAME = "greedy-triples";
const sorted = (heaps) => heaps.toSorted((a, b) => a - b);
const differencesOf = ([a, b, c]) => [b - a, c - b, c - a];
const byOrder = (p, q) => p[0] - q[0] || p[1] - q[1] || p[2] - q[2];
const isMove = (from, to) =>
  byOrder(to, from) < 0 &&
  (to.some((heap) => from.includes(heap)) || differencesOf(to).some((gap) => differencesOf(from).includes(gap)));

/** By the rules: a triple is cold if it has no move to a cold one. No cold triple with a <= 40 has a heap near 200. */
const COLD = [];
for (let a = 0; a <= 40; a++)
  for (let b = a; b <= 200; b++)
    for (let c = b; c <= 200; c++) if (!COLD.some((triple) => isMove([a, b, c], triple))) COLD.push([a, b, c]);

function* positionsUpTo(corner) {
  for (let x = 0; x <= corner[0]; x++)
    for (let y = 0; y <= corner[1]; y++) for (let z = 0; z <= corner[2]; z++) yield [x, y, z];
}

test.each([0, 2, 3, 10, 41, [30, 8, 70]])("the cold positions up to %j are those of the rules", async (to) => {
  const isCold = new Set(COLD.map(String));
  const box = [...positionsUpTo(Array.isArray(to) ? to : [to, to, to])];
  expect((await cold(NAME, { to })).positions).toEqual(box.filter((position) => isCold.has(String(sorted(position)))));
});

test("outcomes and winning moves are those of the rules", async () => {
  const far = COLD.flatMap(([a, b, c]) => [
    [c, a, b],
    [a, b, c + 1],
    [a, b - 1, c],
  ]).filter(([, b]) => b >= 0);
  for (const position of [...positionsUpTo([5, 9, 13]), ...far]) {
    const wanted = COLD.filter((triple) => isMove(sorted(position), triple));
    const { outcome, moves } = await winningMoves(NAME, position);
    expect([outcome, ...moves.map(({ to }) => String(to))], String(position)).toEqual([
      wanted.length > 0 ? "N" : "P",
      ...wanted.map(String),
    ]);
  }
});

test("the triples partition the positive numbers, and a - 2b + c is -2, -1 or 0", async () => {
  const triples = (await cold(NAME, { to: 30_000 })).positions.filter(([a, b, c]) => a < b && b < c);
  expect(sorted(triples.flat()).slice(0, 10_000)).toEqual(Array.from({ length: 10_000 }, (_, at) => at + 1));
  expect(new Set(triples.map(([a, b, c]) => a - 2 * b + c))).toEqual(new Set([-2, -1, 0]));
});

test("its page and its results say that it is a guess", async () => {
  const { caveat } = games(NAME);
  expect(caveat).toMatch(/a guess at the published three-pile Wythoff Nim.* fits two of the three/);
  expect([(await value(NAME, [1, 2, 3])).notes, (await cold(NAME, { to: 3 })).notes]).toEqual([[caveat], [caveat]]);
});

test("values, misere play and huge ranges are refused", async () => {
  await expect(table(NAME, { to: 2 })).rejects.toThrow(/infinitely many options/);
  await expect(value(NAME, [1, 2, 3], { misere: true })).rejects.toThrow(/infinitely many options/);
  await expect(cold(NAME, { to: 2 ** 26 + 1 })).rejects.toThrow(/at most 2\^26/);
  expect((await value(NAME, [4, 10n ** 100n, 10n ** 200n])).outcome).toBe("N");
});
