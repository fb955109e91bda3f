// One step of the search for a position that is called hot and has no move to a cold one. A context of a position G is
// the element of the rest X of a sum G + X. It is open if that sum is called hot, and no move in G makes it cold.
// A list of contexts is a run of u32s. Elements are numbered by their least positions, and 0 is the identity.
import { bitOf, entryOf } from "./sets";

/** Each element but 0 is its parent times one heap. Both tables have a u32 for each element. */
@unmanaged
export class Monoid {
  parents: usize;
  /** The address of that heap's action. */
  lastActions: usize;
}

@unmanaged
export class HeapTables {
  /** The set of the heap's own open contexts. */
  open: usize;
  /** Chains of the elements that the heap's action takes to each element. A link is an element plus 1, or 0 at the end. */
  firstLinks: usize;
  nextLinks: usize;
}

export const FAILS: i32 = -1;

/** Chains the elements below `count`. `firstLinks` must be all zeroes. */
export function invert(heap: HeapTables, action: usize, count: u32): void {
  const firstLinks = heap.firstLinks;
  const nextLinks = heap.nextLinks;
  for (let element: u32 = 0; element < count; element++) {
    const first = firstLinks + (entryOf(action, element) << 2);
    store<u32>(nextLinks + (element << 2), load<u32>(first));
    store<u32>(first, element + 1);
  }
}

/** Few products are needed, so this follows the least position of `factor`, and there is no table of them all. */
// @inline
function productOf(parents: usize, lastActions: usize, element: u32, factor: u32): u32 {
  for (; factor !== 0; factor = entryOf(parents, factor)) element = entryOf(entryOf(lastActions, factor), element);
  return element;
}

/**
 * From `count` open contexts of a position G with this `element`, lists at `out` those of G + heap that are not yet in
 * the set `seen`, and adds them to it. Returns their number, or FAILS if the empty position is among them.
 */
export function addHeap(
  monoid: Monoid,
  heap: HeapTables,
  element: u32,
  contexts: usize,
  count: u32,
  seen: usize,
  out: usize,
): i32 {
  const parents = monoid.parents;
  const lastActions = monoid.lastActions;
  let found = 0;
  for (let index: u32 = 0; index < count; index++) {
    let link = entryOf(heap.firstLinks, entryOf(contexts, index));
    for (; link !== 0; link = entryOf(heap.nextLinks, link - 1)) {
      const context = link - 1;
      if (bitOf(seen, context) || !bitOf(heap.open, productOf(parents, lastActions, element, context))) continue;
      if (context === 0) return FAILS;
      const byte = seen + (context >> 3);
      store<u8>(byte, <u32>load<u8>(byte) | (1 << (context & 7)));
      store<u32>(out + (found++ << 2), context);
    }
  }
  return found;
}
