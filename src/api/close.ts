import { platform } from "#platform";
import { dropSpareMemories } from "../runtime/wasm/memories.js";

/** Ends the workers and frees the memory kept for reuse. Calls under way finish first; a later call starts afresh. */
export async function close(): Promise<void> {
  await platform.retireWorkers();
  await platform.yieldToEvents();
  await dropSpareMemories();
}
