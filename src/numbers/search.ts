/** The least n in [low, high] that passes a test that all later ones pass too; high + 1 if none does. */
export function firstWhere(low: bigint, high: bigint, passes: (n: bigint) => boolean): bigint {
  let [first, end] = [low, high + 1n];
  while (first < end) {
    const middle = (first + end) >> 1n;
    if (passes(middle)) end = middle;
    else first = middle + 1n;
  }
  return first;
}

/** The least n >= `from` that passes a test which, once passed, stays passed. Quick when the answer is near. */
export function leastPassing(passes: (n: bigint) => boolean, from: bigint): bigint {
  let [failed, passed] = [from - 1n, from];
  while (!passes(passed)) [failed, passed] = [passed, 2n * passed - from + 1n];
  return firstWhere(failed + 1n, passed - 1n, passes);
}

/** How many members of an ascending list are below `limit`. */
export function countBelow(list: ArrayLike<number>, limit: number): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (list[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
