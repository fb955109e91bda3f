// Numbered pieces of work that one thread offers and any thread takes.
//
// Layout: three u32 counters, a cache line each, that only grow: offered >= claimed >= finished. Beside the
// first lies the memory's size at the last offer.
// The thread that offers takes pieces too, so it never waits for a helper that has not started.
import { reachPages } from "./memory-size";

export const QUEUE_BYTES: usize = 192;
export const NO_PIECE: i32 = -1;

const OFFERED: usize = 0;
const PAGES: usize = 4;
const CLAIMED: usize = 64;
const FINISHED: usize = 128;

/** Everything that the pieces read must be written before this call. */
export function offer(queue: usize, pieces: u32): void {
  store<u32>(queue, memory.size(), PAGES);
  atomic.add<u32>(queue, pieces, OFFERED);
}

/** The number of a piece that is now the caller's, counted from the first ever offered, modulo 2^31; or NO_PIECE. */
export function claim(queue: usize): i32 {
  let next = atomic.load<u32>(queue, CLAIMED);
  while (next !== atomic.load<u32>(queue, OFFERED)) {
    const seen = atomic.cmpxchg<u32>(queue, next, next + 1, CLAIMED);
    if (seen === next) {
      reachPages(load<u32>(queue, PAGES));
      return next & 0x7fffffff;
    }
    next = seen;
  }
  return NO_PIECE;
}

/** Call this once for each claimed piece, after all its writes. */
export function finish(queue: usize): void {
  atomic.add<u32>(queue, 1, FINISHED);
}

export function allFinished(queue: usize): bool {
  return atomic.load<u32>(queue, FINISHED) === atomic.load<u32>(queue, OFFERED);
}
