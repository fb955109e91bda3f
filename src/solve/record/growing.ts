// A record that is being extended. It computes the next heaps, and sorts them into segments; their files stay in memory
// until the caller has saved them.
import type { StreamRequest, Stretch, Values } from "../../engines/stream.js";
import type { FileName, Segment } from "../../io/record/format.js";
import type { Run } from "../run.js";
import { type Counts, joinCounts, NO_COUNTS, readCounts } from "./counts.js";
import {
  boundedWaypoint,
  hasRoomFor,
  headFor,
  leastHead,
  octalCodeOf,
  plannedEnd,
  rarityOf,
  sparseWaypoint,
  type Waypoint,
} from "./layout.js";
import { openAt, type ReadFile, RecordReader, stretchesOf } from "./reader.js";
import { type OpenSegment, OpenStoredSegment, OpenWaypointSegment } from "./segments.js";
import { countRange, spaceAfter, startAt } from "./survey.js";

export interface Snapshot {
  readonly record: RecordReader;
  readonly counts: Counts;
  /** The files that it names and that are not yet saved. */
  readonly unsaved: ReadonlyMap<FileName, Uint8Array>;
}

export class GrowingRecord {
  private readonly closed: Segment[];
  private closedCounts: Counts = NO_COUNTS;
  private open: OpenSegment | undefined;
  /** Of closed segments. */
  private unsaved = new Map<FileName, Uint8Array>();
  unsavedBytes: number = 0;

  private constructor(
    private readonly run: Run,
    private readonly interval: number,
    segments: readonly Segment[],
    private readonly readFile: ReadFile,
  ) {
    this.closed = [...segments];
  }

  /** The last segment is opened again, since it may be short. */
  static async from(
    run: Run,
    interval: number,
    segments: readonly Segment[],
    readFile: ReadFile,
  ): Promise<GrowingRecord> {
    const growing = new GrowingRecord(run, interval, segments.slice(0, -1), readFile);
    const last = segments.at(-1);
    if (!last) return growing;
    const record = new RecordReader(run, segments, readFile);
    growing.closedCounts = await countRange(record, 0, last.from - 1);
    const { from, to } = last;
    const endFor = (waypoint?: Waypoint): number => Math.max(to, plannedEnd(from, interval, waypoint));
    if (last.values === undefined) {
      const { waypoint, recent, counts } = await record.factsOf(last);
      const begun = { files: { window: await record.file(last.window), recent }, counts: readCounts(counts, to) };
      const values = await record.read(to + 1 - waypoint.window - waypoint.lead, to + 1);
      growing.open = await OpenWaypointSegment.open(run, [from, endFor(waypoint)], waypoint, values, begun);
    } else {
      const values = await record.read(from, to + 1);
      growing.open = await OpenStoredSegment.open(run, from, endFor());
      growing.open.add(values);
    }
    return growing;
  }

  /** The next heap. */
  get position(): number {
    return this.open?.position ?? this.closedCounts.position;
  }

  /** The record as it stands. `run` does its replays. */
  snapshot(run: Run = this.run): Snapshot {
    const { open } = this;
    const written = open && open.position > open.from ? open.write() : undefined;
    const unsaved = new Map(this.unsaved);
    for (const { name, bytes } of written?.files ?? []) unsaved.set(name, bytes);
    const segments = written ? [...this.closed, written.segment] : [...this.closed];
    return {
      record: new RecordReader(run, segments, async (name) => unsaved.get(name) ?? this.readFile(name)),
      counts: open && written ? joinCounts(run.game, this.closedCounts, open.counts) : this.closedCounts,
      unsaved,
    };
  }

  /** Call it when all that the latest snapshot lacked can be read through `readFile`. */
  markSaved(): void {
    this.unsaved = new Map();
    this.unsavedBytes = 0;
  }

  /**
   * Computes the heaps up to `to`, and gives each stretch once it is a part of the record. None passes the heap that
   * `stopAt` gives at that time.
   */
  async *extend(request: StreamRequest, stopAt: () => number = () => request.to): AsyncGenerator<Stretch, void> {
    const first = this.position;
    if (first > request.to) return;
    const recall = (heap: number): AsyncIterable<Stretch> => this.snapshot().record.recall(heap);
    const start = await startAt(this.snapshot().record, first, this.interval, recall);
    for await (const { values } of stretchesOf(await openAt(this.run, start, request), first)) {
      for (let rest = values; rest.length > 0; ) {
        const from = this.position;
        const open = this.open && !this.open.isOver ? this.open : await this.openNext();
        const taken = open.add(rest.subarray(0, stopAt() + 1 - from));
        if (taken > 0) yield { from, values: rest.subarray(0, taken) };
        rest = rest.subarray(taken);
      }
    }
  }

  close(): void {
    this.open?.close();
    this.open = undefined;
  }

  private async openNext(): Promise<OpenSegment> {
    const { run, interval, open: ended } = this;
    if (ended && ended.position > ended.from) {
      const { segment, files } = ended.write();
      this.closed.push(segment);
      this.closedCounts = joinCounts(run.game, this.closedCounts, ended.counts);
      for (const { name, bytes } of files) this.unsaved.set(name, bytes);
      this.unsavedBytes += files.reduce((sum, { bytes }) => sum + bytes.length, 0);
    }
    this.close();
    const from = this.position;
    // A segment that a rare value has cut short is followed by a stored one, which holds that value.
    const { waypoint, recent } =
      ended instanceof OpenWaypointSegment
        ? ended
        : ((await this.firstWaypoint()) ?? { waypoint: undefined, recent: undefined });
    this.open =
      waypoint && recent
        ? await OpenWaypointSegment.open(run, [from, plannedEnd(from, interval, waypoint)], waypoint, recent)
        : await OpenStoredSegment.open(run, from, plannedEnd(from, interval, undefined));
    return this.open;
  }

  /** After a stored segment: the waypoint of the next, if that can do without its values. */
  private async firstWaypoint(): Promise<{ waypoint: Waypoint; recent: Values } | undefined> {
    const { interval, position, closedCounts, run } = this;
    if (!hasRoomFor(leastHead(interval), position)) return undefined;
    const code = octalCodeOf(run.game);
    if (code && !hasRoomFor(rarityOf(code, closedCounts)?.lastRare ?? position, position)) return undefined;
    const { record } = this.snapshot();
    const space = await spaceAfter(record, closedCounts, (rare) => headFor(rare, interval));
    const waypoint = space ? sparseWaypoint(space) : boundedWaypoint(run.game);
    if (!waypoint || (!space && !hasRoomFor(waypoint.window, position))) return undefined;
    return { waypoint, recent: await record.read(position - waypoint.window - waypoint.lead, position) };
  }
}
