import { platform } from "#platform";
import type { Job } from "./job.js";

/** Each call at work holds WASM memory and takes a slice of the calling thread, so the others wait their turn. */
const MOST_AT_WORK = 8;
/** A call that lasts this long goes on without its place, so that a few long runs do not hold up every short one. */
const LONG_MS = 1000;
const MOST_LONG_CALLS = 24;

let atWork = 0;
let longCalls = 0;
const waiting = new Set<() => void>();

/** Unlike a general limiter, this lets a cancelled call leave the queue at once. */
function waitForPlace(signal: AbortSignal | undefined): Promise<boolean> {
  return new Promise((resolve) => {
    const enter = (): void => {
      signal?.removeEventListener("abort", leave);
      resolve(true);
    };
    const leave = (): void => {
      waiting.delete(enter);
      resolve(false);
    };
    waiting.add(enter);
    signal?.addEventListener("abort", leave, { once: true });
  });
}

function passPlaceOn(): void {
  const [next] = waiting;
  if (next) {
    waiting.delete(next);
    next();
  } else atWork--;
}

/** Runs `work` when there is a place. Work that is admitted must not wait for another admitted call. */
export async function admit<Result>(job: Job, work: () => Promise<Result>): Promise<Result> {
  job.throwIfCancelled();
  if (atWork < MOST_AT_WORK) atWork++;
  else if (!(await waitForPlace(job.settings.signal))) job.throwIfCancelled();
  let isLong = false;
  let stopTimer = platform.whenIdle(LONG_MS, function stepAside() {
    isLong = longCalls < MOST_LONG_CALLS;
    if (isLong) {
      longCalls++;
      passPlaceOn();
    } else stopTimer = platform.whenIdle(LONG_MS, stepAside);
  });
  try {
    return await work();
  } finally {
    stopTimer();
    if (isLong) longCalls--;
    else passPlaceOn();
  }
}
