// A cell is a u32 that holds what is known of one position. An entry is a cell followed by the position's key: a u16
// count of bytes and those bytes, padded with zeroes to whole words.
//
// An option list has one word for each part of each option: the address of the part's cell, and two flags.
// An option is one position, or a sum of several.

export const CELL_BYTES: usize = 4;

// The states of a cell.
export const UNKNOWN: u32 = 0;
/** The search is inside this position, so meeting it again is a cycle. */
export const ON_PATH: u32 = 1;
/** Its value is not known, only that it is not 0. */
export const HOT: u32 = 2;
/** A value v is stored as COLD + v. */
export const COLD: u32 = 3;

// The flags of a part.
export const IN_SUM: u32 = 1;
/** The next word is another part of the same option. */
export const CONTINUED: u32 = 2;
export const FLAGS: u32 = 3;

// @inline
export function stateOf(part: u32): u32 {
  return load<u32>(part & ~FLAGS);
}

// @inline
export function keyBytes(key: usize): usize {
  return (<usize>load<u16>(key) + 5) & ~3;
}
