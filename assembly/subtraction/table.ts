// The table that the methods share: plain values, 1, 2 or 4 bytes each. Kernels address it by index, never by heap,
// since a finite set keeps only a sliding window and heaps pass 2^32. Until the window first slides the two are equal,
// and afterwards every move is legal; so a move is legal at an index exactly when it is no larger.

// @inline
export function valueAt<T>(table: usize, index: u32): u32 {
  return <u32>load<T>(table + index * sizeof<T>());
}

// @inline
export function setValue<T>(table: usize, index: u32, value: u32): void {
  store<T>(table + index * sizeof<T>(), <T>value);
}

/** Doubles the width of `count` values in place. */
export function widen(table: usize, width: u32, count: u32): void {
  while (count-- > 0) {
    if (width === 1) setValue<u16>(table, count, valueAt<u8>(table, count));
    else setValue<u32>(table, count, valueAt<u16>(table, count));
  }
}

/** Slides the window. The regions may overlap. */
export function copyBytes(target: usize, source: usize, bytes: usize): void {
  memory.copy(target, source, bytes);
}

/** How many members of an ascending list are below `limit`. */
export function countBelow<T>(list: usize, length: u32, limit: T): u32 {
  let low: u32 = 0;
  while (low < length) {
    const middle = (low + length) >> 1;
    if (load<T>(list + middle * sizeof<T>()) < limit) low = middle + 1;
    else length = middle;
  }
  return low;
}
