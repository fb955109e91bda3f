// Where segments end, and which of them can do without their values. That depends on the game, its values and the interval
// alone, so that a record is the same for any threads, memory, machines and interruptions.
import { type RareHeap, restartOf, SPARSE_MARGIN, type SparseSpace } from "../../engines/restart.js";
import type { Game } from "../../games/game.js";
import { factsOf } from "../../games/shapes/kinds.js";
import { type SplittingShape, splitsOnlyInTwo } from "../../games/shapes/splitting.js";
import { SPARSE_VALUE_BOUND } from "../../generated/splitting.js";
import { LEAST_INTERVAL } from "../../io/record/format.js";
import { type RareValues, rareValues } from "../../theory/rare-values.js";
import { powerOfTwoFrom } from "../milestones.js";
import { type Counts, MOST_LISTED } from "./counts.js";

/** Officers then has a waypoint of 50 kB for each minute of one thread. */
export const DEFAULT_INTERVAL: number = 2 ** 27;
export const LEAST_HEAD: number = LEAST_INTERVAL / 4;

/** The usual head of a sliding table. A witness beyond it costs a replay. */
const USUAL_HEAD = 2 ** 20;
/** Each rare heap beyond the head slows the guess. */
const MOST_LATE_HEAPS = 32;
const STORED_LENGTH = { least: 2 ** 12, most: 2 ** 22 };
/** How many segments there are while the heaps double. A dense game's work is nearly all in its last doubling. */
const PER_DOUBLING = { stored: 32, waypoint: 8 };
/** A segment is at least this many times as long as its window. */
const LEAST_SAVING = 8;

/** How a game goes on from a waypoint. */
export interface Waypoint {
  /** How many values are stored. */
  readonly window: number;
  /** How many more a replay adds to those, to reach the segment's first heap. */
  readonly lead: number;
  readonly space?: SparseSpace;
}

/** The code of a game that can be sparse. */
export function octalCodeOf(game: Game): SplittingShape | undefined {
  const { code } = factsOf(game);
  return code && splitsOnlyInTwo(code) ? code : undefined;
}

export const sparseWaypoint = (space: SparseSpace): Waypoint => ({
  window: space.lastRare + SPARSE_MARGIN,
  lead: space.head + SPARSE_MARGIN,
  space,
});

/** For a game whose moves reach only so far. */
export function boundedWaypoint(game: Game): Waypoint | undefined {
  const reach = restartOf(game.shape)?.reach ?? Number.POSITIVE_INFINITY;
  return Number.isFinite(reach) ? { window: reach, lead: 0 } : undefined;
}

export const leastHead = (interval: number): number => Math.min(USUAL_HEAD, interval / 4);

/** The head, the window and the lead must not overlap, and storing the values costs no more until well past them. */
export const hasRoomFor = (length: number, position: number): boolean => 4 * length <= position;

/** The mask of these heaps, if it leaves few enough rare, and if the kernels can guess such values. */
export function rarityOf(code: SplittingShape, counts: Counts): RareValues | undefined {
  const rarity = counts.max < SPARSE_VALUE_BOUND ? rareValues(code, counts.counters) : undefined;
  return rarity && rarity.rareCount <= MOST_LISTED ? rarity : undefined;
}

/** `rare` has all the rare heaps. */
export function spaceOf(
  { mask, parity }: RareValues,
  rare: readonly RareHeap[],
  max: number,
  head: number,
): SparseSpace {
  const valueBits = Math.max(1, 32 - Math.clz32(max));
  return {
    mask,
    parity,
    valueBits,
    lastRare: rare.at(-1)?.[0] ?? 0,
    head,
    late: rare.filter(([heap]) => heap >= head),
  };
}

/** The kernels list rare heaps only while those are a small share of the table. */
export const headFor = (rare: readonly RareHeap[], interval: number): number =>
  powerOfTwoFrom(Math.max(leastHead(interval), 4 * rare.length, (rare.at(-1 - MOST_LATE_HEAPS)?.[0] ?? 0) + 1));

/** The last heap of a segment that starts at `from`, unless something ends it sooner. Each power of two is one. */
export function plannedEnd(from: number, interval: number, waypoint: Waypoint | undefined): number {
  const doubling = powerOfTwoFrom(from) / 2;
  const { least, most } = STORED_LENGTH;
  const length = waypoint
    ? Math.max(
        4 * (waypoint.space?.head ?? leastHead(interval)),
        powerOfTwoFrom(LEAST_SAVING * waypoint.window),
        Math.min(interval, doubling / PER_DOUBLING.waypoint),
      )
    : Math.max(least, Math.min(most, interval, doubling / PER_DOUBLING.stored));
  return Math.min(Math.max(1, Math.ceil(from / length)) * length, Math.max(least, 2 * doubling));
}
