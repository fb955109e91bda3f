// Node's pool of worker threads, on piscina. It runs crews' helpers and the other tasks of worker.ts.
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import type { Piscina } from "piscina";
import { IDLE_MS, MIN_POOL_SIZE } from "./tuning.js";

let current: Promise<Piscina> | undefined;

/**
 * piscina starts a worker only for a new task, so tasks in its queue would wait for ever once the last worker has died
 * or been cancelled. They get another worker; if that one cannot start either, they fail.
 */
function restartWorkersForQueuedTasks(pool: Piscina): void {
  let canStartWorkers = false;
  const restart = (): void => {
    if (pool.threads.length > 0 || pool.queueSize === 0) return;
    if (canStartWorkers) pool.run(undefined, { name: "wake" }).catch(restart);
    else void pool.destroy();
    canStartWorkers = false;
  };
  pool.on("workerCreate", () => {
    canStartWorkers = true;
  });
  pool.on("workerDestroy", () => queueMicrotask(restart));
}

async function startPool(): Promise<Piscina> {
  const { Piscina } = await import("piscina");
  const pool = new Piscina({
    filename: createRequire(import.meta.url).resolve("#worker"),
    minThreads: 0,
    maxThreads: Math.max(MIN_POOL_SIZE, availableParallelism()),
    idleTimeout: IDLE_MS,
    // A pool that is retired must not cut short a sweep's long game.
    closeTimeout: 2 ** 31 - 1,
    recordTiming: false,
    // Flags such as --input-type belong to the host program, and stop a worker from starting.
    execArgv: [],
  });
  // A failure that matters rejects its task; one in an idle worker must not end the host program.
  pool.on("error", () => {});
  restartWorkersForQueuedTasks(pool);
  return pool;
}

/** The one pool that all calls share. It starts on first need. */
export function sharedPool(): Promise<Piscina> {
  current ??= startPool();
  return current;
}

/** Runs the export `name` of worker.ts. */
export async function runOnPool<Result>(name: string, task: unknown, signal?: AbortSignal): Promise<Result> {
  return (await sharedPool()).run(task, { name, signal });
}

/** Ends the workers once their tasks are done. A later task starts a new pool. */
export async function retirePool(): Promise<void> {
  const retiring = current;
  current = undefined;
  await (await retiring)?.close();
}
