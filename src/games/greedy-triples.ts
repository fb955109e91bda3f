// A reconstruction of three-pile Wythoff Nim, known by its cold positions. Its positions have infinitely many options, so
// only its formula answers.
import { NimberError } from "../errors.js";
import { min } from "../numbers/integers.js";
import type { Family } from "./family.js";
import { type BigPosition, coldIf, type Position } from "./game.js";

// The triples are found one by one from the start. As powers of two:
/** For a position, which gives the event loop no turn, and so must take only seconds. */
const POSITION_REACH = 24;
/** For a list of cold positions, which needs about 11 bytes for each heap of its range. */
const LIST_REACH = 26;

// What an earlier triple has used a number as.
const ENTRY = 1;
const DIFFERENCE = 2;

/** The cold positions a <= b <= c whose a is at most `to`, ascending. */
function* greedyTriples(to: number): Generator<Position> {
  let used = new Uint8Array(64);
  function use(number: number, role: number): void {
    if (number >= used.length) {
      const before = used;
      used = new Uint8Array(2 * number);
      used.set(before);
    }
    used[number] |= role;
  }
  const isUsed = (number: number, role: number): boolean => number < used.length && (used[number] & role) !== 0;
  for (let a = 0, gap = 0; a <= to; a++) {
    if (isUsed(a, ENTRY)) continue;
    while (isUsed(gap, DIFFERENCE)) gap++;
    let b = a + gap;
    while (isUsed(b, ENTRY) || isUsed(b - a, DIFFERENCE)) b++;
    let c = b + gap;
    while (isUsed(c, ENTRY) || isUsed(c - b, DIFFERENCE) || isUsed(c - a, DIFFERENCE)) c++;
    use(b, ENTRY);
    use(c, ENTRY);
    use(b - a, DIFFERENCE);
    use(c - b, DIFFERENCE);
    use(c - a, DIFFERENCE);
    yield [a, b, c];
  }
}

function withinReach(heap: bigint | number, reach: number, what: string): number {
  if (heap <= 2 ** reach) return Number(heap);
  throw new NimberError("LIMIT", `greedy-triples is computed only where ${what} is at most 2^${reach}`);
}

/** The cold positions that have an entry or a difference of this one, and do not come after it. */
function sharingWith(position: BigPosition): BigPosition[] {
  const least = withinReach(position.reduce(min), POSITION_REACH, "the smallest heap");
  const [x, y, z] = position.toSorted((a, b) => Number(a - b));
  const [entries, differences] = [[x, y, z].map(Number), [y - x, z - y, z - x].map(Number)];
  const found: BigPosition[] = [];
  for (const triple of greedyTriples(least)) {
    const [a, b, c] = [triple[0], triple[1], triple[2]];
    const sharesEntry = entries.includes(a) || entries.includes(b) || entries.includes(c);
    const shares =
      sharesEntry || differences.includes(b - a) || differences.includes(c - b) || differences.includes(c - a);
    if (shares && (a < x || b < y || (b <= y && c <= z))) found.push(triple.map(BigInt));
  }
  return found;
}

/** No other cold position shares anything with a cold one, so this is the only one found. */
const isItself = (position: BigPosition, [triple]: BigPosition[]): boolean =>
  triple.every((heap) => position.includes(heap)) && position.every((heap) => triple.includes(heap));

/** Each number is in one triple, so each first heap has two cold positions at most. */
function* coldUpTo(to: number): Generator<Position> {
  yield [0, 0, 0];
  // From each member of a triple that fits to the next, and from its last to its first.
  const next = new Uint32Array(to + 1);
  let x = 1;
  function* firstHeapsUpTo(last: number): Generator<Position> {
    for (; x <= last; x++) {
      if (next[x] === 0) continue;
      const [y, z] = [Math.min(next[x], next[next[x]]), Math.max(next[x], next[next[x]])];
      yield [x, y, z];
      yield [x, z, y];
    }
  }
  for (const [a, b, c] of greedyTriples(to)) {
    if (c > to) continue;
    [next[a], next[b], next[c]] = [b, c, a];
    yield* firstHeapsUpTo(a);
  }
  yield* firstHeapsUpTo(to);
}

export const greedyTriplesGame: Family = {
  name: "greedy-triples",
  rules:
    "Three heaps, in any order. Sort them, and move to any sorted triple that comes earlier in dictionary order and has one of the same heaps, or one of the same differences between two heaps. Heaps may grow, so the options are infinitely many, and only outcomes in normal play are computed.",
  theorem:
    "After 0,0,0, each cold position is the least sorted triple with no heap and no difference of an earlier one. Every positive number is in exactly one. Among the first 10^7, a - 2b + c is always -2, -1 or 0, and the slopes are about 1.8812, 3.5822 and 5.2833.",
  citation: "A guess at the game of Akiyama, 3 dimensional Wythoff Nim, arXiv:2412.08399, whose text was not available",
  build: () => ({
    name: "greedy-triples",
    heaps: 3,
    moves() {
      const wayOut =
        "only its cold positions, outcomes and winning moves in normal play are computed, by the automatic engine";
      throw new NimberError("LIMIT", `greedy-triples has infinitely many options, so ${wayOut}`);
    },
    formula: {
      status: "proved",
      outcome: (position) => coldIf(isItself(position, sharingWith(position))),
      winningMoves(position) {
        const found = sharingWith(position);
        return isItself(position, found) ? [] : found;
      },
      cold: (to) => coldUpTo(withinReach(to, LIST_REACH, "--to")),
    },
    caveat:
      "greedy-triples is a guess at the published three-pile Wythoff Nim, and may be another game. It fits two of the three published claims: its cold positions partition the positive integers, and their differences take finitely many values as far as they were computed. Slopes of degree 5 are not confirmed.",
  }),
};
