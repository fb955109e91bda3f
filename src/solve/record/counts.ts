// The statistics of a stretch of heaps, in a form in which those of neighbouring stretches can be joined.
import type { RareHeap } from "../../engines/restart.js";
import type { TableCounts, Values } from "../../engines/stream.js";
import type { Game } from "../../games/game.js";
import { factsOf } from "../../games/shapes/kinds.js";
import { COUNTERS_PER_PARITY, LAST_HEAP_COUNTER } from "../../generated/tally.js";
import type { WrittenCounts } from "../../io/record/format.js";
import { Tally } from "../../theory/tally.js";
import { type Milestone, MilestoneTally } from "../milestones.js";
import type { Run } from "../run.js";

/** Values that keep rising, as in Nim, would make a list of record values or a histogram as long as the table. */
export const MOST_LISTED: number = 2 ** 16;

export type Counts = TableCounts & {
  /** Each heap whose value is above all before it. Incomplete if `max` has reached MOST_LISTED. */
  readonly recordValues: readonly RareHeap[];
  readonly milestones: readonly Milestone[];
};

export const NO_COUNTS: Counts = {
  position: 0,
  max: -1,
  maxRow: 0,
  checksum: 0n,
  counters: new Float64Array(),
  recordValues: [],
  milestones: [],
};

const countsByParity = (game: Game): boolean => factsOf(game).code !== undefined;

/** `second` starts where `first` ends. */
export function joinCounts(game: Game, first: Counts, second: Counts): Counts {
  const counters = new Float64Array(Math.max(first.counters.length, second.counters.length));
  counters.set(first.counters);
  const byParity = countsByParity(game);
  for (let at = 0; at < second.counters.length; at++) {
    const isLastHeap = byParity && at % COUNTERS_PER_PARITY === LAST_HEAP_COUNTER;
    counters[at] = isLastHeap ? Math.max(counters[at], second.counters[at]) : counters[at] + second.counters[at];
  }
  const after = (max: number, maxAt: number, checksum: bigint): Omit<Milestone, "to"> => ({
    max: Math.max(first.max, max),
    maxAt: max > first.max ? maxAt : first.maxRow,
    checksum: BigInt.asUintN(64, first.checksum + checksum),
  });
  const { max, maxAt, checksum } = after(second.max, second.maxRow, second.checksum);
  return {
    position: second.position,
    max,
    maxRow: maxAt,
    checksum,
    counters,
    recordValues: first.recordValues.concat(second.recordValues.filter(([, value]) => value > first.max)),
    milestones: first.milestones.concat(
      second.milestones.map((at) => ({ to: at.to, ...after(at.max, at.maxAt, at.checksum) })),
    ),
  };
}

export const writtenCounts = ({
  max,
  maxRow,
  checksum,
  counters,
  recordValues,
  milestones,
}: Counts): WrittenCounts => ({
  max,
  maxAt: maxRow,
  checksum: String(checksum),
  counters: Array.from(counters),
  recordValues,
  milestones: milestones.map((at) => [at.to, at.max, at.maxAt, String(at.checksum)]),
});

/** For the heaps up to `to`. */
export const readCounts = (written: WrittenCounts, to: number): Counts => ({
  position: to + 1,
  max: written.max,
  maxRow: written.maxAt,
  checksum: BigInt(written.checksum),
  counters: Float64Array.from(written.counters),
  recordValues: written.recordValues,
  milestones: written.milestones.map(([at, max, maxAt, checksum]) => ({
    to: at,
    max,
    maxAt,
    checksum: BigInt(checksum),
  })),
});

/** Gathers the Counts of the values that it is given. */
export class Counter {
  private readonly recordValues: RareHeap[] = [];

  private constructor(private readonly counter: MilestoneTally) {}

  static async open({ game, job }: Run, from: number): Promise<Counter> {
    return new Counter(new MilestoneTally(await Tally.open(job, from, countsByParity(game)), []));
  }

  add(values: Values): void {
    const { tally } = this.counter;
    let { max, position } = tally;
    this.counter.add(values);
    for (let at = 0; max < Math.min(tally.max, MOST_LISTED); at++) {
      if (values[at] <= max) continue;
      max = values[at];
      this.recordValues.push([position + at, max]);
    }
  }

  get counts(): Counts {
    const { tally, milestones } = this.counter;
    return { ...tally.save(), recordValues: [...this.recordValues], milestones: [...milestones] };
  }

  close(): void {
    this.counter.tally.close();
  }
}
