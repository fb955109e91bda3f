// The pool of WASM memories. They never shrink, and the garbage collector is slow to notice shared ones. So they are
// borrowed and returned, and a series of jobs uses no more of them than it has jobs at once.
import { platform } from "#platform";
import { NimberError } from "../../errors.js";

export const PAGE_BYTES: number = 65_536;
export const MAX_PAGES: number = 65_536;
/** How long a returned memory waits for another job. */
const KEEP_MS = 1000;
/** The size of the buffers that `provokeCollection` allocates. */
const PRESSURE_BYTES = 2 ** 27;

export interface PooledMemory {
  readonly memory: WebAssembly.Memory;
  readonly shared: boolean;
  /** The kernel that used it last, and so has its constant data in the first page. */
  latest?: { readonly module: WebAssembly.Module; readonly exports: unknown };
  /** Bytes from here on have never been handed out, and are still zero. */
  usedBytes: number;
  seenByWorkers: boolean;
}

/** The memories that no job has, each with the function that cancels its timer. */
const spare = new Map<PooledMemory, () => void>();
let droppedBytes = 0;

/** The smallest spare memory, so that a large one left by a large job goes idle and is dropped. */
export function borrowMemory(shared: boolean): PooledMemory {
  const [pooled] = [...spare.keys()]
    .filter((other) => other.shared === shared)
    .sort((a, b) => a.usedBytes - b.usedBytes);
  if (pooled) {
    spare.get(pooled)?.();
    spare.delete(pooled);
    return pooled;
  }
  try {
    const memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared });
    return { memory, shared, usedBytes: 0, seenByWorkers: false };
  } catch (cause) {
    const advice = "too many streams are open, or the address space is limited (ulimit -v)";
    throw new NimberError("LIMIT", `WASM can reserve no more memory: ${advice}`, { cause });
  }
}

export function returnMemory(pooled: PooledMemory): void {
  spare.set(
    pooled,
    platform.whenIdle(KEEP_MS, () => void collect(drop(pooled))),
  );
}

/** Takes a memory out of the pool for good. Returns whether workers may still hold the memory. */
function drop(pooled: PooledMemory): boolean {
  spare.get(pooled)?.();
  spare.delete(pooled);
  droppedBytes += pooled.usedBytes;
  return pooled.seenByWorkers;
}

async function collect(isHeldByWorkers: boolean): Promise<void> {
  // Only a worker's end makes it let go of a memory.
  if (isHeldByWorkers) await platform.retireWorkers();
  await platform.yieldToEvents();
  provokeCollection();
}

/** The collector counts ordinary buffers as pressure but not shared ones. An untouched buffer costs no real memory. */
function provokeCollection(): void {
  if (droppedBytes <= PRESSURE_BYTES / 16) return;
  droppedBytes = 0;
  try {
    for (let turn = 0; turn < 2; turn++) new ArrayBuffer(PRESSURE_BYTES);
  } catch {
    // With no address space to spare, the collector has run already.
  }
}

/** Lets go at once of all that the timers would. */
export function dropSpareMemories(): Promise<void> {
  return collect([...spare.keys()].map(drop).includes(true));
}
