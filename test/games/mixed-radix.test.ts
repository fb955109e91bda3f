import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { engineFor } from "../../src/engines/registry.js";
import { positionsInBox } from "../../src/engines/rows.js";
import { parseGame } from "../../src/games/spec.js";
import { cold, mixedRadix } from "../../src/index.js";
import { openRulesReference } from "../../src/reference/rules.js";
import { Job } from "../../src/runtime/job.js";
import { firstFew } from "../support/agreement.js";
import { drainAndClose, firstDifference } from "../support/streams.js";

const job = new Job();
const spelt = (positions) => [...positions].map(String).sort();
const radices = (minLength) => fc.array(fc.integer({ min: 2, max: 6 }), { minLength, maxLength: 3 });
const bases = fc
  .tuple(radices(1), radices(0))
  .map(([head, cycle]) => `base=${head}${cycle.length > 0 ? `,repeat=${cycle}` : ""}`);
const constantBases = fc.integer({ min: 2, max: 5 }).map((p) => `p=${p}`);
const boxes = fc.constantFrom([1, 40], [2, 14], [3, 5], [4, 3]);

test.each([
  ["mixed-radix-nim:base=3", "1,1 1,2 2,2 3,3 4,5 7,11 16,27 2,2,2 5,7,9", [2, 0, 1, 6, 6, 15, 43, 0, 9]],
  ["mixed-radix-nim:base=3,2,5", "1,1 1,2 2,2 3,3 4,5 7,11 16,27 2,2,2 5,7,9", [2, 0, 1, 0, 0, 15, 7, 0, 12]],
  ["mixed-radix-nim:base=2,3,2", "1,1 1,2 2,2 3,3 4,5 7,11 16,27 2,2,2 5,7,9", [0, 3, 4, 4, 3, 4, 37, 0, 1]],
  ["saturated-welter:p=3", "1,2 3,6 4,7 1,3,5", [2, 8, 7, 6]],
  ["saturated-misere-nim:p=3", "1,2 3,6 4,7 1,3,5", [2, 8, 1, 8]],
])("%s has its known values", (name, positions, values) => {
  const { formula } = parseGame(name);
  expect(positions.split(" ").map((position) => Number(formula.value(position.split(",").map(BigInt))))).toEqual(
    values,
  );
});

describe.each([
  ["mixed-radix-nim", bases],
  ["saturated-misere-nim", bases],
  ["saturated-welter", constantBases],
])("%s", (family, parameters) => {
  test("has the rules' values by formula and by kernel, and the rules' moves to every value", () =>
    fc.assert(
      fc.asyncProperty(
        parameters,
        boxes,
        fc.array(fc.tuple(fc.nat(), fc.nat(20)), { minLength: 40, maxLength: 40 }),
        async (base, [heaps, to], asked) => {
          const game = parseGame(`${family}:${base},heaps=${heaps}`);
          const positions = Array.from(positionsInBox(game, to), (position) => [...position]);
          const values = await drainAndClose(openRulesReference(game, { to, job }));
          expect(
            firstDifference(
              positions.map((position) => Number(game.formula.value(position.map(BigInt)))),
              values,
            ),
          ).toBeNull();
          expect(
            firstDifference(await drainAndClose(engineFor(game, false).openTable({ to, job })), values),
          ).toBeNull();
          const known = new Map(positions.map((position, row) => [String(position), values[row]]));
          for (const [row, target] of asked) {
            const position = positions[row % positions.length];
            const wanted = [...game.moves(position)].filter((option) => known.get(String(option)) === target);
            expect(spelt(game.formula.movesTo(position.map(BigInt), BigInt(target)))).toEqual(spelt(wanted));
          }
        },
      ),
      { numRuns: 20 },
    ));

  test("gives winning moves from heaps of a hundred digits", () => {
    const { formula } = parseGame(`${family}:base=3`);
    const position = [10n ** 100n, 10n ** 100n + 5n, 7n ** 118n];
    const options = firstFew(formula.winningMoves(position), 50);
    expect(new Set(options.map(String)).size).toBe(50);
    const order = (n) => (n === 0n ? Number.POSITIVE_INFINITY : n.toString(3).match(/0*$/)[0].length);
    for (const option of options) {
      const takes = option.map((heap, at) => position[at] - heap);
      expect(takes.every((take) => take >= 0n)).toBe(true);
      expect(order(takes[0] + takes[1] + takes[2])).toBe(Math.min(...takes.map(order)));
      expect(formula.value(option)).toBe(0n);
    }
  });
});

test("moves come at once for a huge radix, many heaps or very many digits", () => {
  for (const [radix, heaps] of [
    [1e15, [10n ** 40n - 1n, 10n ** 40n - 2n]],
    [7, Array.from({ length: 200 }, (_, at) => BigInt(at) ** 5n)],
    [2, [10n ** 3000n, 3n ** 6000n]],
  ]) {
    const base = mixedRadix(radix);
    const [option] = base.movesTo(heaps, 0);
    expect(base.sum(option)).toBe(0n);
  }
});

test.each([
  ["3,2,5,5,5", "base=3,2,5"],
  [[3, 2, 5], "base=3,2,5"],
  ["base=(3, 2, 5)", "base=3,2,5"],
  ["3,repeat=2,5,2,5", "base=3,repeat=2,5"],
  ["2,3,2,repeat=3,2", "repeat=2,3"],
  ["repeat=4,4", "base=4"],
])("the base %j is spelt %s", (given, spelling) => {
  expect(mixedRadix(given).game).toBe(`mixed-radix-nim:${spelling}`);
});

test("sums agree on both sides of 2^53", () =>
  fc.assert(
    fc.property(bases, fc.array(fc.bigInt(0n, 2n ** 53n), { maxLength: 3 }), (name, heaps) => {
      const base = mixedRadix(name);
      // A digit that occurs 60 times adds nothing in any radix up to 6.
      expect(base.sum([...heaps, ...Array(60).fill(2n ** 70n)])).toBe(base.sum(heaps));
    }),
  ));

test.each([1, 2, 3])("the cold positions of %i heaps are those that the kernel finds", async (heaps) => {
  const game = `mixed-radix-nim:base=3,2,5,heaps=${heaps}`;
  const [listed, computed] = [await cold(game, { to: 16 }), await cold(game, { to: 16, engine: "wasm" })];
  expect(listed).toEqual({ ...computed, method: "formula" });
});

test("a cycle repeats whole", () => {
  expect(mixedRadix("4,repeat=2,3").digits(4 * 2 * 3 * 2 * 3 - 1)).toEqual([3n, 1n, 2n, 1n, 2n]);
});

test.each(["", "1", "3,0", "2.5", "3,x", "3,heeps=2"])("the base %j is refused", (given) => {
  expect(() => mixedRadix(given)).toThrow(expect.objectContaining({ code: "BAD_GAME" }));
});

describe("move systems", () => {
  const systemsOf = (name) =>
    ["2", "3,2", "5,2"].includes(name) ? ["minimum"] : name === "2,3,2" ? ["symmetric-minimum"] : [];

  test.each(["2", "3", "3,2", "5,2", "2,3,2", "3,2,5", "repeat=2,4"])(
    "each one of base %s gives the digit-wise sum",
    async (name) => {
      const base = mixedRadix(name);
      for (const box of [
        { heaps: 1, to: 30 },
        { heaps: 2, to: 25 },
        { heaps: 3, to: 7 },
        { heaps: 4, to: 3 },
      ]) {
        for (const kind of ["canonical", "maximum", ...systemsOf(name)]) {
          expect(await base.test(base.system(kind, box), box)).toEqual({
            agrees: true,
            checkedTo: box.to,
            counterexample: null,
          });
        }
        const weight = base.leastWeight(box.heaps);
        expect((await base.test(base.system("canonical", { ...box, weight }), box)).agrees).toBe(true);
      }
    },
  );

  test.each([
    ["3", "11,1"],
    ["4", "7,1"],
    ["5", "9,1"],
    ["2,3,2", "7,1"],
    ["3,2,5", "8,1"],
    ["2,4,2", "3,1"],
  ])("the maximum of base %s is all that never keeps the sum, such as %s", (name, extra) => {
    const base = mixedRadix(name);
    const keeping = new Set();
    const sums = Array.from({ length: 80 }, (_, x) => Array.from({ length: 80 }, (_, y) => base.sum([x, y])));
    const moves = Array.from(positionsInBox({ heaps: 2 }, 11), (move) => [...move]);
    for (const [x, y] of positionsInBox({ heaps: 2 }, 68)) {
      for (const [a, b] of moves) if (sums[x][y] === sums[x + a][y + b]) keeping.add(`${a},${b}`);
    }
    const maximum = spelt(base.system("maximum", { to: 11 }));
    expect(maximum).toEqual(spelt(moves).filter((move) => !keeping.has(move)));
    expect(maximum).toContain(extra);
    expect(spelt(base.system("canonical", { to: 11 }))).not.toContain(extra);
  });

  test.each([
    ["4,2", "minimum"],
    ["2,3,2", "symmetric-minimum"],
  ])("base %s can spare no move of its %s", async (name, kind) => {
    const base = mixedRadix(name);
    const shapeOf = (move) => String(kind === "minimum" ? move : move.toSorted());
    const maximum = [...base.system("maximum", { to: 15 })];
    for (const needed of base.system(kind, { to: 6 })) {
      expect(
        (
          await base.test(
            maximum.filter((move) => shapeOf(move) !== shapeOf(needed)),
            { to: 15 },
          )
        ).agrees,
      ).toBe(false);
    }
  });

  test.each([
    ["3", 2, 3],
    ["4", 3, 3],
    ["2,4", 3, 5],
    ["2,5", 4, 3],
  ])("base %s needs moves on %i heaps", async (name, weight, to) => {
    const base = mixedRadix(name);
    const box = { heaps: 4, to };
    expect(base.leastWeight(4)).toBe(weight);
    expect((await base.test(base.system("maximum", { ...box, weight: weight - 1 }), box)).agrees).toBe(false);
  });

  test("a base with no minimum says so", () => {
    expect(() => mixedRadix(3).system("minimum", { to: 5 })).toThrow("has no minimum system");
    expect(() => mixedRadix([2, 3, 2]).system("minimum", { to: 5 })).toThrow("symmetric-minimum");
  });

  test("the first counterexample comes with its cause", async () => {
    const nim = (move) => move.includes(0);
    expect((await mixedRadix(3).test(nim, { to: 9 })).counterexample).toEqual({
      position: [1, 1],
      value: 0,
      expected: 2,
      move: null,
    });
    expect((await mixedRadix(2).test(() => true, { to: 9 })).counterexample).toEqual({
      position: [1, 1],
      value: 2,
      expected: 0,
      move: [1, 1],
    });
  });

  test.each([[[[0, 0]]], [[[1, -1]]], [[[1]]], [[1, 2]], [null]])("the move set %j is refused", async (moves) => {
    await expect(mixedRadix(3).test(moves, { to: 5 })).rejects.toMatchObject({ code: "BAD_OPTION" });
  });
});
