// The task that drafts a run of heaps. A thread keeps its tables between batches, so that each brings only new values.
import { platform } from "#platform";
import type { FetchBlob, Task } from "../../../runtime/executor.js";
import { Job } from "../../../runtime/job.js";
import { Drafter } from "./drafter.js";
import { type DraftBatch, type DraftResult, readBatch } from "./messages.js";
import { KEEP_TABLE_MS, KEPT_TABLES } from "./tuning.js";

/**
 * The drafters that no batch is using, the least recently used first. A pool thread that has no work ends, and they with
 * it; the timers are for a thread that has other work.
 */
const idle = new Map<string, { readonly drafter: Drafter; cancelTimer(): void }>();

function take(key: string): Drafter | undefined {
  const kept = idle.get(key);
  kept?.cancelTimer();
  idle.delete(key);
  return kept?.drafter;
}

function keep(key: string, drafter: Drafter): void {
  take(key)?.close();
  idle.set(key, { drafter, cancelTimer: platform.whenIdle(KEEP_TABLE_MS, () => take(key)?.close()) });
  for (const oldest of [...idle.keys()].slice(0, -KEPT_TABLES)) take(oldest)?.close();
}

async function run(batch: DraftBatch, signal?: AbortSignal, fetchBlob?: FetchBlob): Promise<DraftResult> {
  if (!fetchBlob) throw new Error("drafts need an executor that shares blobs");
  const key = JSON.stringify([batch.log.id, batch.shape]);
  const drafter = take(key) ?? (await Drafter.open(batch.shape));
  try {
    const result = await drafter.draft(batch, new Job({ threads: 1, signal }), fetchBlob);
    keep(key, drafter);
    return result;
  } catch (error) {
    drafter.close();
    throw error;
  }
}

export const draftsTask: Task<DraftBatch, DraftResult> = { name: "drafts", readBatch, run };
