// A code as the kernels read it. A take is the number of counters that a move removes. There are four lists, of the
// takes that may leave 0, 1, 2 and 3 heaps; each is a count and then that many ascending takes, all u32. After them
// comes one u32 for `unequalParts`.

export const LONGEST_TAKE: u32 = 256;
/** A count, and room for every take from 0 on. */
export const TAKE_LIST_BYTES: u32 = 4 * (LONGEST_TAKE + 2);
export const UNEQUAL_OFFSET: u32 = 4 * TAKE_LIST_BYTES;
export const RULES_BYTES: u32 = UNEQUAL_OFFSET + 4;

/** The takes that may leave exactly `heaps` heaps, from 0 to 3. */
// @inline
export function takesLeaving(rules: usize, heaps: u32): usize {
  return rules + heaps * TAKE_LIST_BYTES;
}

// @inline
export function lengthOf(list: usize): u32 {
  return load<u32>(list);
}

// @inline
export function itemOf(list: usize, index: u32): u32 {
  return load<u32>(list + (index << 2), 4);
}

/** 1 where the two parts of a split must differ in size, and otherwise 0. */
// @inline
export function unequalParts(rules: usize): u32 {
  return load<u32>(rules + UNEQUAL_OFFSET);
}

/** Whether one move may remove the whole heap. */
export function takesAll(rules: usize, heap: u32): bool {
  const takes = takesLeaving(rules, 0);
  for (let index: u32 = 0; index < lengthOf(takes); index++) if (itemOf(takes, index) === heap) return true;
  return false;
}
