// The entry of the pool's worker threads. piscina calls these functions by name, and needs a default.
import type { Task } from "./runtime/executor.js";

export { assist, assist as default } from "./runtime/threads/assist.js";

/**
 * Every task that worker threads and `nimber worker` serve, by name. Each is loaded on first need, so that a worker that
 * only helps a kernel starts quickly.
 */
export const TASKS: Readonly<Record<string, () => Promise<Task>>> = {
  sweep: async () => (await import("./sweep/batch.js")).sweepTask,
};

export async function runTask({ name, batch }: { name: string; batch: unknown }): Promise<object> {
  return (await TASKS[name]()).run(batch);
}

/** Calling it makes the pool start a worker. */
export function wake(): void {}
