// The browser's pool. A worker is made from the text of `assist`, so there is no file for a bundler to find.

import { type Assignment, isStopped } from "../platform.js";
import { assist } from "./assist.js";
import { IDLE_MS, MIN_POOL_SIZE } from "./tuning.js";

/** Each with the timer that will end it. */
const idle = new Map<Worker, ReturnType<typeof setTimeout>>();
const busy = new Map<Worker, Promise<void>>();
/** Busy workers that end with their assignment. */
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

function terminate(worker: Worker): void {
  clearTimeout(idle.get(worker));
  idle.delete(worker);
  worker.terminate();
}

function send(worker: Worker, assignment: Assignment): Promise<void> {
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
  const work = send(worker, assignment);
  busy.set(worker, work);
  try {
    await work;
  } catch (error) {
    retiring.add(worker);
    throw error;
  } finally {
    busy.delete(worker);
    if (retiring.has(worker)) terminate(worker);
    else idle.set(worker, setTimeout(terminate, IDLE_MS, worker));
  }
}

export const workersCanStart = (): boolean => typeof Worker === "function" && !cannotStart;

/** Where no worker can start, the helper never comes, and the calling thread does all the work. */
export async function runOnPool(assignment: Assignment): Promise<void> {
  if (workersInUse < Math.max(MIN_POOL_SIZE, navigator.hardwareConcurrency || 1)) workersInUse++;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  try {
    if (workersCanStart() && !isStopped(assignment)) await runOnWorker(assignment);
  } finally {
    const next = waiting.shift();
    if (next) next();
    else workersInUse--;
  }
}

export async function retirePool(): Promise<void> {
  for (const worker of idle.keys()) terminate(worker);
  for (const worker of busy.keys()) retiring.add(worker);
  await Promise.allSettled(busy.values());
}
