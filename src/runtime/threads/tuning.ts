// What the pools for Node and for browsers have in common.

/** An idle worker never collects the shared memories that it has seen, so it ends after this long. */
export const IDLE_MS: number = 1000;
/** A pool may always grow to this. More workers than cores gain nothing, but let a small machine test more threads. */
export const MIN_POOL_SIZE: number = 4;
