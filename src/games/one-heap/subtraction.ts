import { quoted } from "../../errors.js";
import {
  cubesUpTo,
  factorialsUpTo,
  fibonacciUpTo,
  primesUpTo,
  squaresUpTo,
  triangularUpTo,
} from "../../numbers/sequences.js";
import type { Family } from "../family.js";
import type { Game, Position } from "../game.js";
import { intervalSubtraction } from "./interval.js";
import { parseLongInterval, parseMoveSet, spellMoveSet } from "./move-set.js";
import { isExpressionInK, membersOfSequence } from "./sequence-set.js";

const ENDLESS_SETS = new Map<string, (limit: number) => ArrayLike<number>>([
  ["squares", squaresUpTo],
  ["cubes", cubesUpTo],
  ["primes", primesUpTo],
  ["triangular", triangularUpTo],
  ["fibonacci", fibonacciUpTo],
  ["factorials", factorialsUpTo],
]);

function* takeAnyOf(amounts: ArrayLike<number>, heap: number): Generator<Position> {
  for (let index = 0; index < amounts.length && amounts[index] <= heap; index++) yield [heap - amounts[index]];
}

/** The set is listed once for all heaps, and only as far as the moves that are drawn. */
function takeFromEndless(movesUpTo: (limit: number) => ArrayLike<number>): Game["moves"] {
  let amounts: ArrayLike<number> = [];
  let reach = 0;
  return function* ([heap]) {
    for (let index = 0; ; index++) {
      while (index === amounts.length && reach < heap) {
        reach = 2 * reach + 64;
        amounts = movesUpTo(reach);
      }
      if (index === amounts.length || amounts[index] > heap) return;
      yield [heap - amounts[index]];
    }
  };
}

export const subtractionName = (moves: readonly number[]): string => `subtraction:${spellMoveSet(moves)}`;

/** `moves` is ascending and has no repeats. */
export function finiteSubtraction(moves: readonly number[]): Game {
  return {
    name: subtractionName(moves),
    moves: ([heap]) => takeAnyOf(moves, heap),
    shape: { kind: "subtraction", moves },
  };
}

export const subtraction: Family = {
  name: "subtraction",
  usage: `MOVES | EXPRESSION IN k | ${[...ENDLESS_SETS.keys()].join(" | ")} | @FILE`,
  rules:
    "Take from one heap any amount in the set. An increasing expression in k gives its terms from k = 0, rounded down, without zeroes and repeats.",
  theorem:
    "A finite set gives an ultimately periodic game: the last max(S) values decide all later ones. The interval a..b has G(n) = floor((n mod (a+b)) / a).",
  citation: "Berlekamp, Conway and Guy, Winning Ways",
  examples: [
    "subtraction:1,3,4",
    "subtraction:1..5,9",
    "subtraction:2^k",
    ...[...ENDLESS_SETS.keys()].map((set) => `subtraction:${set}`),
  ],
  build(args) {
    const set = args.list().join(",");
    const isSequence = args.list().length === 1 && isExpressionInK(set);
    if (!isSequence && !/^[a-z-]+$/.test(set)) {
      const interval = parseLongInterval(args);
      return interval ? intervalSubtraction(...interval) : finiteSubtraction(parseMoveSet(args));
    }
    const movesUpTo = isSequence ? membersOfSequence(args, set) : ENDLESS_SETS.get(set);
    if (!movesUpTo) throw args.fault(`no set is called ${quoted(set)}; try ${[...ENDLESS_SETS.keys()].join(", ")}`);
    return {
      name: `subtraction:${set}`,
      moves: takeFromEndless(movesUpTo),
      shape: { kind: "infinite-subtraction", movesUpTo },
    };
  },
};
