// The tuning constants of the drafting kernels. None can change a value.

/** The stretches that every heap of a group searches before the next are loaded. At most 8, for a u64 of words. */
export const MOST_TILE_STRETCHES: u32 = 8;
/** Witnesses that a draft remembers, to reward their parts. More would matter only while the list is far too short. */
export const MOST_HITS: u32 = 64;
/** What searching one stretch of one total costs, and what following up a match does, in marks. */
export const STRETCH_MARKS: u32 = 100;
export const HIT_MARKS: u32 = 150;
/** The share of its score that a heap keeps each time that the parts are listed, in 32768ths. */
export const LISTED_DECAY: i16 = 32100;
export const UNLISTED_DECAY: i16 = 29500;
/** Where over twice as many are under way, a group is revised when it is one of the next so many to be completed. */
export const REVISED_GROUPS: u32 = 3;
