/** The methods within "guess-and-prove", a line for each choice. */
export const SPARSE_METHODS = [
  ...(["guess-by-marks", "near-lookups", "near-rows"] as const),
  ...(["no-far-tier", "far-tier"] as const),
  // Within "far-tier".
  ...(["far-decoded", "far-rings"] as const),
  ...(["far-serial", "far-shared"] as const),
] as const;
