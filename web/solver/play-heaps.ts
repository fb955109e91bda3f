// Heaps of any size, as a match holds them and as the page writes them.
import type { BigPosition, Position } from "../../src/games/game.js";

/** A number below 2^53, where the games' own `moves` can read it, and a bigint from there on. */
export type Heap = number | bigint;
export type Part = readonly Heap[];
/** Positions that are played side by side. */
export type Parts = readonly Part[];

/** A heap is written as a multiple of a power of ten only if the factor has at most this many digits. */
const MOST_FACTOR_DIGITS = 4;

export const heapOf = (size: bigint): Heap => (size <= Number.MAX_SAFE_INTEGER ? Number(size) : size);
export const partOf = (position: BigPosition): Part => position.map(heapOf);
export const isSmall = (part: Part): part is Position => part.every((heap) => typeof heap === "number");
export const bySize = (a: Heap, b: Heap): number => Number(a > b) - Number(a < b);

/** Exact, and fit to be typed back: `10^100-1` or `5*10^99+3` where that is much shorter than the digits. */
export function spellHeap(heap: Heap): string {
  const digits = String(heap);
  if (typeof heap === "number") return digits;
  const spellings = Array.from({ length: MOST_FACTOR_DIGITS + 1 }, (_, factorDigits) => {
    const exponent = digits.length - factorDigits;
    const unit = 10n ** BigInt(exponent);
    const factor = (heap + unit / 2n) / unit;
    const rest = heap - factor * unit;
    return `${factor === 1n ? "" : `${factor}*`}10^${exponent}${rest > 0n ? "+" : ""}${rest || ""}`;
  });
  const [shortest] = spellings.sort((a, b) => a.length - b.length);
  return shortest.length <= 0.75 * digits.length ? shortest : digits;
}
