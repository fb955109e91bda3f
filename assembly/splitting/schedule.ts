// The counters through which threads share a run: a range of slots that one method fills while the table's layout
// stays fixed. Each is a u32 at the byte offset below from `table.schedule`; those that change often have a cache line
// each. The host resets them only while RUN_KIND is NO_RUN and BUSY has fallen to 0.
import { HELPER_SLEEP_NANOSECONDS, HELPER_SPINS } from "./tuning";

export const NO_RUN: u32 = 0;
export const DRAFT_RUN: u32 = 1;
export const SPARSE_RUN: u32 = 2;
/** Above every slot, so a minimum ignores it. */
export const NO_SLOT: u32 = 0xffffffff;

/** One of the three kinds above. */
export const RUN_KIND: usize = 0;
/** One past the last slot to work on. It may rise during a run. */
export const LIMIT: usize = 4;
/** How many slots a thread claims to prove at once. While it is 0, nothing is proved. */
export const PIECE_LENGTH: usize = 8;
/** The least slot whose value has reached the bound or whose guess has no proof; or NO_SLOT. */
export const FAILED: usize = 12;
/** The memory's size when the run was opened: see shared/memory-size.ts. */
export const PAGES: usize = 16;
/** How many threads are in a kernel. */
export const BUSY: usize = 64;
/** Slots below this have a value: a proved one from a completed draft, or a guess. */
export const FILLED: usize = 128;
/** Held by the thread that advances FILLED. */
export const LOCK: usize = 192;
/** Slots below this are claimed for work that precedes their value: a draft, or the far tier of a guess. */
export const PREPARING: usize = 256;
/** Slots below this are claimed to be proved, or for their drafts to be revised. */
export const PROVING: usize = 320;
/** A ring of cells, in which a thread writes the slot that it has finished preparing. */
const READY: usize = 384;
const READY_CELLS: u32 = 256;

/** A record for each thread. It begins with the next slot that the thread has to prove, or NO_SLOT. */
export const THREAD_RECORDS: usize = READY + 4 * READY_CELLS;
export const THREAD_RECORD_BYTES: u32 = 64;
// The rest of a record is private to its thread.
export const PIECE_START: usize = 4;
export const PIECE_END: usize = 8;
/** The value with which the proof of the current block goes on, or BLOCK_DONE. */
export const NEXT_VALUE: usize = 12;
const IDLE_CALLS: usize = 16;

/** Values are proved downwards, so this follows the last. */
export const BLOCK_DONE: i32 = -1;

// @inline
export function read(schedule: usize, counter: usize): u32 {
  return atomic.load<u32>(schedule + counter);
}

// @inline
export function write(schedule: usize, counter: usize, value: u32): void {
  atomic.store<u32>(schedule + counter, value);
}

// @inline
export function compareAndSet(schedule: usize, counter: usize, from: u32, to: u32): bool {
  return atomic.cmpxchg<u32>(schedule + counter, from, to) === from;
}

// @inline
export function tryLock(schedule: usize): bool {
  return read(schedule, LOCK) === 0 && compareAndSet(schedule, LOCK, 0, 1);
}

// @inline
export function unlock(schedule: usize): void {
  write(schedule, LOCK, 0);
}

/** The counter that says when a group of drafts, or a step, is prepared. `index` is its number. */
// @inline
export function readyCell(index: u32): usize {
  return READY + ((index & (READY_CELLS - 1)) << 2);
}

/** A helper that keeps finding nothing sleeps: the thread that it waits for may be waiting for its core. */
export function sleepIfIdle(schedule: usize, threadIndex: u32, worked: bool): void {
  const counter = schedule + THREAD_RECORDS + threadIndex * THREAD_RECORD_BYTES + IDLE_CALLS;
  const calls: u32 = worked ? 0 : load<u32>(counter) + 1;
  store<u32>(counter, calls);
  if (calls > HELPER_SPINS) atomic.wait<i32>(counter, calls, HELPER_SLEEP_NANOSECONDS);
}

/** Lowers FAILED to `slot`. All work from there on is void. */
export function reportFailure(schedule: usize, slot: u32): void {
  let failed = read(schedule, FAILED);
  while (slot < failed && !compareAndSet(schedule, FAILED, failed, slot)) failed = read(schedule, FAILED);
}
