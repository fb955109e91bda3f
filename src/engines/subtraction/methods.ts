// The names under which `job.chooseMethod` knows this engine's choices. docs/kernels/subtraction.md explains each.

export const SIMD_METHODS = ["simd-one-hot", "simd-five-bits", "simd-outcomes"] as const;
export const TILE_METHODS = ["gather", "gather-outcomes", "scatter", "scatter-listed", "move-bitset"] as const;
/** How an infinite set's outcomes are held. The methods that fill a table apply only after "table". */
export const STORAGE_METHODS = ["sieve", "table"] as const;
/** Whether a scatter marks its longer moves in passes over a whole batch of tiles. */
export const PASS_METHODS = ["tile-by-tile", "passes"] as const;
/** For tiles and the sieve. */
export const THREAD_METHODS = ["single-thread", "multi-thread"] as const;

export const SUBTRACTION_METHODS = [
  "constant",
  "runs",
  "all-but",
  ...SIMD_METHODS,
  ...TILE_METHODS,
  ...PASS_METHODS,
  ...STORAGE_METHODS,
  ...THREAD_METHODS,
] as const;

export type SimdMethod = (typeof SIMD_METHODS)[number];
export type TileMethod = (typeof TILE_METHODS)[number];
