// Questions about an option list (see layout.ts), answered for many options in one call from the host.
// Each takes the list's address and counts in words from there.
import { COLD, CONTINUED, FLAGS, HOT, IN_SUM, stateOf } from "./layout";

export const FOUND_COLD: i32 = -1;

// @inline
function partAt(list: usize, index: i32): u32 {
  return load<u32>(list + ((<usize>index) << 2));
}

/** The first part in [from, to) that has no value, or `to`. */
export function firstWithoutValue(list: usize, from: i32, to: i32): i32 {
  while (from < to && stateOf(partAt(list, from)) >= COLD) from++;
  return from;
}

/** Whether the sum that ends at `last` is cold. The word before a list never has the flag CONTINUED. */
function sumIsCold(list: usize, last: i32): bool {
  let total = stateOf(partAt(list, last)) - COLD;
  for (let index = last - 1; partAt(list, index) & CONTINUED; index--) total ^= stateOf(partAt(list, index)) - COLD;
  return total === 0;
}

/**
 * Passes over the options in [from, to) that are known to be hot. Gives FOUND_COLD, or the first part that needs a
 * search, or `to`. A lone position needs only its outcome; the parts of a sum need values.
 */
export function firstUndecided(list: usize, from: i32, to: i32): i32 {
  for (; from < to; from++) {
    const part = partAt(list, from);
    const state = stateOf(part);
    if (state < (part & IN_SUM ? COLD : HOT)) break;
    if (part & IN_SUM ? !(part & CONTINUED) && sumIsCold(list, from) : state === COLD) return FOUND_COLD;
  }
  return from;
}

/** Whether some lone position in [from, to) is known to be cold already, which saves searching those before it. */
export function hasColdOption(list: usize, from: i32, to: i32): bool {
  for (; from < to; from++) {
    const part = partAt(list, from);
    if (!(part & FLAGS) && stateOf(part) === COLD) return true;
  }
  return false;
}

/** Needs every part in [from, to) to have a value, and to - from + 16 spare bytes after the list. */
export function mex(list: usize, from: i32, to: i32): u32 {
  const seen = list + ((<usize>to) << 2);
  const count = <u32>(to - from);
  for (let at: usize = 0; at <= count; at += 16) v128.store(seen + at, i8x16.splat(0));
  let total: u32 = 0;
  for (; from < to; from++) {
    const part = partAt(list, from);
    total ^= stateOf(part) - COLD;
    if (part & CONTINUED) continue;
    if (total < count) store<u8>(seen + total, 1);
    total = 0;
  }
  let value: u32 = 0;
  while (load<u8>(seen + value) !== 0) value++;
  return value;
}
