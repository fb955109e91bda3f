import { expect, test } from "vitest";
import { rays, vectors } from "../../../src/games/lattice/rays.js";
import { checkLatticeShape, latticeOptions, weightsOf } from "../../../src/games/shapes/lattice.js";
import { parseGame } from "../../../src/games/spec.js";

const optionsOf = (name, position) =>
  [...new Set(Array.from(parseGame(name).moves(position), String))].sort().join(" ");

test.each([
  ["rays:(1,2)", [3, 5], "1,1 2,3"],
  ["rays:(1,0):least=2:most=3", [5, 1], "2,1 3,1"],
  ["rays:(1,0):least=2:shift=(0,-1)", [3, 0], "0,1 1,1"],
  ["rays:(1,1):thickness=2", [2, 3], "0,0 0,1 0,2 1,1 1,2"],
  ["rays:(1,0):thickness=2", [2, 2], "0,1 0,2 1,1 1,2"],
  ["rays:(2,-1):shift=(0,3)", [6, 0], "0,0"],
  ["rays:(1,0),vectors=(0,2)", [1, 2], "0,2 1,0"],
  ["vectors:(1,0),terminal=3", [1, 2], ""],
  ["vectors:(1,0,1),(0,2,0)", [1, 1, 1], "0,1,0"],
])("%s moves from %j to %s", (name, position, options) => {
  expect(optionsOf(name, position)).toBe(options);
});

test("a gate looks at every heap of the position moved from", () => {
  const shape = { kind: "lattice", rays: [{ step: [1, 1], whenEachHeap: (heap) => heap !== 2 }] };
  expect([...latticeOptions(shape, [1, 3])]).toEqual([[0, 2]]);
  expect([...latticeOptions(shape, [1, 2])]).toEqual([]);
});

test.each([...rays.examples, ...vectors.examples])("%s is its own name", (name) => {
  expect(parseGame(name).name).toBe(name);
});

test("order, repeats, spaces and defaults do not change a name", () => {
  expect(parseGame("Rays: {(1, 1):least=1, (1 0), (0,1):shift=(0,-0), (1,0)}, terminal=0").name).toBe(
    "rays:(0,1),(1,0),(1,1)",
  );
});

test.each([
  ["rays:", /no move is given/],
  ["rays:(0,0)", /zero vector/],
  ["vectors:(1,2),(0,0)", /zero vector/],
  ["rays:(1,1):least=0", /zero vector/],
  ["vectors:(1,-1),(-1,1)", /can loop/],
  ["vectors:(1,-2),(-2,1)", /can loop/],
  ["vectors:(1,-1,0),(0,1,-1),(-1,0,1)", /can loop/],
  ["rays:(-1,0):shift=(0,1)", /can loop/],
  ["rays:(1,0),(1,1,1)", /must have 2 entries/],
  ["rays:(1)", /two or three heaps/],
  ["rays:(1,1,1,1)", /two or three heaps/],
  ["rays:1,2", /not a vector/],
  ["rays:(1,2", /not a vector/],
  ["rays:(1,,2)", /not a vector/],
  ["rays:(1,0.5)", /whole number/],
  ["rays:(1,1e9)", /at most/],
  ["rays:(1,1):width=2", /takes :least=/],
  ["rays:(1,1):least=3:most=2", /most must be/],
  ["rays:(1,1):thickness=0", /thickness must be/],
  ["rays:(1,1):most=2:most=3", /twice/],
])("%s is refused", (name, message) => {
  expect(() => parseGame(name)).toThrow(
    expect.objectContaining({ code: "BAD_GAME", message: expect.stringMatching(message) }),
  );
});

test.each([
  [{}, /needs rays or vectors/],
  [{ rays: [[1, 0]] }, /a ray must be an object/],
  [{ rays: [{ step: [1, 0], max: 3 }] }, /no field max/],
  [{ rays: [{ step: [1, "0"] }] }, /whole numbers/],
  [{ rays: [{ step: [1, 0], whenEachHeap: true }] }, /function/],
  [{ vectors: 3 }, /list or a function/],
  [{ vectors: [[1, 0]], terminal: 2 }, /sumAtMost/],
])("the shape %j is refused", (fields, message) => {
  expect(() => checkLatticeShape({ kind: "lattice", ...fields }, 2)).toThrow(message);
});

test("an endless set of vectors may not add to a heap", () => {
  expect(() => [...latticeOptions({ kind: "lattice", vectors: () => [[2, -1]] }, [3, 3])]).toThrow(/add nothing/);
});

test("weights are found where the plain total rises", () => {
  const moves = [
    [1, -5, 0],
    [0, 1, -3],
    [-1, 0, 16],
  ];
  const weights = weightsOf({ kind: "lattice", vectors: moves }, 3);
  for (const move of moves) expect(move.reduce((sum, take, heap) => sum + take * weights[heap], 0)).toBeGreaterThan(0);
});
