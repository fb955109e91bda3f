// Cuts the segments of an audit into batches. A batch must load the earlier values and learn its hints, which can cost as
// much as several segments. So there are few, and they are sized for all lanes to end together.
import { restartOf } from "../../engines/restart.js";
import type { RecordIndex } from "../../io/record/format.js";
import type { RecordReader } from "./reader.js";
import type { Summary } from "./survey.js";

/** Longer batches would lose more with a worker that dies, and report progress less often. */
const LONGEST_BATCH_MS = 60_000;
/** The time of a short batch says little about a long one, so a batch has at most this many times its work. */
const MOST_GROWTH = 32;
/** With fewer rare heaps than this share, a heap's cost hardly grows with its size. */
const DENSE_SHARE = 1 / 256;

export interface Batch {
  /** The segments from `first` up to, and not with, `end`. */
  readonly first: number;
  readonly end: number;
  readonly work: number;
  readonly began: number;
}

export class Batches {
  /** The work up to a heap is taken to be that heap to this power. */
  private readonly power: number;
  private readonly underWay = new Set<Batch>();
  private next: number = 0;
  private workLeft: number;
  private mostWork: number;
  private workPerMs: number = 0;

  /** `places` are the segments to audit, ascending. */
  constructor(
    private readonly record: RecordReader,
    { summary }: RecordIndex,
    readonly places: readonly number[],
  ) {
    const restart = restartOf(record.run.game.shape);
    const { rareCount = Number.POSITIVE_INFINITY } = summary as Summary;
    this.power = restart?.reach === Number.POSITIVE_INFINITY && rareCount > DENSE_SHARE * record.end ? 2 : 1;
    this.workLeft = places.reduce((sum, place) => sum + this.workOf(place), 0);
    // A stream that can only start at heap 0 had better do so once.
    this.mostWork = restart ? 0 : Number.POSITIVE_INFINITY;
  }

  take(lanes: number): Batch | undefined {
    const { places } = this;
    if (this.next === places.length) return undefined;
    const began = performance.now();
    let unfinished = this.workLeft;
    for (const other of this.underWay) unfinished += Math.max(0, other.work - this.workPerMs * (began - other.began));
    const wanted = Number.isFinite(this.mostWork) ? Math.min(this.mostWork, unfinished / lanes) : this.mostWork;
    const first = places[this.next++];
    let [end, work] = [first + 1, this.workOf(first)];
    for (; places[this.next] === end && work + this.workOf(end) / 2 <= wanted; this.next++) work += this.workOf(end++);
    this.workLeft -= work;
    const batch = { first, end, work, began };
    this.underWay.add(batch);
    return batch;
  }

  finish(batch: Batch): void {
    this.underWay.delete(batch);
    this.workPerMs = batch.work / (performance.now() - batch.began);
    if (Number.isFinite(this.mostWork)) {
      this.mostWork = Math.min(Math.max(this.mostWork, MOST_GROWTH * batch.work), this.workPerMs * LONGEST_BATCH_MS);
    }
  }

  private workOf(place: number): number {
    const { from, to } = this.record.segments[place];
    return (to + 1) ** this.power - from ** this.power;
  }
}
