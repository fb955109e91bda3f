// One digit of a take-and-break code: into how many heaps what is left may be split, and how their sizes must compare.

// The ways in which the sizes of some heaps can compare, as bits.
export const ALL_EQUAL: number = 1;
export const SOME_EQUAL: number = 2;
export const ALL_DIFFERENT: number = 4;
const ANY_SIZES = ALL_EQUAL | SOME_EQUAL | ALL_DIFFERENT;

/**
 * Entry k has the ways that are allowed for k heaps. The last entry holds for all larger counts too, and differs from the
 * one before it, so two digits that allow the same moves are equal lists.
 */
export type Digit = readonly number[];

export const MAX_HEAP_COUNT: number = 256;

const WAYS_BY_MARK: Readonly<Record<string, number>> = {
  "": ANY_SIZES,
  "!": ALL_DIFFERENT,
  "?": SOME_EQUAL | ALL_DIFFERENT,
  "=": ALL_EQUAL,
};
/** From this many heaps on, every mark means something else. */
const LEAST_GENERAL_COUNT = 3;

export const waysOf = (digit: Digit, count: number): number => digit[Math.min(count, digit.length - 1)];
export const isEndless = (digit: Digit): boolean => digit[digit.length - 1] !== 0;
export const isZero = (digit: Digit): boolean => digit.length === 1 && digit[0] === 0;
export const isSameDigit = (a: Digit, b: Digit): boolean => a.join() === b.join();

/** `waysAt` gives the same for every count from `last` on. */
function digitOf(last: number, waysAt: (count: number) => number): Digit {
  const digit: number[] = [];
  for (let count = 0; count <= Math.max(last, LEAST_GENERAL_COUNT); count++) {
    const ways = waysAt(count);
    // A mark says nothing of fewer than two heaps, and two heaps are either equal or different.
    const isFree = count < 2 ? ways !== 0 : count === 2 && (ways | SOME_EQUAL) === ANY_SIZES;
    digit.push(isFree ? ANY_SIZES : count === 2 ? ways & ~SOME_EQUAL : ways);
  }
  while (digit.length > 1 && digit.at(-1) === digit.at(-2)) digit.pop();
  return digit;
}

/** Bit k of the number allows k heaps. */
export const digitOfNumber = (bits: number): Digit =>
  digitOf(32 - Math.clz32(bits), (count) => ((bits >> count) & 1) * ANY_SIZES);

/** The inverse of `digitOfNumber`, for the digits from 0 to Z that have no mark. */
export function numberOfDigit(digit: Digit): number | undefined {
  if (isEndless(digit) || digit.some((ways) => ways !== 0 && ways !== ANY_SIZES)) return undefined;
  const bits = digit.reduce((sum, ways, count) => sum + (ways && 2 ** count), 0);
  return bits < 36 ? bits : undefined;
}

export const withMark = (digit: Digit, mark: string): Digit =>
  mark
    ? digitOf(digit.length, (count) => waysOf(digit, count) && restricted(waysOf(digit, count), count, mark))
    : digit;

const restricted = (ways: number, count: number, mark: string): number =>
  count < 2 ? ways : ways & WAYS_BY_MARK[mark];

/** An item in braces, such as `3!+`: three heaps or more, all different. */
export interface HeapCount {
  readonly count: number;
  readonly mark: string;
  readonly orMore: boolean;
}

export const digitOfCounts = (items: readonly HeapCount[]): Digit =>
  digitOf(items.reduce((most, { count }) => Math.max(most, count), 0) + 1, (heaps) =>
    items.reduce(
      (ways, { count, mark, orMore }) =>
        heaps === count || (orMore && heaps > count) ? ways | WAYS_BY_MARK[mark] : ways,
      0,
    ),
  );

/** The marks that together allow these ways. */
export function marksOf(ways: number): string[] {
  const mark = Object.keys(WAYS_BY_MARK).find((mark) => WAYS_BY_MARK[mark] === ways);
  return mark !== undefined ? [mark] : ways === 0 ? [] : ["!", "="];
}

function inBraces(digit: Digit): string {
  const items = digit.flatMap((ways, count) =>
    marksOf(ways).map((mark) => `${count}${mark}${count === digit.length - 1 ? "+" : ""}`),
  );
  // A number alone in braces may be read as ordinary digits: see `parseCode`.
  return items.join() === "0+" ? "*" : `{${/^\d+$/.test(items.join()) ? [items, items] : items}}`;
}

export function spellDigit(digit: Digit): string {
  const plain = numberOfDigit(digit);
  if (plain !== undefined) return plain.toString(36).toUpperCase();
  const unmarked = digitOf(digit.length, (count) => waysOf(digit, count) && ANY_SIZES);
  const mark = [..."!?="].find((mark) => isSameDigit(withMark(unmarked, mark), digit));
  return mark && !isSameDigit(unmarked, digit) ? spellDigit(unmarked) + mark : inBraces(digit);
}
