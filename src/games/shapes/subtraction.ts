// Subtraction games: a move takes an amount in a set, finite or endless, from one heap.
import { badDefinition, type Callback, isIterable, readCallback, readWhole, wrongKind } from "../fields.js";
import { MAX_MOVE, MAX_MOVE_COUNT } from "../one-heap/move-set.js";
import {
  type FoundOptions,
  type HeapValues,
  readOneHeapFields,
  reportingFailure,
  type ShapeKind,
  TRIES_PER_YIELD,
} from "./kind.js";
import { repeatedState } from "./periodicity.js";

/** Take any amount in a finite set, which is ascending and has no repeats. */
export interface FiniteSubtractionShape {
  readonly kind: "subtraction";
  readonly moves: readonly number[];
}

/** Take any amount in an endless set. */
export interface InfiniteSubtractionShape {
  readonly kind: "infinite-subtraction";
  /** The members that are at most `limit`, ascending. It may leave out all those that are at most `after`. */
  movesUpTo(limit: number, after?: number): ArrayLike<number>;
}

export type SubtractionShape = FiniteSubtractionShape | InfiniteSubtractionShape;

/** A checkpoint knows a user's endless set by its members up to this. */
const IDENTIFYING_MOVES_UP_TO = 2 ** 20;

export function readSet(given: unknown, what: string): number[] {
  if (!isIterable(given)) throw wrongKind(what, "a list of amounts", given);
  const members = new Set<number>();
  let count = 0;
  for (const member of given) {
    if (++count > MAX_MOVE_COUNT) throw badDefinition(`${what} may list at most ${MAX_MOVE_COUNT} amounts`);
    members.add(readWhole(member, `each of ${what}`, 1, MAX_MOVE));
  }
  if (members.size === 0) throw badDefinition(`${what} is empty`);
  return [...members].sort((a, b) => a - b);
}

/** A list may be in any order. A generator must ascend, and may go on for ever. */
function membersUpTo(movesUpTo: Callback, limit: number): Float64Array {
  const given = movesUpTo(limit);
  if (!isIterable(given)) throw wrongKind("its result", "a list of amounts", given);
  const isLazy = "next" in given;
  const members: number[] = [];
  for (const item of given) {
    const member = readWhole(item, "each amount", 1, Number.MAX_SAFE_INTEGER);
    if (isLazy && member < members[members.length - 1]) throw badDefinition("a generator's amounts must ascend");
    if (member <= limit) members.push(member);
    else if (isLazy) break;
  }
  return Float64Array.from(members)
    .sort()
    .filter((member, at, sorted) => member !== sorted[at - 1]);
}

function* takesTo(moves: ArrayLike<number>, values: HeapValues, heap: bigint, target: bigint): FoundOptions {
  for (let index = 0; index < moves.length && moves[index] <= heap; index++) {
    const lower = heap - BigInt(moves[index]);
    if (values.at(lower) === target) yield [lower];
    else if (BigInt(index) % TRIES_PER_YIELD === 0n) yield null;
  }
}

export const finiteSubtraction: ShapeKind<FiniteSubtractionShape> = {
  read: (given, _, heaps) => ({
    kind: "subtraction",
    moves: readSet(readOneHeapFields(given, heaps, "moves").moves, "shape.moves"),
  }),
  // A long interval lists its moves when they are first read, so each fact reads them only when it is asked.
  facts: (shape) => ({
    takes: () => shape.moves,
    identity: () => [shape.kind, shape.moves],
    theorem: (ofOutcomes) => repeatedState(shape.moves[shape.moves.length - 1], ofOutcomes),
    movesTo: (values, heap, target) => takesTo(shape.moves, values, heap, target),
  }),
};

export const infiniteSubtraction: ShapeKind<InfiniteSubtractionShape> = {
  read(given, name, heaps) {
    const kind = "infinite-subtraction";
    const movesUpTo = readCallback(readOneHeapFields(given, heaps, "movesUpTo"), "movesUpTo");
    if (!movesUpTo) throw badDefinition(`a shape of kind ${kind} needs movesUpTo(limit)`);
    return { kind, movesUpTo: reportingFailure(name, "movesUpTo", (limit: number) => membersUpTo(movesUpTo, limit)) };
  },
  facts: (shape) => ({
    identity: (isOwnGame) =>
      isOwnGame ? [shape.kind, Array.from(shape.movesUpTo(IDENTIFYING_MOVES_UP_TO))] : undefined,
    movesTo: (values, heap, target) => takesTo(shape.movesUpTo(Number(heap)), values, heap, target),
  }),
};
