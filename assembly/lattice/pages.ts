// Writes to the slabs' memory just before it is needed. The loops load a line before they store it, and the system
// answers a load from a fresh page with a shared page of zeroes. The store then faults a second time, and has to
// interrupt every other thread of the process. A page that is written first faults once, and interrupts none.
//
// No value lies in a slab from `usedSlabs` on. The slabs below `touchedSlabs` have been written to, or are being.
import { StripTable } from "./layout";
import { TOUCHED_AHEAD } from "./tuning";

const PAGE_BYTES: usize = 4096;

// @inline
export function usedSlabs(table: StripTable): i32 {
  return atomic.load<i32>(changetype<usize>(table), offsetof<StripTable>("usedSlabs"));
}

/** Writes to the next slab, changing nothing, if it is among the first `ahead` unused ones. False if it is not. */
export function touchNextSlab(table: StripTable, ahead: i32): bool {
  const counter = changetype<usize>(table) + offsetof<StripTable>("touchedSlabs");
  const slab = atomic.load<i32>(counter);
  if (slab >= min(table.slabs, usedSlabs(table) + ahead)) return false;
  if (atomic.cmpxchg<i32>(counter, slab, slab + 1) !== slab) return true;
  const start = table.firstSlab + <usize>slab * table.slabBytes;
  // Another thread may be storing here already. Not an atomic add of 0, which V8 begins with a load.
  for (let at = start; at < start + table.slabBytes; at += PAGE_BYTES) atomic.cmpxchg<i32>(at, 0, 0);
  return true;
}

/** After a tile, and before its band's progress is stored: all its values lie in the first `count` slabs. */
export function noteUsedSlabs(table: StripTable, count: i32): void {
  for (let used = usedSlabs(table); used < count; used = usedSlabs(table)) {
    atomic.cmpxchg<i32>(changetype<usize>(table), used, count, offsetof<StripTable>("usedSlabs"));
  }
  while (touchNextSlab(table, TOUCHED_AHEAD));
}
