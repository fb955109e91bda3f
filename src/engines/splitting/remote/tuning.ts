// The thresholds of drafts on other machines. None can change a value. Where no evidence is given, the figure was not
// measured against others.

/** Workers take over from this heap. One thread reaches it in a few seconds, and before it a batch would be too short. */
export const LEAST_REMOTE_HEAP: number = 2 ** 18;
/** Fewer rare heaps make local drafts cheap, and most of them are small parts, which the coordinator would try anyway. */
export const LEAST_REMOTE_RARE: number = 2 ** 14;
/**
 * The coordinator goes on alone, until the table has doubled, if completing reports has taken this share of the time
 * that its own threads would have needed for the drafts, over so many heaps. More threads than `mostThreads` do not count,
 * since the first heaps that workers get would then always fail the test.
 */
export const GIVING_UP = { share: 3 / 4, heaps: 2 ** 16, mostThreads: 4 } as const;

/** Batches under way besides one for each thread, so that none waits for a slower one, or for the coordinator. */
export const SPARE_BATCHES = { least: 1, perThread: 1 / 5 } as const;
/**
 * The lag: how many heaps are under way. The coordinator tries so many splits for each heap. A shorter lag means shorter
 * batches, each of which costs it about as much as 10^7 splits. With two workers, twice this lag cost 5% more work.
 * With 32, a `perBatch` of 320 gave the coordinator 1.9% to 2.4% of the work, 180 gave 1.6% and 100 gave 1.5%.
 */
export const LAG = { least: 8192, perBatch: 128, mostOfTable: 1 / 16 } as const;
/** New values go out once there are this share of the lag. Sooner shortens the lag, and makes more blobs. */
export const PAGE_SHARE_OF_LAG: number = 1 / 8;
/** The most values in one blob. */
export const LARGEST_PAGE: number = 2 ** 18;
/** The count of busy threads falls by this factor at most for each batch, since it misses any that is between two. */
export const THREAD_COUNT_DECAY: number = 0.995;

/** A report has enough candidates for all but this share of the heaps, divided by the weight of a search. */
export const SHARE_PAST_CANDIDATES: number = 1 / 250;
/** How many times its own cost a search by the coordinator counts, for each thread that would wait for it. */
export const SEARCH_WEIGHT_PER_THREAD: number = 1 / 2;
/** The counts of strikes are halved once they cover this many heaps, so that they follow the game. */
export const STRIKE_MEMORY: number = 2 ** 16;
/** In place of MARKED_RARE_SHARE: once all rare heaps are marked, every common candidate is shown absent for nothing. */
export const REMOTE_MARKED_RARE_SHARE: number = 1 / 10;
/** The coordinator completes this many heaps between two looks at the clock. */
export const HEAPS_PER_CALL: number = 128;

/** A worker's thread keeps the tables of this many runs, each for this long after its last batch. */
export const KEPT_TABLES: number = 2;
export const KEEP_TABLE_MS: number = 10_000;
/** A worker's table grows by this factor. Each time, all that is derived from the values is made again. */
export const TABLE_GROWTH: number = 1.25;

/** The engine counts as settled on a method once the table has grown by this factor under it. */
export const SETTLED_GROWTH: number = 1.5;
