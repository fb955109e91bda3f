/** What must be forced as well, so that the engine comes to the choice of each method of guess and prove. */
export const SPARSE_NEEDS = {
  "guess-by-marks": ["guess-and-prove"],
  "far-decoded": ["guess-and-prove"],
  "far-rings": ["guess-and-prove"],
  "far-screened": ["guess-and-prove"],
  "compiled-guess": ["guess-and-prove"],
  "far-serial": ["far-rings", "all-threads"],
  "far-shared": ["far-rings", "all-threads"],
};
