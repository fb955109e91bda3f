/** What must be forced as well, so that the engine comes to the choice of each method of guess and prove. */
export const SPARSE_NEEDS = {
  "guess-by-marks": ["guess-and-prove"],
  "near-lookups": ["guess-and-prove"],
  "near-rows": ["guess-and-prove"],
  "no-far-tier": ["near-lookups"],
  "far-tier": ["near-lookups"],
  "far-decoded": ["far-tier"],
  "far-rings": ["far-tier"],
  "far-serial": ["far-rings", "all-threads"],
  "far-shared": ["far-rings", "all-threads"],
};
