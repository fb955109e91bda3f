// What trades speed against memory in the period search. No figures were recorded for these choices. The kernel's own
// are in assembly/period/tuning.ts.

// The spacing of probes. A checkpoint holds probes that are under way, and messages name the last probe's last heap.

/** Probes for a proof are this share of the table apart. Closer ones find it sooner, and each costs a lookup. */
export const PROOF_PROBE_GAP: number = 1 / 32;
/** And at least this many heaps: in a small table, closer probes would cost more than the heaps that they save. */
export const LEAST_PROOF_PROBE_GAP: number = 32;
/** Probes for an apparent period are this share apart. With fewer, one that begins late is missed more often. */
export const APPARENT_PROBE_GAP: number = 1 / 12;

/** The most values that one kernel call takes. More would leave the cache between the copy and the call. */
export const VALUES_PER_CALL: number = 32_768;

/** The share of `findPeriod`'s memory for a copy of the table. A larger copy saves recomputing, and cramps the engine. */
export const COPY_SHARE: number = 1 / 4;

/** How many heaps of someone else's table are watched. More would find later periods, and slow games that have none. */
export const WATCHED_HEAPS: number = 2 ** 23;
/** The share of that job's memory that their copy may take. Checkpoints hold the copy too. */
export const WATCHED_SHARE: number = 1 / 8;

// The limits of a small subtraction game. Its kernel cannot yield, so they keep one call to milliseconds; a game past
// them pays for the set-up of `findPeriod`.
export const SMALL_MOVE_COUNT: number = 32;
export const SMALL_LARGEST_MOVE: number = 2 ** 16;
export const SMALL_HEAPS: number = 2 ** 20;
