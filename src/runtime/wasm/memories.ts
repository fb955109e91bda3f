// WASM memories never shrink, and the collector is slow to notice shared ones. So they are lent and returned, and a
// run of jobs uses no more of them than it has jobs at once.
import { platform } from "#platform";
import { NimberError } from "../../errors.js";

export const PAGE_BYTES: number = 65_536;
const MOST_PAGES = 65_536;
const KEEP_MS = 1000;
const TRIGGER_BYTES = 2 ** 27;

export interface Loan {
  readonly memory: WebAssembly.Memory;
  readonly shared: boolean;
  readonly instances: Map<WebAssembly.Module, WebAssembly.Instance>;
  /** Bytes from here on have never been handed out, and are still zero. */
  touched: number;
  seenByWorkers: boolean;
}

const spare = new Map<Loan, () => void>();
let forgottenBytes = 0;

/** The smallest spare memory, so that a large one left by a large job goes idle and is dropped. */
export function borrowMemory(shared: boolean): Loan {
  const [loan] = [...spare.keys()].filter((other) => other.shared === shared).sort((a, b) => a.touched - b.touched);
  if (loan) {
    spare.get(loan)?.();
    spare.delete(loan);
    return loan;
  }
  try {
    const memory = new WebAssembly.Memory({ initial: 1, maximum: MOST_PAGES, shared });
    return { memory, shared, instances: new Map(), touched: 0, seenByWorkers: false };
  } catch (cause) {
    const advice = "too many streams are open, or the address space is limited (ulimit -v)";
    throw new NimberError("LIMIT", `WASM can reserve no more memory: ${advice}`, { cause });
  }
}

export function returnMemory(loan: Loan): void {
  spare.set(
    loan,
    platform.whenIdle(KEEP_MS, () => void collect(forget(loan))),
  );
}

/** Returns whether workers may still hold the memory. */
function forget(loan: Loan): boolean {
  spare.get(loan)?.();
  spare.delete(loan);
  forgottenBytes += loan.touched;
  return loan.seenByWorkers;
}

async function collect(isHeldByWorkers: boolean): Promise<void> {
  // Only a worker's end makes it let go of a memory.
  if (isHeldByWorkers) await platform.retireWorkers();
  await platform.yieldToEvents();
  promptCollector();
}

/** The collector counts ordinary buffers as pressure but not shared ones. An untouched buffer costs no real memory. */
function promptCollector(): void {
  if (forgottenBytes <= TRIGGER_BYTES / 16) return;
  forgottenBytes = 0;
  try {
    for (let turn = 0; turn < 2; turn++) new ArrayBuffer(TRIGGER_BYTES);
  } catch {
    // With no address space to spare, the collector has run already.
  }
}

export function dropSpareMemories(): Promise<void> {
  return collect([...spare.keys()].map(forget).includes(true));
}
