// A record as a stream of any range. Heaps past its end are computed from there on, and are not saved.
import type { Stream, StreamRequest, Stretch, Values } from "../../engines/stream.js";
import { outcomesOf } from "../../theory/period/repeat-search.js";
import type { Run } from "../run.js";
import { type Counts, joinCounts, NO_COUNTS } from "./counts.js";
import { GrowingRecord } from "./growing.js";
import type { OpenedRecord } from "./opened.js";
import { RecordReader } from "./reader.js";
import { shardedStretches } from "./replay-task.js";
import { countRange, countStretches } from "./survey.js";

export class RecordStream implements Stream {
  private readonly record: RecordReader;
  private stretches: AsyncGenerator<Stretch, void> | undefined;

  constructor(
    run: Run,
    private readonly opened: OpenedRecord,
    private readonly request: StreamRequest,
    public position: number = 0,
  ) {
    this.record = new RecordReader({ ...run, job: request.job }, opened.index.segments, opened.readFile);
  }

  /** Within a segment, going on is no slower than starting again. */
  skipTo(row: number): void {
    if (row <= this.position) return;
    if (this.record.placeOf(row) > this.record.placeOf(this.position)) this.close();
    if (!this.stretches) this.position = row;
  }

  async next(): Promise<Values | undefined> {
    this.stretches ??= this.stretchesFrom(this.position);
    const { value: stretch } = await this.stretches.next();
    if (!stretch) return undefined;
    this.position += stretch.values.length;
    return this.request.outcomes ? outcomesOf(stretch.values) : stretch.values;
  }

  async count(): Promise<Counts> {
    const { record, position } = this;
    const { to } = this.request;
    const within = position <= record.end ? await countRange(record, position, Math.min(to, record.end)) : NO_COUNTS;
    if (to <= record.end) return within;
    const from = Math.max(position, record.end + 1);
    return joinCounts(record.run.game, within, await countStretches(record.run, from, this.pastEnd(from)));
  }

  close(): void {
    this.stretches?.return().catch(() => {});
    this.stretches = undefined;
  }

  private async *stretchesFrom(from: number): AsyncGenerator<Stretch, void> {
    const { record, opened } = this;
    const last = Math.min(this.request.to, record.end);
    if (from <= last) yield* shardedStretches(record, opened.address, from, last);
    if (Math.max(from, last + 1) <= this.request.to) yield* this.pastEnd(from);
  }

  private async *pastEnd(first: number): AsyncGenerator<Stretch, void> {
    const { to, job } = this.request;
    const { index, readFile } = this.opened;
    const growing = await GrowingRecord.from(this.record.run, index.interval, index.segments, readFile);
    try {
      for await (const { from, values } of growing.extend({ to, job })) {
        job.report(from + values.length, to + 1);
        const skipped = Math.max(0, first - from);
        if (skipped < values.length) yield { from: from + skipped, values: values.subarray(skipped) };
      }
    } finally {
      growing.close();
    }
  }
}
