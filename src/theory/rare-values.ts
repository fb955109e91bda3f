// Finds the sparse space of a splitting game from its histogram. In many such games nearly every heap has a common value,
// one with an odd number of the bits of some mask. A Walsh-Hadamard transform scores all masks at once.

import { LEAVES_THREE, LEAVES_TWO, type SplittingShape } from "../games/shapes/splitting.js";
import { COUNTERS_BY_PARITY, COUNTERS_PER_PARITY, LAST_HEAP_COUNTER } from "../generated/tally.js";

/**
 * The sparse space of a splitting game. Heap n is rare when popcount(G(n) & mask) is even; with `parity`, when
 * popcount(G(n) & mask) + n + t is, t being the place of any digit that splits.
 */
export interface RareValues {
  /** The least mask that leaves the fewest heaps rare. */
  readonly mask: number;
  /** True only where it leaves fewer heaps rare than any mask alone. */
  readonly parity: boolean;
  readonly rareCount: number;
  readonly lastRare: number | null;
}

/** The parity that the places of all splitting digits share, if they do and no heap splits in three. */
function sharedPlaceParity({ digits }: SplittingShape): number | undefined {
  const parities = new Set(digits.flatMap((digit, place) => (digit & LEAVES_TWO ? [place % 2] : [])));
  return parities.size === 1 && digits.every((digit) => digit < LEAVES_THREE) ? [...parities][0] : undefined;
}

/** In place: entry m becomes the sum of the entries v with even popcount(v & m), less the others. */
function walshHadamard(entries: Float64Array): Float64Array {
  for (let half = 1; half < entries.length; half *= 2) {
    for (let at = 0; at < entries.length; at++) {
      if (at & half) continue;
      const [even, odd] = [entries[at], entries[at + half]];
      entries[at] = even + odd;
      entries[at + half] = even - odd;
    }
  }
  return entries;
}

function bitParity(bits: number): number {
  let parity = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) parity ^= 1;
  return parity;
}

/** Whether a value is rare on heaps of a given parity. */
export function rareTest(
  shape: SplittingShape,
  { mask, parity }: Pick<RareValues, "mask" | "parity">,
): (value: number, heapParity: number) => boolean {
  const place = sharedPlaceParity(shape) ?? 0;
  return (value, heapParity) => (bitParity(value & mask) + (parity ? heapParity + place : 0)) % 2 === 0;
}

/** `counters` is a Tally's, by parity. */
export function rareValues(shape: SplittingShape, counters: Float64Array): RareValues {
  const valueCount = counters.length / COUNTERS_BY_PARITY;
  const indexOf = (value: number, heapParity: number): number =>
    COUNTERS_BY_PARITY * value + COUNTERS_PER_PARITY * heapParity;
  const countOf = (value: number, heapParity: number): number => counters[indexOf(value, heapParity)] ?? 0;
  // A mask's surplus is how many more heaps it makes rare than common.
  const bestMask = (weight: (value: number) => number): { mask: number; surplus: number } => {
    const scores = walshHadamard(new Float64Array(2 ** Math.ceil(Math.log2(valueCount))).map((_, v) => weight(v)));
    const surplus = scores.reduce((a, b) => Math.min(a, b));
    return { mask: scores.indexOf(surplus), surplus };
  };

  const place = sharedPlaceParity(shape);
  const plain = bestMask((value) => countOf(value, 0) + countOf(value, 1));
  const signed = place === undefined ? plain : bestMask((value) => countOf(value, place) - countOf(value, 1 - place));
  const parity = signed.surplus < plain.surplus;
  const { mask } = parity ? signed : plain;

  const isRare = rareTest(shape, { mask, parity });
  let rareCount = 0;
  let lastRare: number | null = null;
  for (let value = 0; value < valueCount; value++) {
    for (const heapParity of [0, 1]) {
      if (!isRare(value, heapParity) || countOf(value, heapParity) === 0) continue;
      rareCount += countOf(value, heapParity);
      lastRare = Math.max(lastRare ?? 0, counters[indexOf(value, heapParity) + LAST_HEAP_COUNTER]);
    }
  }
  return { mask, parity, rareCount, lastRare };
}
