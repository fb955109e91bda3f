// One-heap games straight from their definitions: the oracle for tests and the baseline for benchmarks.

import type { AllButShape } from "../games/shapes/all-but.js";
import {
  LEAVES_NOTHING,
  LEAVES_ONE,
  LEAVES_THREE,
  LEAVES_TWO,
  type SplittingShape,
} from "../games/shapes/splitting.js";
import type { SubtractionShape } from "../games/shapes/subtraction.js";

export type OneHeapShape = SubtractionShape | AllButShape | SplittingShape;

/** Fills values[from..to), given all the values before. Misere outcomes use it too: see `terminal`. */
export type Filler = (values: Uint32Array, from: number, to: number) => void;

/** seen[v] is heap + 1 when the heap has an option of value v, so it never needs clearing. */
function mex(seen: Uint32Array, stamp: number): number {
  let value = 0;
  while (seen[value] === stamp) value++;
  return value;
}

function subtractionFiller(moves: Uint32Array, terminal: number): Filler {
  const seen = new Uint32Array(moves.length + 2);
  return (values, from, to) => {
    for (let heap = from; heap < to; heap++) {
      let index = 0;
      for (; index < moves.length && moves[index] <= heap; index++) seen[values[heap - moves[index]]] = heap + 1;
      values[heap] = index === 0 ? terminal : mex(seen, heap + 1);
    }
  };
}

function markSplits(seen: Uint32Array, values: Uint32Array, shape: SplittingShape, heap: number): void {
  const stamp = heap + 1;
  for (let take = 0; take < shape.digits.length && take <= heap; take++) {
    const digit = shape.digits[take];
    const rest = heap - take;
    if (digit & LEAVES_NOTHING && rest === 0) seen[0] = stamp;
    if (digit & LEAVES_ONE && rest > 0) seen[values[rest]] = stamp;
    if (digit & LEAVES_TWO) {
      const largestPart = (shape.unequal ? rest - 1 : rest) >> 1;
      for (let a = 1; a <= largestPart; a++) seen[values[a] ^ values[rest - a]] = stamp;
    }
    if (digit & LEAVES_THREE) {
      for (let a = 1; 3 * a <= rest; a++) {
        for (let b = a; a + 2 * b <= rest; b++) seen[values[a] ^ values[b] ^ values[rest - a - b]] = stamp;
      }
    }
  }
}

function splittingFiller(shape: SplittingShape): Filler {
  // A power of two above every value, so that it is above every XOR of values too.
  let seen = new Uint32Array(2);
  let measured = 0;
  return (values, from, to) => {
    for (let heap = from; heap < to; heap++) {
      for (; measured < heap; measured++)
        while (values[measured] >= seen.length) seen = new Uint32Array(2 * seen.length);
      markSplits(seen, values, shape, heap);
      values[heap] = mex(seen, heap + 1);
    }
  };
}

/** A code with no digit above 3. Taking a whole heap leaves heap 0, whose value in misere play is not 0. */
function unsplitFiller({ digits }: SplittingShape, terminal: number): Filler {
  const seen = new Uint32Array(digits.length + 2);
  return (values, from, to) => {
    for (let heap = from; heap < to; heap++) {
      let canMove = false;
      for (let take = 1; take < digits.length && take <= heap; take++) {
        if (!(digits[take] & (take === heap ? LEAVES_NOTHING : LEAVES_ONE))) continue;
        seen[values[heap - take]] = heap + 1;
        canMove = true;
      }
      values[heap] = canMove ? mex(seen, heap + 1) : terminal;
    }
  };
}

function movesOf(shape: SubtractionShape | AllButShape, to: number): Uint32Array {
  switch (shape.kind) {
    case "subtraction":
      return Uint32Array.from(shape.moves);
    case "infinite-subtraction":
      return Uint32Array.from(shape.movesUpTo(to));
    case "all-but": {
      const excluded = new Set(shape.excluded);
      return Uint32Array.from({ length: to }, (_, index) => index + 1).filter((move) => !excluded.has(move));
    }
  }
}

/**
 * A filler for heaps up to `to`. In misere play a heap with no move has value 1, and the cold heaps are again those of
 * value 0; that holds only for games that never split a heap.
 */
export function oneHeapFiller(shape: OneHeapShape, to: number, misere: boolean = false): Filler {
  if (shape.kind !== "splitting") return subtractionFiller(movesOf(shape, to), misere ? 1 : 0);
  return misere ? unsplitFiller(shape, 1) : splittingFiller(shape);
}

export function oneHeapTable(shape: OneHeapShape, to: number, misere: boolean = false): Uint32Array {
  const values = new Uint32Array(to + 1);
  oneHeapFiller(shape, to, misere)(values, 0, to + 1);
  return values;
}
