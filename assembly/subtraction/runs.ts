// For moves that lie in a few runs of consecutive numbers. From one heap to the next, a run gains one option and loses
// one, so a count of the options of each value is cheap to keep, however long the runs are.
//
// Invariant: between heaps, the counts cover the options that the next heap shares with the last one.
// The mex comes from a 64-ary tree of bits, laid out like a binary heap: node k's children are the bits of word k. A
// leaf is set when its value has an option, and any other node when all its children are.
import { setValue, valueAt } from "./table";

@unmanaged
export class OptionCounts {
  /** All-but sets: the values below this occur further back than the last run, so each is an option for ever. */
  settled: u32;
  /** All-but sets: the last run is a single move that stands for all longer ones too. */
  isEndless: bool;
  /** Pairs of u32: first and last move. */
  runs: usize;
  runsEnd: usize;
  /** A u32 counter for each value from `base` up, and one to spare. */
  counts: usize;
  /** No value in the window is below this. */
  base: u32;
  tree: usize;
  /** The node of counter 0. */
  firstLeaf: u32;
}

/** Counts one more option of a value. The first sets its leaf, and each node above that this fills. */
// @inline
function addOption(counts: usize, tree: usize, firstLeaf: u32, counter: u32): void {
  const count = valueAt<u32>(counts, counter);
  setValue<u32>(counts, counter, count + 1);
  if (count !== 0) return;
  let node = firstLeaf + counter;
  let word: u64;
  do {
    const bit = (<u64>1) << (<u64>(node - 1));
    node = (node - 1) >> 6;
    word = load<u64>(tree + node * 8) | bit;
    store<u64>(tree + node * 8, word);
  } while (~word === 0 && node !== 0);
}

/** True if that was the last option of its value. */
// @inline
function removeOption(counts: usize, tree: usize, firstLeaf: u32, counter: u32): bool {
  const count = valueAt<u32>(counts, counter) - 1;
  setValue<u32>(counts, counter, count);
  if (count !== 0) return false;
  let node = firstLeaf + counter;
  let word: u64;
  do {
    const bit = (<u64>1) << (<u64>(node - 1));
    node = (node - 1) >> 6;
    word = load<u64>(tree + node * 8);
    store<u64>(tree + node * 8, word & ~bit);
  } while (~word === 0 && node !== 0);
  return true;
}

/** The first counter that is 0: the mex. */
// @inline
function firstAbsent(tree: usize, firstLeaf: u32): u32 {
  let node: u32 = 0;
  do node = node * 64 + 1 + <u32>ctz(~load<u64>(tree + node * 8));
  while (node < firstLeaf);
  return node - firstLeaf;
}

/** Establishes the invariant for the heap at `index`. `counts` and `tree` must be zeroes. */
export function countOptions(options: OptionCounts, table: usize, width: u32, index: u32): void {
  for (let value = options.base; value < options.settled; value++) {
    addOption(options.counts, options.tree, options.firstLeaf, value - options.base);
  }
  for (let run = options.runs; run < options.runsEnd; run += 8) {
    for (let move = load<u32>(run) + 1; move <= min(load<u32>(run, 4), index); move++) {
      const at = index - move;
      const value =
        width === 1 ? valueAt<u8>(table, at) : width === 2 ? valueAt<u16>(table, at) : valueAt<u32>(table, at);
      addOption(options.counts, options.tree, options.firstLeaf, value - options.base);
    }
  }
}

function fill<T>(options: OptionCounts, table: usize, from: u32, to: u32, counterCount: u32, isOutcome: bool): u32 {
  const runs = options.runs;
  const runsEnd = options.runsEnd;
  const counts = options.counts;
  const tree = options.tree;
  const firstLeaf = options.firstLeaf;
  const base = options.base;
  // Every counter below this is positive. Trying it first keeps the slow walk down the tree out of most heaps.
  let low: u32 = 0;
  for (let index = from; index < to; index++) {
    for (let run = runs; run < runsEnd && load<u32>(run) <= index; run += 8) {
      addOption(counts, tree, firstLeaf, valueAt<T>(table, index - load<u32>(run)) - base);
    }
    if (valueAt<u32>(counts, low) !== 0 && !isOutcome && valueAt<u32>(counts, ++low) !== 0)
      low = firstAbsent(tree, firstLeaf);
    const counter = isOutcome ? <u32>(load<u32>(counts) !== 0) : low;
    if (counter >= counterCount) return index;
    setValue<T>(table, index, base + counter);
    for (let run = runs; run < runsEnd && load<u32>(run, 4) <= index; run += 8) {
      const value = valueAt<T>(table, index - load<u32>(run, 4));
      // Values first occur in ascending order, so the settled ones are always 0, 1, 2, ...
      if (options.isEndless && run + 8 === runsEnd && value === options.settled) options.settled++;
      else if (removeOption(counts, tree, firstLeaf, value - base)) low = min(low, value - base);
    }
  }
  return to;
}

/**
 * Fills the indices [from, to) and returns `to`. At a value that has no counter it returns that index instead, and the
 * counts are then of no more use.
 */
export function fillRuns(
  options: OptionCounts,
  table: usize,
  width: u32,
  from: u32,
  to: u32,
  counterCount: u32,
  isOutcome: bool,
): u32 {
  if (width === 1) return fill<u8>(options, table, from, to, counterCount, isOutcome);
  if (width === 2) return fill<u16>(options, table, from, to, counterCount, isOutcome);
  return fill<u32>(options, table, from, to, counterCount, isOutcome);
}
