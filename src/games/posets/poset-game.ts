// A position is the set of the elements that are left, in 32-bit words, low word first.
import type { Family } from "../family.js";
import type { BigPosition, Game, Option, Position } from "../game.js";
import { MOST_ELEMENTS, type Order, parseOrder } from "./order.js";

function membersOf(set: Position): number[] {
  const members: number[] = [];
  for (let at = 0; at < set.length; at++) {
    for (let rest = set[at] | 0; rest !== 0; rest &= rest - 1) members.push(32 * at + 31 - Math.clz32(rest & -rest));
  }
  return members;
}

const has = (set: Position, element: number): boolean => ((set[element >> 5] >>> element) & 1) === 1;
const without = (set: Position, other: Position): number[] => set.map((word, at) => (word & ~other[at]) >>> 0);

/** The parts of a set between which no two elements are comparable. Each is a game of its own. */
function connectedParts(set: Position, comparable: readonly Position[]): Position[] {
  const parts: Position[] = [];
  const rest = set.slice();
  for (let at = 0; at < rest.length; at++) {
    while (rest[at] !== 0) {
      const before = rest.slice();
      const reached = [32 * at + 31 - Math.clz32(rest[at])];
      for (const element of reached) {
        for (let word = at; word < rest.length; word++) {
          let found = rest[word] & comparable[element][word];
          rest[word] = (rest[word] ^ found) >>> 0;
          for (; found !== 0; found &= found - 1) reached.push(32 * word + 31 - Math.clz32(found & -found));
        }
      }
      parts.push(without(before, rest));
    }
  }
  return parts;
}

function gameOf(order: Order): Game {
  const heaps = Math.ceil(order.above.length / 32);
  const wordsOf = (set: bigint): BigPosition =>
    Array.from({ length: heaps }, (_, at) => BigInt.asUintN(32, set >> BigInt(32 * at)));
  const everything = (1n << BigInt(order.above.length)) - 1n;
  const whole = wordsOf(everything).map(Number);
  const above = order.above.map((set) => wordsOf(set).map(Number));
  const comparable = above.map((set) => set.slice());
  for (const [lower, set] of above.entries())
    for (const upper of membersOf(set)) comparable[upper][lower >> 5] |= 1 << lower;

  return {
    name: `poset-game:${order.spelling}`,
    heaps,
    *moves(set): Generator<Option> {
      for (const element of membersOf(set)) {
        const left = without(set, above[element]);
        const parts = connectedParts(left, comparable);
        yield parts.length > 1 ? { sum: parts } : left;
      }
    },
    independentParts: (set) => connectedParts(set, comparable),
    valid: (set) => set.every((word, at) => word <= whole[at]),
    start(typed) {
      if (typed.length === 0) return wordsOf(everything);
      return typed.length === 1 && typed[0] <= everything ? wordsOf(typed[0]) : typed;
    },
    formula: {
      status: "proved",
      outcome(words) {
        const members = membersOf(words.map(Number));
        return members.some((top) => members.every((element) => has(above[element], top))) ? "N" : undefined;
      },
    },
  };
}

export const posetGame: Family = {
  name: "poset-game",
  usage: "A<B,... | @FILE",
  rules: `Pick an element of a finite poset, and delete it with all that lie above it. List the order as pairs a<b or (a,b), chains a<b<c and lone elements, up to ${MOST_ELEMENTS} in all; a file has one on each line, the lower element first. With no position, play starts from the whole poset. A position is the set of elements left, in 32-bit words: bit i is the i-th label, with shorter labels first and then in alphabetical order.`,
  theorem:
    "A chain is a Nim heap, and disjoint parts add. With a greatest element the first player wins, by strategy stealing.",
  citation: "Byrnes, Poset game periodicity (2003)",
  examples: ["poset-game:a<b,a<c,b<d,c<d,e<c", "poset-game:1<2,2<3,4"],
  build: (args) => gameOf(parseOrder(args)),
};
