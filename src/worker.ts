// The tasks that the pool's workers run, by name. piscina needs a default.
import type { Batch, BatchResult } from "./sweep/batch.js";

export { assist, assist as default } from "./runtime/threads/assist.js";

/** A task that makes the pool start a worker. */
export function wake(): void {}

/** Loaded on first need, so that a worker that only assists starts quickly. */
export async function runSweepBatch(batch: Batch): Promise<BatchResult> {
  return (await import("./sweep/batch.js")).runBatch(batch);
}
