import fc from "fast-check";
import { checkLatticeShape, latticeOptions } from "../../../src/games/shapes/lattice.js";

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

export const gates = fc
  .array(fc.boolean(), { minLength: 2, maxLength: 13 })
  .map((open) => Object.assign((heap) => open[heap % open.length], { [fc.toStringMethod]: () => `gate(${open})` }));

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
    whenEachHeap: often(gates),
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

export async function listCold(batches, heaps = 2) {
  const positions = [];
  for await (const batch of batches) {
    for (let at = 0; at < batch.length; at += heaps) positions.push([...batch.subarray(at, at + heaps)]);
  }
  return positions;
}
