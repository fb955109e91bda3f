// A partition of a monoid's elements is a u32 for each: the number of its class.
import { entryOf } from "./sets";

/** Lists at `out` the entries of a table at `count` places. It may be the list of the places itself. */
export function lookUp(table: usize, places: usize, count: u32, out: usize): void {
  for (let at: u32 = 0; at < count; at++) store<u32>(out + (at << 2), entryOf(table, entryOf(places, at)));
}

/**
 * Splits each of `count` classes by the classes to which the action takes its members. It writes the finer partition at
 * `out`, and returns its count. `links` is room for two u32s for each class: the class to which the action takes it,
 * plus 1; and the next class that was split off the same one, or 0.
 */
export function splitBy(classes: usize, count: u32, action: usize, order: u32, links: usize, out: usize): u32 {
  for (let own: u32 = 0; own < count; own++) store<u64>(links + (own << 3), 0);
  for (let element: u32 = 0; element < order; element++) {
    const target = entryOf(classes, entryOf(action, element)) + 1;
    let own = entryOf(classes, element);
    if (load<u32>(links + (own << 3)) === 0) store<u32>(links + (own << 3), target);
    for (; load<u32>(links + (own << 3)) !== target; own = load<u32>(links + (own << 3), 4)) {
      if (load<u32>(links + (own << 3), 4) !== 0) continue;
      store<u64>(links + (count << 3), target);
      store<u32>(links + (own << 3), count++, 4);
    }
    store<u32>(out + (element << 2), own);
  }
  return count;
}

/**
 * Renumbers the classes in the order of their first members, lists those at `members`, and returns their count.
 * `numbers` is a zero for each class.
 */
export function renumber(classes: usize, order: u32, numbers: usize, members: usize): u32 {
  let count: u32 = 0;
  for (let element: u32 = 0; element < order; element++) {
    const place = numbers + (entryOf(classes, element) << 2);
    if (load<u32>(place) === 0) {
      store<u32>(members + (count << 2), element);
      store<u32>(place, ++count);
    }
    store<u32>(classes + (element << 2), load<u32>(place) - 1);
  }
  return count;
}
