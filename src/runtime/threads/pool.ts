// Node's pool of worker threads, on piscina. It runs crews' helpers and the other tasks of worker.ts.
import nodeModule from "node:module";
import { availableParallelism } from "node:os";
import type { Piscina } from "piscina";
import { messageOf } from "../../errors.js";
import { spareAddressSpace } from "../limits.js";
import { type Assignment, isStopped } from "../platform.js";
import { FIRST_HELPER_MS, IDLE_MS, MIN_POOL_SIZE } from "./tuning.js";

/** What a worker reserves as it starts, rounded up. If V8 cannot have it, it ends the whole process. */
const WORKER_ADDRESS_BYTES = 2 ** 30;

let current: Piscina | undefined;
let cannotStart = false;
let firstHelperDue: Promise<void> | undefined;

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

function findWorkerFiles(): { Piscina: typeof Piscina; filename: string } {
  try {
    // No bundler follows a call made this way. A bundled piscina would start whatever worker.js lies beside the bundle.
    const load: NodeJS.Require = Reflect.apply(nodeModule.createRequire, undefined, [import.meta.url]);
    return { filename: load.resolve("#nimber-worker"), Piscina: load("piscina").Piscina };
  } catch {
    throw new Error("their files are missing; if this is a bundle, mark nimber as external");
  }
}

/** Throws where there can be no workers. */
function startPool(): Piscina {
  if (process.permission?.has("worker") === false) throw new Error("Node's permission model forbids them");
  const room = Math.floor(spareAddressSpace() / WORKER_ADDRESS_BYTES);
  if (room < 1) throw new Error("ulimit -v leaves no room for them");
  const { Piscina, filename } = findWorkerFiles();
  const pool = new Piscina({
    filename,
    minThreads: 0,
    maxThreads: Math.min(room, Math.max(MIN_POOL_SIZE, availableParallelism())),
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

export const workersCanStart = (): boolean => !cannotStart;

/** The one pool that all calls share. It starts on first need; if it cannot, that is said once. */
export function sharedPool(): Piscina | undefined {
  try {
    if (!cannotStart) current ??= startPool();
  } catch (cause) {
    cannotStart = true;
    const warning = `nimber runs on one thread, since it cannot start workers: ${messageOf(cause)}`;
    process.emitWarning(warning, { code: "NIMBER_NO_WORKERS" });
  }
  return current;
}

/** Runs the export `name` of worker.ts. Where no worker can start, it runs nothing and gives undefined. */
export async function runOnPool<Result>(
  name: string,
  task: unknown,
  signal?: AbortSignal,
  port?: MessagePort,
): Promise<Result | undefined> {
  return sharedPool()?.run(task, { name, signal, transferList: port && ([port] as never) });
}

/** Runs a crew's helper, unless its job ends while the process's first helper is held back. */
export async function runHelper(assignment: Assignment): Promise<void> {
  firstHelperDue ??= new Promise((resolve) => setTimeout(resolve, FIRST_HELPER_MS));
  if (!current) await firstHelperDue;
  if (!isStopped(assignment)) await runOnPool("assist", assignment);
}

/** Ends the workers once their tasks are done. A later task starts a new pool. */
export async function retirePool(): Promise<void> {
  const retiring = current;
  current = undefined;
  await retiring?.close();
}
