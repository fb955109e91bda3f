// The product of a monoid with counters. An element is a pair of a base, in the monoid, and a reading of the counters.
// Elements are numbered in the order of their least positions, and 0 is the identity. All tables are of u32s.
import { entryOf } from "./sets";

/** The least position of an element but 0 is that of its parent, with `heap` added as its largest. */
@unmanaged
export class Element {
  base: u32;
  reading: u32;
  parent: u32;
  heap: u32;
}

@unmanaged
export class Product {
  /** At reading * baseOrder + base, the pair's element plus 1; or 0 if no position has reached it. */
  numbers: usize;
  baseOrder: u32;
  /** For each heap, the addresses of its actions on bases and on readings. */
  actions: usize;
  countings: usize;
  /** An Element for each, of which there are `order` so far. */
  elements: usize;
  order: u32;
}

// @inline
function elementAt(product: Product, element: u32): Element {
  return changetype<Element>(product.elements + element * offsetof<Element>());
}

// @inline
function placeOf(product: Product, base: u32, reading: u32): usize {
  return product.numbers + ((reading * product.baseOrder + base) << 2);
}

/** -1 if no position has reached that pair yet. */
export function times(product: Product, element: u32, heap: u32): i32 {
  const pair = elementAt(product, element);
  const base = entryOf(entryOf(product.actions, heap), pair.base);
  return load<i32>(placeOf(product, base, entryOf(entryOf(product.countings, heap), pair.reading))) - 1;
}

/**
 * Adds the heap to the least position of every element from `parent` on, those that this adds included. Taking the heaps
 * in ascending order meets the positions in theirs, so the first to reach a pair is its least. It stops once there are
 * `room` elements, and returns the parent to go on from.
 */
export function reachBy(product: Product, heap: u32, parent: u32, room: u32): u32 {
  const action = entryOf(product.actions, heap);
  const counting = entryOf(product.countings, heap);
  let order = product.order;
  for (; parent < order && order < room; parent++) {
    const base = entryOf(action, elementAt(product, parent).base);
    const reading = entryOf(counting, elementAt(product, parent).reading);
    const place = placeOf(product, base, reading);
    if (load<u32>(place) !== 0) continue;
    const added = elementAt(product, order);
    added.base = base;
    added.reading = reading;
    added.parent = parent;
    added.heap = heap;
    store<u32>(place, ++order);
  }
  product.order = order;
  return parent;
}

/** Lists at `out` the products of the heap with `count` members. */
export function multiply(product: Product, heap: u32, members: usize, count: u32, out: usize): void {
  const action = entryOf(product.actions, heap);
  const counting = entryOf(product.countings, heap);
  for (let at: u32 = 0; at < count; at++) {
    const pair = elementAt(product, entryOf(members, at));
    const place = placeOf(product, entryOf(action, pair.base), entryOf(counting, pair.reading));
    store<u32>(out + (at << 2), load<u32>(place) - 1);
  }
}

/** `options` has the length of the list, and then for each option a count and that many heaps. */
function hasColdOption(product: Product, isP: usize, options: usize, rest: u32): bool {
  for (let at: u32 = 1; at <= entryOf(options, 0); ) {
    let element = rest;
    for (let count = entryOf(options, at++); count > 0; count--)
      element = times(product, element, entryOf(options, at++));
    if (entryOf(isP, element) !== 0) return true;
  }
  return false;
}

/**
 * Calls an element cold if its least position has no option that is. `isP` must be final for the elements before `from`.
 * `options` has the address of the options of each heap that is in a least position.
 */
export function judge(product: Product, isP: usize, options: usize, from: u32, to: u32): void {
  for (let element = from; element < to; element++) {
    let isCold = true;
    let previous = u32.MAX_VALUE;
    // The least position is the heaps from `element` down to `part`, and then those of `part`.
    for (let part = element; isCold && part !== 0; part = elementAt(product, part).parent) {
      const heap = elementAt(product, part).heap;
      if (heap === previous) continue;
      previous = heap;
      let rest = elementAt(product, part).parent;
      for (let larger = element; larger !== part; larger = elementAt(product, larger).parent) {
        rest = times(product, rest, elementAt(product, larger).heap);
      }
      isCold = !hasColdOption(product, isP, entryOf(options, heap), rest);
    }
    store<u32>(isP + (element << 2), <u32>isCold);
  }
}
