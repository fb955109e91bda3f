import { availableParallelism, totalmem } from "node:os";
import type { Platform } from "./platform.js";
import { openSpillFile } from "./spill-file.js";
import { retirePool, runOnPool } from "./threads/pool.js";

/** Asked once, since the system reads several files to answer. */
let memoryBytes: number | undefined;

export const platform: Platform = {
  get cores() {
    return availableParallelism();
  },
  get memoryBytes() {
    memoryBytes ??= Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
    return memoryBytes;
  },
  sharesMemory: true,
  bytesOf: (text) => Buffer.from(text, "latin1"),
  // A kernel is checked in less time than it takes to hand it to another thread, and is compiled as it is called.
  compile: async (bytes) => new WebAssembly.Module(bytes),
  yieldToEvents: () => new Promise((resolve) => setImmediate(resolve)),
  whenIdle(milliseconds, action) {
    const timer = setTimeout(action, milliseconds).unref();
    return () => clearTimeout(timer);
  },
  runAssignment: (assignment) => runOnPool("assist", assignment),
  runTask: runOnPool,
  retireWorkers: retirePool,
  openSpillFile,
};
