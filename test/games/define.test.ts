import { expect, test } from "vitest";
import { openGraph } from "../../src/engines/graph/index.js";
import { engineFor } from "../../src/engines/registry.js";
import { defineGame } from "../../src/index.js";
import { Job } from "../../src/runtime/job.js";
import { drainAndClose } from "../support/streams.js";

const job = new Job();
const moves = () => [];
const taking =
  (amounts) =>
  ([n]) =>
    amounts.filter((take) => take <= n).map((take) => [n - take]);

test("moves alone make a game, and a game defined twice is the same", () => {
  const game = defineGame({ moves, description: "a remark of the author's own" });
  expect(game.name).toBe("my-game");
  expect(defineGame(game)).toBe(game);
});

test("methods keep their object, also in a class", () => {
  class Countdown {
    #step = 2;
    moves([n]) {
      return [[n - this.#step]];
    }
  }
  expect(defineGame(new Countdown()).moves([5])).toEqual([[3]]);
});

test.each([
  [undefined, "must be an object"],
  [moves, "must be an object"],
  [{}, "needs moves"],
  [{ moves: [1, 2] }, "moves must be a function"],
  [{ move: moves }, "did you mean moves?"],
  [{ moves, Heaps: "any" }, "did you mean heaps?"],
  [{ moves, misere: true }, 'no field "misere"'],
  [{ moves, name: 7 }, "name must be some text"],
  [{ moves, heaps: 0 }, "heaps"],
  [{ moves, heaps: "2" }, "heaps"],
  [{ moves, heaps: 2, tableHeaps: 3 }, "tableHeaps"],
  [{ moves, shape: [1, 2] }, "kind is one of"],
  [{ moves, shape: { kind: "subtraction", moves: [1, 0] } }, "not 0"],
  [{ moves, shape: { kind: "subtraction", moves: [1.5] } }, "not 1.5"],
  [{ moves, shape: { kind: "subtraction", moves: [] } }, "is empty"],
  [{ moves, shape: { kind: "subtraction", set: [1] } }, 'no field "set"'],
  [{ moves, heaps: 2, shape: { kind: "all-but", excluded: [1] } }, "for one heap"],
  [{ moves, shape: { kind: "infinite-subtraction" } }, "needs movesUpTo"],
  [{ moves, shape: { kind: "splitting", digits: [7, 7] } }, "0 or 4"],
  [{ moves, shape: { kind: "splitting", digits: [0, 16] } }, "not 16"],
  [{ moves, shape: { kind: "splitting", digits: [0, 4], unequal: true } }, "only with digits [4]"],
  [{ moves, shape: { kind: "lattice", vectors: [[1, 0]] } }, "two or three heaps"],
  [{ moves, heaps: 2, shape: { kind: "lattice", vectors: [[0, 0]] } }, "zero vector"],
  [{ moves, formula: 3 }, "formula must be an object"],
  [{ moves, formula: {} }, "says nothing"],
  [{ moves, formula: { values: moves } }, "did you mean value?"],
  [{ moves, formula: { value: moves, status: "sure" } }, "proved, checked, conjecture"],
  [{ moves, formula: { misere: { value: moves } } }, "formula.misere has no field"],
])("a faulty definition is refused with its cause (%#)", (definition, cause) => {
  expect(() => defineGame(definition)).toThrow(
    expect.objectContaining({ code: "BAD_GAME", message: expect.stringContaining(cause) }),
  );
});

const evens = Array.from({ length: 150 }, (_, at) => 2 * at + 2);

test.each([
  [taking([1, 3, 4]), { kind: "subtraction", moves: [4, 1, 3, 1] }],
  [taking([1, 3, 4]), { kind: "subtraction", moves: new Set([4, 3, 1]) }],
  [taking([2, 5]), { kind: "splitting", digits: [0, 0, 3, 0, 0, 3, 0, 0] }],
  [
    ([n]) => Array.from({ length: n }, (_, left) => [left]).filter(([left]) => ![2, 3].includes(n - left)),
    { kind: "all-but", excluded: [3, 2] },
  ],
  [taking([1, 2]), { kind: "sieve", begin: () => (heap) => heap % 3 }],
  [taking(evens), { kind: "infinite-subtraction", movesUpTo: () => [2, ...evens.toReversed()] }],
  [
    taking(evens),
    {
      kind: "infinite-subtraction",
      *movesUpTo() {
        for (let take = 2; ; take += 2) yield take;
      },
    },
  ],
])("a shape in any order gives the kernel the values of the rules (%#)", async (rules, shape) => {
  const game = defineGame({ moves: rules, shape });
  expect(await drainAndClose(engineFor(game, false).openTable({ to: 200, job }))).toEqual(
    await drainAndClose(openGraph(game, { to: 200, job })),
  );
});

test("a shape's function that fails is named", () => {
  const { shape } = defineGame({ moves, shape: { kind: "infinite-subtraction", movesUpTo: () => [0] } });
  expect(() => shape.movesUpTo(9)).toThrow(/movesUpTo\(9\) failed: .* not 0/);
});

test("a valid() that sorts its argument does not derail a table", async () => {
  const game = defineGame({ moves, heaps: 2, valid: (position) => position.sort()[0] > 0 });
  expect(await drainAndClose(openGraph(game, { to: 3, job }))).toHaveLength(9);
});

test("a bare function is a conjectured value, and numbers become bigints", () => {
  const { formula } = defineGame({ moves, formula: ([n]) => (n < 9n ? Number(n % 3n) : undefined) });
  expect([formula.status, formula.value([5n]), formula.value([9n])]).toEqual(["conjecture", 2n, undefined]);
  const listing = defineGame({ moves, formula: { winningMoves: () => [[1], { sum: [[2n], [3]] }] } }).formula;
  expect([...listing.winningMoves([9n])]).toEqual([[1n], { sum: [[2n], [3n]] }]);
});

test.each([
  ["value", ([n]) => n % 3, "heaps are bigints"],
  ["value", () => -1, "gave -1"],
  ["value", () => 0.5, "gave 0.5"],
  ["value", () => 2 ** 60, "exact"],
  ["value", () => true, "{ outcome }"],
  ["outcome", () => "win", '"P" (cold) or "N"'],
  ["winningMoves", () => 3, "not a list"],
  ["winningMoves", () => [3], "not a position"],
  [
    "movesTo",
    function* () {
      yield [1n];
      throw new Error("late");
    },
    "threw: late",
  ],
])("a fault in formula.%s names the position (%#)", (part, callback, cause) => {
  const { formula } = defineGame({ name: "mine", moves, formula: { [part]: callback } });
  const use = () => Array.from(formula[part]([7n], 0n));
  expect(use).toThrow(expect.objectContaining({ code: "BAD_RULES", message: expect.stringContaining(cause) }));
  expect(use).toThrow(`mine: formula.${part}([7])`);
});
