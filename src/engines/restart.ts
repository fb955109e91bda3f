// Starts a one-heap stream in the middle, from earlier values alone and with no state that an engine has saved.
import type { Shape } from "../games/game.js";
import type { ShapeOfKind } from "../games/shapes/kinds.js";
import { MAX_CODE_DIGITS, type SplittingShape, splitsHeaps } from "../games/shapes/splitting.js";
import type { Recall, State, Values } from "./stream.js";

export type RareHeap = readonly [heap: number, value: number];

/** What lets an octal game do without most of its earlier values: see docs/kernels/splitting.md. */
export interface SparseSpace {
  /** As in `stats`. */
  readonly mask: number;
  readonly parity: boolean;
  /** Every value so far is below 2 to this power. */
  readonly valueBits: number;
  readonly lastRare: number;
  /** How many of the first values, and of the latest, are kept at hand for witnesses. A power of two. */
  readonly head: number;
  /** The rare heaps from `head` on, ascending. */
  readonly late: readonly RareHeap[];
}

/** A sparse start has this many recent values more than its head, or than its last rare heap. It covers any take. */
export const SPARSE_MARGIN: number = 1024;

export interface Start {
  readonly position: number;
  /** The values just before `position`: as many as the shape's `reach`, or with `sparse` as SPARSE_MARGIN says. */
  readonly recent: Values;
  readonly sparse?: {
    readonly space: SparseSpace;
    readonly head: Values;
    /** No heap to come is rare, so `recent` need only pass the last rare heap, and nothing is proved. */
    readonly isReplay: boolean;
  };
  /** Without `sparse`: a mask that makes few heaps rare. Any gives right values, and the kernels find their own. */
  readonly rarity?: Pick<SparseSpace, "mask" | "parity">;
  /** Any other value that a sparse game turns out to need. */
  readonly recall: Recall;
}

export interface Restart {
  /** How many of the latest values it needs: no move reaches further, or takes a whole heap so large. Infinity
   * where every earlier value counts. */
  readonly reach: number;
  /** The engine's `resume`. */
  stateAt(start: Start): State;
}

/** A replay reads no further back than the last rare heap, so the rest of its window may be any common values. */
function padded(recent: Values, length: number): Values {
  if (recent.length >= length) return recent;
  // An even cycle keeps each value on heaps of its parity.
  const cycle = recent.subarray(recent.length % 2);
  const window = new Uint16Array(Math.ceil(length / cycle.length) * cycle.length);
  for (let at = 0; at < window.length; at += cycle.length) window.set(cycle, at);
  return window;
}

function splittingState({ position, recent, sparse }: Start): State {
  if (!sparse) return { position, head: recent };
  const { mask, parity, valueBits, late } = sparse.space;
  return {
    position,
    head: sparse.head,
    window: padded(recent, sparse.head.length + SPARSE_MARGIN),
    valueBits,
    mask,
    parity,
    rareHeaps: Float64Array.from(late, ([heap]) => heap),
    rareValues: Uint16Array.from(late, ([, value]) => value),
  };
}

const ofCode = (shape: SplittingShape): Restart =>
  splitsHeaps(shape)
    ? { reach: Number.POSITIVE_INFINITY, stateAt: splittingState }
    : { reach: MAX_CODE_DIGITS + 1, stateAt: ({ position, recent }) => ({ position, window: recent.subarray(1) }) };

const ofSet = (reach: number): Restart => ({ reach, stateAt: ({ position, recent }) => ({ position, recent }) });

const RESTARTS: { readonly [Kind in Shape["kind"]]: ((shape: ShapeOfKind<Kind>) => Restart) | undefined } = {
  subtraction: ({ moves }) => ofSet(moves[moves.length - 1]),
  "infinite-subtraction": () => ofSet(Number.POSITIVE_INFINITY),
  splitting: ofCode,
  "all-but": undefined,
  lattice: undefined,
  sieve: undefined,
  rule: undefined,
};

/** Undefined for a game whose stream can only start at heap 0. */
export const restartOf = (shape: Shape | undefined): Restart | undefined =>
  shape && (RESTARTS[shape.kind] as ((shape: Shape) => Restart) | undefined)?.(shape);
