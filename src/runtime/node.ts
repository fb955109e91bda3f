import { availableParallelism, totalmem } from "node:os";
import { type Limits, readCgroupLimits } from "./limits.js";
import type { Platform } from "./platform.js";
import { openSpillFile } from "./spill-file.js";
import { retirePool, runHelper, runOnPool, workersCanStart } from "./threads/pool.js";

let known: Limits | undefined;

/** Asked once, since it takes several files to answer. */
function limits(): Limits {
  if (known) return known;
  const { cores, memoryBytes } = readCgroupLimits();
  known = {
    cores: Math.min(availableParallelism(), cores),
    memoryBytes: Math.min(totalmem(), process.constrainedMemory() || memoryBytes, memoryBytes),
  };
  return known;
}

export const platform: Platform = {
  get cores() {
    return limits().cores;
  },
  get memoryBytes() {
    return limits().memoryBytes;
  },
  get sharesMemory() {
    return workersCanStart();
  },
  residentBytes: () => process.memoryUsage.rss(),
  // V8 otherwise reserves 10 GB of addresses for each WASM memory. The flag cannot be set once Node has started.
  addressAdvice: "; under ulimit -v, set NODE_OPTIONS=--disable-wasm-trap-handler",
  bytesOf: (text) => Buffer.from(text, "latin1"),
  // A kernel is checked in less time than it takes to hand it to another thread, and is compiled as it is called.
  compile: async (bytes) => new WebAssembly.Module(bytes),
  yieldToEvents: () => new Promise((resolve) => setImmediate(resolve)),
  whenIdle(milliseconds, action) {
    const timer = setTimeout(action, milliseconds).unref();
    return () => clearTimeout(timer);
  },
  runAssignment: runHelper,
  runTask: runOnPool,
  retireWorkers: retirePool,
  openSpillFile,
};
