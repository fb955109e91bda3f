// A position is a 64-bit set in two words, low word first. Bit s stands for the subset whose elements are the bits of s.
import { errorWithFacts, NimberError } from "../../errors.js";
import type { Family } from "../family.js";
import type { BigPosition, Position } from "../game.js";

const MOST_ELEMENTS = 6;
/** HAVING[e] marks, within one word, the subsets that have element e. The sixth element chooses the word. */
const HAVING = [0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000];

const has = (words: Position, subset: number): boolean => ((words[subset >> 5] >>> subset) & 1) === 1;

function* picks(words: Position): Generator<Position> {
  const [low, high] = words;
  for (let subset = 1; subset < 64; subset++) {
    if (!has(words, subset)) continue;
    const above = HAVING.reduce((mask, having, element) => ((subset >> element) & 1 ? mask & having : mask), -1);
    yield [subset < 32 ? (low & ~above) >>> 0 : low, (high & ~above) >>> 0];
  }
}

/** Swaps of neighbouring elements that run through every order of `count` elements (Steinhaus, Johnson, Trotter). */
function plainChanges(count: number): number[] {
  if (count < 2) return [];
  const rightwards = Array.from({ length: count - 1 }, (_, place) => place);
  const leftwards = rightwards.toReversed();
  const between = plainChanges(count - 1).flatMap((swap, turn) =>
    turn % 2 === 0 ? [swap + 1, ...rightwards] : [swap, ...leftwards],
  );
  return [...leftwards, ...between];
}

/** The least set that renaming the elements can give. */
function leastRenaming(words: Position, swaps: readonly number[]): Position {
  let [low, high] = [words[0] | 0, words[1] | 0];
  let [leastLow, leastHigh] = [low, high];
  for (const element of swaps) {
    if (element === HAVING.length - 1) {
      const moved = ((low >>> 16) ^ high) & 0xffff;
      low ^= moved << 16;
      high ^= moved;
    } else {
      const distance = 1 << element;
      const lower = HAVING[element] & ~HAVING[element + 1];
      const movedLow = ((low >>> distance) ^ low) & lower;
      const movedHigh = ((high >>> distance) ^ high) & lower;
      low ^= movedLow | (movedLow << distance);
      high ^= movedHigh | (movedHigh << distance);
    }
    if (high === leastHigh ? low >>> 0 < leastLow >>> 0 : high >>> 0 < leastHigh >>> 0)
      [leastLow, leastHigh] = [low, high];
  }
  return [leastLow >>> 0, leastHigh >>> 0];
}

/** The subsets of `elements` things that have from 1 to `largest` members. */
function subsetsUpTo(elements: number, largest: number): Position {
  const words = [0, 0];
  for (let subset = 1; subset < 2 ** elements; subset++) {
    if (subset.toString(2).replaceAll("0", "").length <= largest) words[subset >> 5] += 2 ** (subset & 31);
  }
  return words;
}

/** Whether play can reach `words` from `whole`: with each set, it holds all the non-empty subsets. */
function isReachable(words: Position, whole: Position): boolean {
  if (words.some((word, at) => word >= 2 ** 32 || word & ~whole[at])) return false;
  for (let subset = 1; subset < 64; subset++) {
    for (let member = 1; member < subset; member *= 2)
      if (has(words, subset) && !has(words, subset & ~member)) return false;
  }
  return true;
}

function galeStart(elements: bigint): Position {
  if (elements > MOST_ELEMENTS) {
    throw new NimberError(
      "LIMIT",
      `subset-takeaway is solved through ${MOST_ELEMENTS} elements; 7 have some 10^12 positions`,
    );
  }
  return subsetsUpTo(Number(elements), Number(elements) - 1);
}

export const subsetTakeaway: Family = {
  name: "subset-takeaway",
  usage: "n=N,k=K",
  rules: `Pick a subset of an n-set, and delete it with every subset that contains it. Play starts with the subsets of 1 to k elements, for n up to ${MOST_ELEMENTS}; k is n-1 unless it is given. Without n=, a lone number is n. Any other position is a 64-bit set in two words, low word first: bit s stands for the subset whose elements are the bits of s.`,
  theorem:
    "Gale conjectured that with k = n-1 the second player always wins. That holds for n <= 6 (Christensen and Tilford) and fails for n = 7 (Brouwer and Christensen).",
  citation:
    "Christensen and Tilford, David Gale's subset take-away game, arXiv:math/0207185; Brouwer and Christensen, arXiv:1702.03018",
  examples: ["subset-takeaway:n=4", "subset-takeaway:n=5,k=2", "subset-takeaway"],
  build(args) {
    const isOpen = args.list("n").length + args.list("k").length === 0;
    const n = isOpen ? MOST_ELEMENTS : args.integer("n", { least: 1, most: MOST_ELEMENTS });
    const k = isOpen ? n : args.integer("k", { least: 0, most: n, fallback: n - 1 });
    const whole = subsetsUpTo(n, k);
    const swaps = plainChanges(n);
    const start = (typed: BigPosition): BigPosition => {
      if (isOpen && typed.length === 0) {
        const message = "subset-takeaway needs its number of elements, as in: subset-takeaway 5";
        throw errorWithFacts("BAD_POSITION", message, { kind: "no-position" });
      }
      if (typed.length !== (isOpen ? 1 : 0)) return typed;
      return (isOpen ? galeStart(typed[0]) : whole).map(BigInt);
    };
    return {
      name: isOpen ? "subset-takeaway" : `subset-takeaway:n=${n}${k === n - 1 ? "" : `,k=${k}`}`,
      heaps: 2,
      moves: picks,
      valid: (words) => isReachable(words, whole),
      canonical: (words) => leastRenaming(words, swaps),
      start,
    };
  },
};
