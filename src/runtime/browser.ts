import type { Platform } from "./platform.js";
import { retirePool, runOnPool, workersCanStart } from "./threads/web-pool.js";

/** For the browsers that do not say. */
const ASSUMED_GIGABYTES = 4;

/** Timers are slowed to 4 ms when nested, and to a second in a hidden tab; messages are not. */
function yieldToEvents(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

export const platform: Platform = {
  get cores() {
    return globalThis.navigator?.hardwareConcurrency || 1;
  },
  get memoryBytes() {
    return (
      ((globalThis.navigator as { deviceMemory?: number } | undefined)?.deviceMemory ?? ASSUMED_GIGABYTES) * 2 ** 30
    );
  },
  get sharesMemory() {
    return globalThis.crossOriginIsolated === true && workersCanStart();
  },
  bytesOf: (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0)),
  compile: (bytes) => WebAssembly.compile(bytes),
  yieldToEvents,
  whenIdle(milliseconds, action) {
    const timer = setTimeout(action, milliseconds);
    return () => clearTimeout(timer);
  },
  runAssignment: runOnPool,
  retireWorkers: retirePool,
};
