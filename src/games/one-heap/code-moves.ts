// The moves of any take-and-break code: as a list, and as a rule where the language can say them.
import type { Option, Position } from "../game.js";
import { ruleOf } from "../rule-text.js";
import { ALL_DIFFERENT, ALL_EQUAL, type Digit, isEndless, marksOf, SOME_EQUAL, waysOf } from "./code-digit.js";
import type { Code } from "./code-notation.js";

/** The ascending lists of `count` sizes from `least` up that have this total, each `gap` or more above the one before. */
function* partitions(total: number, count: number, least: number, gap: number): Generator<number[]> {
  if (count === 1) {
    if (total >= least) yield [total];
    return;
  }
  for (let size = least; count * size + (gap * count * (count - 1)) / 2 <= total; size++) {
    for (const rest of partitions(total - size, count - 1, size + gap, gap)) yield [size, ...rest];
  }
}

function* splits(total: number, count: number, ways: number): Generator<number[]> {
  if (ways & (SOME_EQUAL | ALL_DIFFERENT)) {
    for (const sizes of partitions(total, count, 1, ways & SOME_EQUAL ? 0 : 1)) {
      if (sizes[0] !== sizes[count - 1]) yield sizes;
    }
  }
  if (ways & ALL_EQUAL && total % count === 0) yield new Array(count).fill(total / count);
}

export function* movesOfCode({ before, after, cycle }: Code, [heap]: Position): Generator<Option> {
  const digits = [...before, ...after];
  const most = heap + before.length - 1;
  for (let at = 0; at <= most && (at < digits.length || cycle.length > 0); at++) {
    const [digit, rest] = [digits[at] ?? cycle[(at - digits.length) % cycle.length], most - at];
    if (waysOf(digit, Math.min(rest, 1))) yield [rest];
    for (let count = 2; count <= rest && (count < digit.length || isEndless(digit)); count++) {
      for (const sizes of splits(rest, count, waysOf(digit, count))) yield { sum: sizes.map((size) => [size]) };
    }
  }
}

/** For all the parts but the last. With k, they are as many free names as a move may have. */
const PART_NAMES = [..."abcdfghijlm"];

/** `rest` is what the take leaves, and `range` is that of its free name. */
function splitText(rest: string, range: string, count: number, mark: string): string {
  if (mark === "=") return `${new Array(count).fill("a").join(" & ")}${range} if ${count}a=${rest}`;
  const names = PART_NAMES.slice(0, count - 1);
  const sizes = [...names, [rest, ...names].join("-")];
  const order = mark === "!" ? "<" : "<=";
  const ascending = count === 2 ? `2a${order}${rest}` : sizes.join(order);
  return `${sizes.join(" & ")}${range} if ${ascending}${mark === "?" ? ` and a<${sizes.at(-1)}` : ""}`;
}

/** The moves of a digit that takes `take` tokens; with a period, also that many more any number of times. */
function movesOfDigit(digit: Digit, take: number, period: number = 0): string[] {
  const amount = period === 0 ? `${take}` : period === 1 ? "k" : `(${take}+${period}k)`;
  const range = period === 0 ? "" : ` for k=${period === 1 ? take : 0}..`;
  const rest = take > 0 ? `n-${amount}` : take < 0 ? `n+${-take}` : "n";
  const isWhole = period === 0 ? `n=${take}` : `n>=${take}${period > 1 ? ` and n%${period}=${take % period}` : ""}`;
  const [none, one] = [waysOf(digit, 0), waysOf(digit, 1)];
  const unsplit = one ? [`${rest}${range}${none ? "" : ` if n>${amount}`}`] : none ? [`0 if ${isWhole}`] : [];
  const split = digit.flatMap((ways, count) =>
    count < 2 ? [] : marksOf(ways).map((mark) => splitText(rest, range, count, mark)),
  );
  return [...unsplit, ...split];
}

/** None where a move may leave any number of heaps, or more than a rule has names for. */
export function ruleOfCode({ before, after, cycle }: Code): string | undefined {
  const isTooWide = (digit: Digit): boolean => isEndless(digit) || digit.length - 2 > PART_NAMES.length + 1;
  if ([...before, ...after, ...cycle].some(isTooWide)) return undefined;
  const moves = [
    ...[...before, ...after].flatMap((digit, at) => movesOfDigit(digit, at + 1 - before.length)),
    ...cycle.flatMap((digit, at) => movesOfDigit(digit, after.length + 1 + at, cycle.length)),
  ];
  return ruleOf(["n"], moves);
}
