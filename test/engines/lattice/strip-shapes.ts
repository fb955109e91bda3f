import fc from "fast-check";
import { conditions, gameOf, latticeGames, NIM } from "./support.js";

const exchanged = (vector) => vector?.toReversed();

/** Random shapes of two heaps, whose rays share at most two conditions. Half have Nim moves, and so large values. */
export const stripShapes = fc
  .tuple(latticeGames(2), fc.array(conditions, { minLength: 1, maxLength: 2 }), fc.boolean())
  .map(([{ shape }, shared, hasNimMoves]) => {
    const rays = shape.rays.map((ray, index) => ({
      ...ray,
      whenEachHeap: ray.whenEachHeap && shared[index % shared.length],
    }));
    return { ...shape, rays: hasNimMoves ? [...NIM, ...rays] : rays };
  });

/** Each move comes with its image. */
export const symmetricShapes = stripShapes.map(({ rays, vectors = [], ...rest }) => {
  const withImage = (ray) => {
    const image = { ...ray, step: exchanged(ray.step), shift: exchanged(ray.shift) };
    return `${image.step} ${image.shift}` === `${ray.step} ${ray.shift}` ? [ray] : [ray, image];
  };
  return { ...rest, rays: rays.slice(0, 6).flatMap(withImage), vectors: [...vectors, ...vectors.map(exchanged)] };
});

/** A queen's three rays in any order, perhaps with a terminal region that ends in any tile. */
export const queenGames = fc
  .tuple(fc.shuffledSubarray([...NIM, { step: [1, 1] }], { minLength: 3 }), fc.option(fc.nat(70), { freq: 2 }))
  .map(([rays, sumAtMost]) =>
    gameOf({ kind: "lattice", rays, terminal: sumAtMost === null ? undefined : { sumAtMost } }),
  );

export const stripGames = stripShapes.map((shape) => gameOf(shape));
export const symmetricGames = symmetricShapes.map((shape) => gameOf(shape));
