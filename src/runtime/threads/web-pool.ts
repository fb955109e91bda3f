// The browser's pool. A worker is made from the text of `assist`, so there is no file for a bundler to find.

import type { Assignment } from "../platform.js";
import { assist } from "./assist.js";

/** An idle worker never collects the shared memories that it has seen, so it ends instead. */
const IDLE_MS = 1000;
/** More workers than cores gain nothing, but let a small machine check the results of a larger thread count. */
const LEAST_WORKERS = 4;

const idle = new Map<Worker, ReturnType<typeof setTimeout>>();
const busy = new Map<Worker, Promise<void>>();
const retiring = new WeakSet<Worker>();
/** The calls that wait for a free worker. */
const waiting: (() => void)[] = [];
let workersInUse = 0;
let scriptUrl: string | undefined;
let cannotStart = false;

/** Undefined where the page's policy forbids such workers. */
function startWorker(): Promise<Worker | undefined> {
  const script = `const assist=${assist};onmessage=({data})=>{assist(data);postMessage(0)};postMessage(0)`;
  scriptUrl ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return new Promise<Worker>((resolve, reject) => {
    const worker = new Worker(scriptUrl as string, { name: "nimber" });
    worker.onmessage = () => resolve(worker);
    worker.onerror = reject;
  }).catch(() => {
    cannotStart = true;
    return undefined;
  });
}

function takeIdleWorker(): Worker | undefined {
  const [worker] = idle.keys();
  clearTimeout(idle.get(worker));
  idle.delete(worker);
  return worker;
}

function end(worker: Worker): void {
  clearTimeout(idle.get(worker));
  idle.delete(worker);
  worker.terminate();
}

function perform(worker: Worker, assignment: Assignment): Promise<void> {
  return new Promise((resolve, reject) => {
    worker.onmessage = () => resolve();
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
    worker.postMessage(assignment);
  });
}

async function runOnWorker(assignment: Assignment): Promise<void> {
  const worker = takeIdleWorker() ?? (await startWorker());
  if (!worker) return;
  const work = perform(worker, assignment);
  busy.set(worker, work);
  try {
    await work;
  } catch (error) {
    retiring.add(worker);
    throw error;
  } finally {
    busy.delete(worker);
    if (retiring.has(worker)) end(worker);
    else idle.set(worker, setTimeout(end, IDLE_MS, worker));
  }
}

export const workersCanStart = (): boolean => typeof Worker === "function" && !cannotStart;

/** Where no worker can start, the helper never comes, and the calling thread does all the work. */
export async function runOnPool(assignment: Assignment): Promise<void> {
  if (workersInUse < Math.max(LEAST_WORKERS, navigator.hardwareConcurrency || 1)) workersInUse++;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  try {
    const isStopped = Atomics.load(new Int32Array(assignment.memory.buffer, assignment.stopFlag, 1), 0) !== 0;
    if (workersCanStart() && !isStopped) await runOnWorker(assignment);
  } finally {
    const next = waiting.shift();
    if (next) next();
    else workersInUse--;
  }
}

export async function retirePool(): Promise<void> {
  for (const worker of idle.keys()) end(worker);
  for (const worker of busy.keys()) retiring.add(worker);
  await Promise.allSettled(busy.values());
}
