import fc from "fast-check";
import { expect } from "vitest";
import { coldLattice } from "../../../src/engines/lattice/cold.js";
import { openLattice } from "../../../src/engines/lattice/index.js";
import { positionsInBox } from "../../../src/engines/rows.js";
import { checkLatticeShape, latticeOptions } from "../../../src/games/shapes/lattice.js";
import { regionBelow } from "../../../src/games/shapes/lattice-region.js";
import { openLatticeReference } from "../../../src/reference/lattice.js";
import { Job } from "../../../src/runtime/job.js";
import { drainAndClose, firstDifference } from "../../support/streams.js";

export const gameOf = (shape, heaps = 2, more = {}) => ({
  name: "test",
  heaps,
  shape,
  moves: (position) => latticeOptions(shape, position),
  ...more,
});

export const NIM = [{ step: [1, 0] }, { step: [0, 1] }];
export const WYTHOFF = gameOf({ kind: "lattice", rays: [...NIM, { step: [1, 1] }] });

function ends(shape, heaps) {
  try {
    checkLatticeShape(shape, heaps);
    return true;
  } catch {
    return false;
  }
}

const often = (arbitrary) => fc.oneof(fc.constant(undefined), fc.constant(undefined), arbitrary);

export const conditions = fc
  .array(fc.boolean(), { minLength: 2, maxLength: 13 })
  .map((open) =>
    Object.assign((heap) => open[heap % open.length], { [fc.toStringMethod]: () => `condition(${open})` }),
  );

/** Games in which play must end. With `least` below 0, heaps may grow. */
export function latticeGames(heaps, least = 0) {
  const entry = (max) => fc.oneof(fc.integer({ min: 0, max: 1 }), fc.integer({ min: least, max }));
  const vector = (max) => fc.array(entry(max), { minLength: heaps, maxLength: heaps });
  const ray = fc.record({
    step: vector(3),
    least: often(fc.integer({ min: 0, max: 4 })),
    most: often(fc.integer({ min: 4, max: 20 })),
    shift: often(vector(3)),
    thickness: often(fc.integer({ min: 1, max: 4 })),
    whenEachHeap: often(conditions),
  });
  // A shift that gives back what `least` takes, so that the first move is any small one and no heap need grow.
  const rebased = fc.tuple(ray, vector(2)).map(([{ least = 1, ...rest }, first]) => ({
    ...rest,
    least,
    shift: first.map((take, heap) => take - least * rest.step[heap]),
  }));
  const rays = fc.array(fc.oneof(ray, rebased, fc.record({ step: vector(2) })), { maxLength: 7 });
  const legal = (field) => (item) => ends({ kind: "lattice", [field]: [item] }, heaps);
  return fc
    .record({
      kind: fc.constant("lattice"),
      rays: rays.map((list) => list.filter(legal("rays"))),
      vectors: often(fc.array(vector(9), { maxLength: 5 }).map((list) => list.filter(legal("vectors")))),
      terminal: often(fc.record({ sumAtMost: fc.nat(20) })),
    })
    .filter((shape) => ends(shape, heaps))
    .map((shape) => gameOf(shape, heaps));
}

/** A name, its games, and the largest heap that the reference does quickly. */
export const FAMILIES = [
  ["two heaps", latticeGames(2), 70],
  ["two heaps that may grow", latticeGames(2, -2), 30],
  ["three heaps", latticeGames(3), 12],
  ["three heaps that may grow", latticeGames(3, -1), 7],
];

export const box = (game, to) => Array.from(positionsInBox(game, to), (position) => [...position]);
export const isSmall = (game, to, cells) => regionBelow(game.shape, new Array(game.heaps).fill(to)).cells <= cells;

/** A job that forces these methods, and the set of those that it then ran. */
export function forcing(forcedMethods, threads = 1) {
  const ran = new Set();
  return { job: new Job({ threads, forcedMethods, onMethod: (name) => ran.add(name) }), ran };
}

export async function expectSameCold(game, to, outcomes, job = new Job({ threads: 1 })) {
  const values = await drainAndClose(openLatticeReference(game, { to, job, outcomes }));
  const batches = await coldLattice(game, { to, job, outcomes });
  // Where a heap may grow, the table serves.
  fc.pre(batches !== undefined);
  const cold = await listCold(batches, game.heaps);
  expect(cold.join(" ")).toBe(
    box(game, to)
      .filter((_, row) => values[row] === 0)
      .join(" "),
  );
}

export async function listCold(batches, heaps = 2) {
  const positions = [];
  for await (const batch of await batches) {
    for (let at = 0; at < batch.length; at += heaps) positions.push([...batch.subarray(at, at + heaps)]);
  }
  return positions;
}

export async function tableBy(methods, game, [x, y], threads = 1) {
  const { job, ran } = forcing(methods, threads);
  const stream = await openLattice(game, { to: Math.max(x, y), corner: [x, y], job });
  const values = new Uint32Array((x + 1) * (y + 1));
  for (let block = await stream.next(); block; block = await stream.next())
    values.set(block, stream.position - block.length);
  stream.close();
  expect([...ran]).toEqual(expect.arrayContaining(methods));
  return values;
}

/** For boxes beyond the reference: the two kernels, which share no arithmetic, check each other. */
export async function expectStripsEqualCells(game, corner, threads = 1, methods = ["strips"]) {
  const byStrips = await tableBy([...methods, threads > 1 ? "wavefront" : "one-thread"], game, corner, threads);
  expect(firstDifference(byStrips, await tableBy(["compiled"], game, corner))).toBeNull();
  return byStrips;
}

export async function expectAgreement(game, request) {
  const job = new Job({ threads: 1 });
  const wanted = await drainAndClose(openLatticeReference(game, { job, ...request }));
  expect(firstDifference(await drainAndClose(openLattice(game, { job, ...request })), wanted)).toBeNull();
}
