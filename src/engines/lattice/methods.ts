// The names by which a test forces the engine's choices. docs/kernels/lattice.md explains each.
// The loop and the threads are chosen while strips are planned, and count only if the box's method is then strips.

export const BOX_METHODS = ["mirrored-strips", "strips", "cells"] as const;
/** How `cells` treats a ray. */
export const RAY_METHODS = ["line-sets", "single-moves"] as const;
/** The inner loops of strips: how many plain rays each has room for, and whether it takes general ones. */
export const STRIP_LOOPS = {
  "three-plain": { plainRays: 3, hasGeneralRays: false },
  "five-plain": { plainRays: 5, hasGeneralRays: false },
  "three-plain-and-general": { plainRays: 3, hasGeneralRays: true },
  "five-plain-and-general": { plainRays: 5, hasGeneralRays: true },
  "all-general": { plainRays: 0, hasGeneralRays: true },
} as const;
export const THREAD_METHODS = ["one-thread", "wavefront"] as const;
/** The fastest first. */
export const COLD_METHODS = ["cold-pairs", "cold-sieve", "cold-cells"] as const;

export type BoxMethod = (typeof BOX_METHODS)[number];
export type StripLoop = keyof typeof STRIP_LOOPS;
