// What follows from many segments together: statistics, rare heaps, and how the game goes on after them.
import { type RareHeap, restartOf, SPARSE_MARGIN, type SparseSpace, type Start } from "../../engines/restart.js";
import { expectedBytes } from "../../engines/splitting/octal.js";
import type { Recall, Stretch } from "../../engines/stream.js";
import { factsOf } from "../../games/shapes/kinds.js";
import type { SplittingShape } from "../../games/shapes/splitting.js";
import { COUNTERS_PER_PARITY } from "../../generated/tally.js";
import { type RareValues, rareTest, rareValues } from "../../theory/rare-values.js";
import { powerOfTwoFrom } from "../milestones.js";
import type { Run } from "../run.js";
import { histogramOf } from "../stats.js";
import { Counter, type Counts, joinCounts, MOST_LISTED, NO_COUNTS, readCounts } from "./counts.js";
import { hasRoomFor, headFor, LEAST_HEAD, octalCodeOf, rarityOf, spaceOf } from "./layout.js";
import { type RecordReader, recallingFirst } from "./reader.js";

/** Below this, starting again costs nothing, and some engines cannot resume. */
const LEAST_RESTART = 512;

export async function countStretches(run: Run, from: number, stretches: AsyncIterable<Stretch>): Promise<Counts> {
  const counter = await Counter.open(run, from);
  try {
    for await (const { values } of stretches) counter.add(values);
    return counter.counts;
  } finally {
    counter.close();
  }
}

/** The statistics of heaps `from` to `to`, which the record has. Only a part of a waypoint's segment is replayed. */
export async function countRange(record: RecordReader, from: number, to: number): Promise<Counts> {
  const { run, segments } = record;
  let counts = NO_COUNTS;
  for (let heap = from, place = record.placeOf(from); heap <= to; heap = segments[place++].to + 1) {
    const segment = segments[place];
    let next: Counts;
    if (segment.values === undefined && segment.from === heap && segment.to <= to) {
      next = readCounts((await record.factsOf(segment)).counts, segment.to);
    } else {
      const isStored = (at: number): boolean => segments[at].values !== undefined;
      while (isStored(place) && segments[place].to < to && isStored(place + 1)) place++;
      next = await countStretches(run, heap, record.stretches(heap, Math.min(to, segments[place].to)));
    }
    counts = joinCounts(run.game, counts, next);
    if (run.job.shouldYield) await run.job.yield();
  }
  return counts;
}

export async function rareHeapsOf(record: RecordReader, code: SplittingShape, rarity: RareValues): Promise<RareHeap[]> {
  const test = rareTest(code, rarity);
  const last = rarity.lastRare ?? -1;
  const rare: RareHeap[] = [];
  for (const segment of record.segments.filter(({ from }) => from <= last)) {
    if (segment.values === undefined) {
      const { counters } = (await record.factsOf(segment)).counts;
      const key = (at: number): number => at / COUNTERS_PER_PARITY;
      const isRareCount = (count: number, at: number): boolean =>
        count > 0 && Number.isInteger(key(at)) && test(key(at) >> 1, key(at) % 2);
      if (!counters.some(isRareCount)) continue;
    }
    for await (const { from, values } of record.stretches(segment.from, Math.min(last, segment.to))) {
      for (let at = 0; at < values.length; at++)
        if (test(values[at], (from + at) % 2)) rare.push([from + at, values[at]]);
    }
  }
  return rare;
}

/** The sparse space of the heaps that `counts` covers, if there is room for its head before the next. */
export async function spaceAfter(
  record: RecordReader,
  counts: Counts,
  headOf: (rare: readonly RareHeap[]) => number,
): Promise<SparseSpace | undefined> {
  const code = octalCodeOf(record.run.game);
  const rarity = code && rarityOf(code, counts);
  if (!code || !rarity?.mask) return undefined;
  const rare = await rareHeapsOf(record, code, rarity);
  const head = headOf(rare);
  return hasRoomFor(head, counts.position) ? spaceOf(rarity, rare, counts.max, head) : undefined;
}

/**
 * How a stream starts at this heap, or if it cannot, at heap 0. All earlier heaps are in the record; `recall` also knows
 * those that the stream will give.
 */
export async function startAt(record: RecordReader, heap: number, interval: number, recall: Recall): Promise<Start> {
  const { game, engine, job } = record.run;
  const restart = restartOf(game.shape);
  if (!restart || heap < LEAST_RESTART) return { position: 0, recent: new Uint8Array(), recall };
  const place = record.placeOf(heap);
  const segment = record.segments[place];
  const isWaypoint = segment.values === undefined && segment.from === heap;
  let space = segment.values === undefined ? (await record.factsOf(segment)).space : undefined;
  const code = octalCodeOf(game);
  const hasGaps = record.segments.slice(0, place).some(({ values }) => values === undefined);
  const cannotBeWhole = hasGaps || expectedBytes(heap, false, job.memory) > job.memory;
  const counts = code && !space && (cannotBeWhole || engine === "reference") && (await countRange(record, 0, heap - 1));
  if (counts && cannotBeWhole && hasRoomFor(LEAST_HEAD, heap)) {
    space = await spaceAfter(record, counts, (rare) => Math.min(headFor(rare, interval), powerOfTwoFrom(heap + 1) / 8));
  }

  const length = Math.min(heap, space ? space.head + SPARSE_MARGIN : restart.reach);
  const recent = isWaypoint ? await record.recentBefore(segment) : await record.read(heap - length, heap);
  return {
    position: heap,
    recent,
    sparse: space && { space, head: await record.headOf(space), isReplay: false },
    rarity: counts ? rareValues(code, counts.counters) : undefined,
    recall: recallingFirst({ from: heap - recent.length, values: recent }, recall),
  };
}

/** What the index says of all its heaps. A list that would pass MOST_LISTED is left out. */
export interface Summary extends Partial<RareValues> {
  readonly max: number;
  readonly maxAt: number;
  readonly checksum: string;
  readonly milestones: readonly { to: number; max: number; maxAt: number; checksum: string }[];
  readonly histogram?: readonly number[];
  readonly recordValues?: readonly RareHeap[];
  readonly rareHeaps?: readonly RareHeap[];
}

export async function summaryOf(record: RecordReader, counts: Counts): Promise<Summary> {
  const { game, job } = record.run;
  const { max, maxRow, checksum, counters, milestones, recordValues } = counts;
  const { code } = factsOf(game);
  const rarity = code && rareValues(code, counters);
  const listsRare = code && rarity && rarity.rareCount <= MOST_LISTED;
  return {
    max,
    maxAt: maxRow,
    checksum: String(checksum),
    ...rarity,
    milestones: milestones.map((at) => ({ ...at, checksum: String(at.checksum) })),
    ...(max < MOST_LISTED && { histogram: await histogramOf(counters, code !== undefined, job), recordValues }),
    ...(listsRare && { rareHeaps: await rareHeapsOf(record, code, rarity) }),
  };
}
