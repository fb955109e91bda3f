import type { Game } from "../../games/game.js";
import { LEAVES_THREE, type SplittingShape, splitsHeaps } from "../../games/shapes/one-heap.js";

/** What is compared between a heap and the one a period later. */
export type Likeness = "value" | "outcome" | "value-and-saltus";

/**
 * If every heap from n0 >= leastStart on is like the one p later, as far as the table goes, and the table goes to
 * starts * n0 + periods * p + extra, then so is every heap from n0 on.
 */
export interface Theorem {
  readonly name: "repeated state" | "Guy-Smith" | "all-but";
  readonly leastStart: number;
  readonly starts: number;
  readonly periods: number;
  readonly extra: number;
  readonly likeness: "value" | "value-and-saltus";
  /** It speaks of a stream of outcomes. Otherwise outcomes have a period only because the values have one. */
  readonly readsOutcomes: boolean;
}

/** For a sequence in which, from `leastStart` on, any `window` terms in a row decide all later ones. */
export function repeatedState(window: number, readsOutcomes: boolean, leastStart: number = 0): Theorem {
  const extra = window - 1;
  return { name: "repeated state", leastStart, starts: 1, periods: 1, extra, likeness: "value", readsOutcomes };
}

/** A split of a heap past the bound has a part that can lose a period and keep its value. */
function guySmith({ digits, unequal }: SplittingShape): Theorem {
  const parts = digits.some((digit) => digit & LEAVES_THREE) ? 3 : 2;
  // Where the parts must differ, the smaller part has to be able to lose the period too.
  const bound = { leastStart: 1, starts: parts, periods: unequal ? 3 : parts, extra: digits.length - 2 };
  return { name: "Guy-Smith", ...bound, likeness: "value", readsOutcomes: false };
}

/**
 * With a the largest excluded amount, G(n) is the least value from G(n-a) up that no option among the last 2a heaps
 * has, so those heaps decide the rest up to a constant. No heap past 2a+1 is cold, in normal or misere play.
 */
function allBut(largest: number, ofOutcomes: boolean): Theorem {
  const state = repeatedState(ofOutcomes ? 2 * largest + 2 : 2 * largest + 1, ofOutcomes);
  return { ...state, name: "all-but", likeness: ofOutcomes ? "value" : "value-and-saltus" };
}

export function theoremFor({ shape }: Game, ofOutcomes: boolean): Theorem | undefined {
  switch (shape?.kind) {
    case "subtraction":
      return repeatedState(shape.moves[shape.moves.length - 1], ofOutcomes);
    case "all-but":
      return allBut(shape.excluded[shape.excluded.length - 1], ofOutcomes);
    case "splitting":
      // Taking a whole heap has its own rule, so heap 0 is no part of a state.
      if (ofOutcomes && !splitsHeaps(shape)) return repeatedState(Math.max(1, shape.digits.length - 1), true, 1);
      return guySmith(shape);
    default:
      return undefined;
  }
}

/** The last heap that a proof needs. */
export function neededHeap(theorem: Theorem, preperiod: number, period: number): number {
  return theorem.starts * Math.max(preperiod, theorem.leastStart) + theorem.periods * period + theorem.extra;
}
