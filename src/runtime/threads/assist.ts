import type { Assignment } from "../platform.js";

/**
 * What a crew's helper runs: it calls the entry until it is stopped. With no work it spins for SPIN_MS, since waking
 * takes longer than most gaps; then it polls in short sleeps; after LEAVE_MS it leaves, so other jobs can have the
 * worker. It uses nothing outside itself, because a browser's workers are made from its text.
 */
export function assist({ module, memory, entry, context, threadIndex, stopFlag }: Assignment): void {
  const SPIN_MS = 3;
  const LEAVE_MS = 200;
  const flag = new Int32Array(memory.buffer, stopFlag, 1);
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  const takePiece = exports[entry] as (context: number, threadIndex: number) => number;
  let idleSince = 0;
  while (Atomics.load(flag, 0) === 0) {
    if (takePiece(context, threadIndex)) {
      idleSince = 0;
      continue;
    }
    const now = performance.now();
    idleSince ||= now;
    if (now - idleSince > LEAVE_MS) return;
    if (now - idleSince > SPIN_MS) Atomics.wait(flag, 0, 0, 0.1);
  }
}
