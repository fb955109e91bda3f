// The entry of the pool's worker threads. piscina calls these functions by name, and needs a default.
import type { Task } from "./runtime/executor.js";

export { assist, assist as default } from "./runtime/threads/assist.js";

/**
 * Every task that worker threads and `nimber worker` serve, by name. Each is loaded on first need, so that a worker that
 * only helps a kernel starts quickly.
 */
export const TASKS: Readonly<Record<string, () => Promise<Task>>> = {
  drafts: async () => (await import("./engines/splitting/remote/task.js")).draftsTask,
  sweep: async () => (await import("./sweep/batch.js")).sweepTask,
  audit: async () => (await import("./solve/record/audit-task.js")).auditTask,
  replay: async () => (await import("./solve/record/replay-task.js")).replayTask,
};

export async function runTask({
  name,
  batch,
  port,
}: {
  name: string;
  batch: unknown;
  port?: MessagePort;
}): Promise<object> {
  const fetchBlob = port && (await import("./runtime/threads/blob-port.js")).fetchThrough(port);
  try {
    return await (await TASKS[name]()).run(batch, undefined, fetchBlob);
  } finally {
    port?.close();
  }
}

/** Calling it makes the pool start a worker. */
export function wake(): void {}
