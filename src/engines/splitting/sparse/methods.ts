/** The methods within "guess-and-prove", a line for each choice. */
export const SPARSE_METHODS = [
  ...(["guess-by-marks", "far-decoded", "far-rings", "far-screened", "compiled-guess"] as const),
  ...(["far-serial", "far-shared"] as const),
] as const;
