import type { Family } from "../family.js";
import type { BigPosition, Formula, Option } from "../game.js";

/** Swaps 4k+3 with 4k+4, so it is its own inverse. */
function laskerValue(heap: bigint): bigint {
  if (heap % 4n === 3n) return heap + 1n;
  return heap % 4n === 0n && heap > 0n ? heap - 1n : heap;
}

/**
 * The pairs u < v with u xor v = difference and u + v = total. Their shared bits are (total - difference) / 2, and
 * each bit of the difference may go to either, but the highest goes to v.
 */
function* pairsWith(difference: bigint, total: bigint): Generator<[bigint, bigint]> {
  if (total < difference || (total - difference) % 2n !== 0n) return;
  const shared = (total - difference) / 2n;
  if (shared & difference) return;
  let own = 0n;
  do {
    yield [shared | own, shared | (difference ^ own)];
    own = (own - difference) & difference;
  } while (2n * own < difference);
}

function* movesTo([heap]: BigPosition, target: bigint): Generator<Option<BigPosition>> {
  if (laskerValue(target) < heap) yield [laskerValue(target)];
  // A heap is within 1 of its value, so the values of two parts total within 2 of the heap.
  for (let total = heap - 2n; total <= heap + 2n; total++) {
    for (const [u, v] of splitsByLowBits(heap, target, total)) yield { sum: u < v ? [[u], [v]] : [[v], [u]] };
  }
}

/** The last two bits of a value say how far its heap lies from it, so they alone decide whether the parts fit. */
function* splitsByLowBits(heap: bigint, target: bigint, total: bigint): Generator<[bigint, bigint]> {
  const drift = (low: bigint): bigint => laskerValue(4n + low) - (4n + low);
  for (let lowU = 0n; lowU < 4n; lowU++) {
    const lowV = lowU ^ (target & 3n);
    const high = total - lowU - lowV;
    if (high % 4n !== 0n || total + drift(lowU) + drift(lowV) !== heap || (target < 4n && lowU > lowV)) continue;
    for (const [highU, highV] of pairsWith(target >> 2n, high / 4n)) {
      const [u, v] = [4n * highU + lowU, 4n * highV + lowV];
      if (u > 0n && v > 0n) yield [laskerValue(u), laskerValue(v)];
    }
  }
}

export const laskerFormula: Formula = { status: "proved", value: ([heap]) => laskerValue(heap), movesTo };

export const lasker: Family = {
  name: "lasker",
  rules: "Nim in which a player may instead break one heap in two, neither part empty. As a code it is 4.333...",
  theorem: "G(0) = 0; G(n) is n+1 if n mod 4 = 3, n-1 if n mod 4 = 0, and otherwise n.",
  citation: "Lasker, Brettspiele der Völker (1931)",
  build: () => ({
    name: "lasker",
    rule: "n -> n-t | a & n-a if 2a<=n",
    formula: laskerFormula,
  }),
};
