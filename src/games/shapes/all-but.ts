// All-but subtraction games, whose values repeat with a saltus: each period adds a constant.
import { min } from "../../numbers/integers.js";
import { type FoundOptions, type HeapValues, readOneHeapFields, type ShapeKind, TRIES_PER_YIELD } from "./kind.js";
import { repeatedState, type Theorem } from "./periodicity.js";
import { readSet } from "./subtraction.js";

/** Take any positive amount outside a finite set, which is ascending and has no repeats. For Nim it is empty. */
export interface AllButShape {
  readonly kind: "all-but";
  readonly excluded: readonly number[];
}

/**
 * With a the largest excluded amount, G(n) is the least value from G(n-a) up that no option among the last 2a heaps
 * has, so those heaps decide the rest up to a constant. No heap past 2a+1 is cold, in normal or misere play.
 */
function allButTheorem(largest: number, ofOutcomes: boolean): Theorem {
  const state = repeatedState(ofOutcomes ? 2 * largest + 2 : 2 * largest + 1, ofOutcomes);
  return { ...state, name: "all-but", likeness: ofOutcomes ? "value" : "value-and-saltus" };
}

/** Every heap below `heap` with the target value. With a saltus, each phase of the period takes a value once. */
function* lowerHeapsOfValue(values: HeapValues, heap: bigint, target: bigint): Generator<bigint | null> {
  const { periodic } = values;
  const rising = periodic?.saltus ? periodic : undefined;
  const end = rising ? min(heap, BigInt(rising.preperiod + rising.period)) : heap;
  for (let lower = 0n; lower < end; lower++) {
    if (lower % TRIES_PER_YIELD === 0n) yield null;
    const shortfall = target - values.at(lower);
    if (shortfall === 0n) yield lower;
    else if (rising && lower >= rising.preperiod && shortfall > 0n && shortfall % BigInt(rising.saltus) === 0n) {
      const later = lower + (shortfall / BigInt(rising.saltus)) * BigInt(rising.period);
      if (later < heap && later >= end) yield later;
    }
  }
}

export const allBut: ShapeKind<AllButShape> = {
  read: (given, _, heaps) => ({
    kind: "all-but",
    excluded: readSet(readOneHeapFields(given, heaps, "excluded").excluded, "shape.excluded"),
  }),
  facts: ({ kind, excluded }) => ({
    identity: () => [kind, excluded],
    theorem: (ofOutcomes) => allButTheorem(excluded.at(-1) ?? 0, ofOutcomes),
    *movesTo(values, heap, target): FoundOptions {
      const barred = new Set(excluded.map(BigInt));
      for (const lower of lowerHeapsOfValue(values, heap, target)) {
        if (lower === null) yield null;
        else if (!barred.has(heap - lower)) yield [lower];
      }
    },
  }),
};
