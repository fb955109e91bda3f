// A set of a monoid's elements is a bitset, padded with zeroes to whole vectors. Element z is bit z % 8 of byte z / 8.
// An action is a u32 for each element: its product with one fixed element.

export const SET_ALIGNMENT: usize = 16;

// @inline
export function bitOf(set: usize, element: u32): u32 {
  return (<u32>load<u8>(set + (element >> 3)) >> (element & 7)) & 1;
}

// @inline
export function entryOf(table: usize, element: u32): u32 {
  return load<u32>(table + (element << 2));
}

/** Makes `target` the set of the elements that `action` takes into `source`. */
export function pullBack(target: usize, source: usize, action: usize, order: u32): void {
  for (let first: u32 = 0; first < order; first += 32) {
    let word: u32 = 0;
    for (let element = min(first + 32, order); element > first; ) {
      word = (word << 1) | bitOf(source, entryOf(action, --element));
    }
    store<u32>(target + (first >> 3), word);
  }
}

export function clear(set: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) v128.store(set + at, i32x4.splat(0));
}

export function unite(target: usize, source: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(target + at, v128.or(v128.load(target + at), v128.load(source + at)));
  }
}

/** The least element of both sets, or -1. */
export function firstCommon(a: usize, b: usize, bytes: usize): i32 {
  for (let at: usize = 0; at < bytes; at += 8) {
    const common = load<u64>(a + at) & load<u64>(b + at);
    if (common !== 0) return <i32>(at << 3) + <i32>ctz(common);
  }
  return -1;
}

/** Whether the least element that is in just one of the sets is in `a`. */
export function startsSooner(a: usize, b: usize, bytes: usize): bool {
  for (let at: usize = 0; at < bytes; at += 8) {
    const word = load<u64>(a + at);
    const differing = word ^ load<u64>(b + at);
    if (differing !== 0) return ((word >> ctz(differing)) & 1) !== 0;
  }
  return false;
}

/** Takes out of `pool` all that is not in `set`, and makes `set` what was taken. Returns whether that is anything. */
export function takeRest(set: usize, pool: usize, bytes: usize): bool {
  let all = i32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const offered = v128.load(pool + at);
    const taken = v128.andnot(offered, v128.load(set + at));
    v128.store(set + at, taken);
    v128.store(pool + at, v128.xor(offered, taken));
    all = v128.or(all, taken);
  }
  return v128.any_true(all);
}
