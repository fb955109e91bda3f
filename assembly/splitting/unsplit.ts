// Codes that never split a heap. They have at most LONGEST_TAKE moves, so a value is a u16, and that many recent values
// are the whole state. With few moves, the options of a heap fit one 64-bit register.
import { itemOf, LONGEST_TAKE, lengthOf, takesAll, takesLeaving } from "./rules";

/** A byte for each value up to LONGEST_TAKE, in whole vectors. */
export const UNSPLIT_MARKS_BYTES: usize = LONGEST_TAKE + 16;

/** No value passes the number of moves, so with this many every mex is a bit of a u64. */
export const MOST_MOVES_FOR_BITS: u32 = 62;

/** The mex of a heap whose moves are all legal. */
// @inline
function mexByBits(at: usize, takes: usize, count: u32): u32 {
  let seen: u64 = 0;
  for (let index = count; index > 0; index--) seen |= u64(1) << load<u16>(at - (itemOf(takes, index - 1) << 1));
  return u32(ctz(~seen));
}

function mexByMarks(rules: usize, at: usize, heap: u32, terminal: u32, marks: usize): u32 {
  const takes = takesLeaving(rules, 1);
  let canMove = takesAll(rules, heap);
  memory.fill(marks, 0, UNSPLIT_MARKS_BYTES);
  if (canMove) store<u8>(marks + terminal, 1);
  for (let index: u32 = 0; index < lengthOf(takes) && itemOf(takes, index) < heap; index++) {
    store<u8>(marks + load<u16>(at - (itemOf(takes, index) << 1)), 1);
    canMove = true;
  }
  if (!canMove) return terminal;
  let value: u32 = 0;
  while (load<u8>(marks + value)) value++;
  return value;
}

/**
 * Writes `count` values from `at`, which the values before them precede. `heap` is the first
 * one's number, or any number past the code's length if it is that far. A heap with no move has the value `terminal`.
 * `usesBits` needs from 1 to MOST_MOVES_FOR_BITS takes that leave a heap.
 */
export function fillUnsplit(
  rules: usize,
  at: usize,
  heap: u32,
  count: u32,
  terminal: u32,
  marks: usize,
  usesBits: bool,
): void {
  const takes = takesLeaving(rules, 1);
  const moves = lengthOf(takes);
  for (const end = heap + count; heap < end; heap++, at += 2) {
    const byBits = usesBits && heap > LONGEST_TAKE;
    const value = byBits ? mexByBits(at, takes, moves) : mexByMarks(rules, at, heap, terminal, marks);
    store<u16>(at, value);
  }
}
