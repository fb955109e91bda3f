// What the pools for Node and for browsers have in common.

/** An idle worker never collects the shared memories that it has seen, so it ends after this long. */
export const IDLE_MS: number = 1000;
/** A pool may always grow to this. More workers than cores gain nothing, but let a small machine test more threads. */
export const MIN_POOL_SIZE: number = 4;
/**
 * Loading piscina holds up the calling thread, so a process's first helper waits this long, and a job that ends meanwhile
 * pays nothing. Without the wait, the periods of 0.16 and 0.127 took over a third longer on two threads, on a Zen 3.
 */
export const FIRST_HELPER_MS: number = 40;
