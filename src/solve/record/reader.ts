// Reads a record's values: from their file, or by a replay from the segment's waypoint.
import { restartOf, type Start } from "../../engines/restart.js";
import {
  largestOf,
  type Recall,
  type Stream,
  type StreamRequest,
  type Stretch,
  type Values,
  valuesTypeFor,
} from "../../engines/stream.js";
import { NimberError } from "../../errors.js";
import { SPARSE_VALUE_BOUND } from "../../generated/splitting.js";
import {
  type Facts,
  type FileName,
  parseFacts,
  parseValues,
  RecordFault,
  type RecordFile,
  type Segment,
  sha256,
  valuesFile,
  type WaypointSegment,
} from "../../io/record/format.js";
import { firstWhere } from "../../numbers/search.js";
import type { OneHeapShape } from "../../reference/one-heap.js";
import type { Run } from "../run.js";
import { openTable } from "../strategies/engine-rows.js";
import { boundedWaypoint, hasRoomFor, LEAST_HEAD, octalCodeOf, sparseWaypoint, type Waypoint } from "./layout.js";
import { commonRun } from "./segments.js";

/** Undefined if the file is missing. */
export type ReadFile = (name: FileName) => Promise<Uint8Array | undefined>;

/** Values that are at hand are given this many at a time, so that progress and cancellation have their turn. */
export const BLOCK: number = 2 ** 16;

/** A head, a lead and a stored segment have a size that the record has fixed, and are read whatever the memory limit. */
const UNCOUNTED_VALUES = 2 ** 22;

/** The stream of a run's engine from this start. */
export async function openAt(run: Run, start: Start, request: StreamRequest): Promise<Stream> {
  const { shape } = run.game;
  const restart = restartOf(shape);
  if (restart && run.engine === "reference") {
    const { restartReference } = await import("../../reference/restarted.js");
    return restartReference(shape as OneHeapShape, restart.reach, start, request);
  }
  const resume = start.position > 0 ? restart?.stateAt(start) : undefined;
  return openTable(run, { ...request, resume, recall: start.recall, isReplay: start.sparse?.isReplay });
}

/** A stream's blocks from heap `from` on. It is closed at the end. */
export async function* stretchesOf(stream: Stream, from: number): AsyncGenerator<Stretch, void> {
  try {
    for (let block = await stream.next(); block; block = await stream.next()) {
      const values = block.subarray(Math.max(0, from - (stream.position - block.length)));
      if (values.length > 0) yield { from: stream.position - values.length, values };
    }
  } finally {
    stream.close();
  }
}

/** The other way round, for stretches that begin at heap `from`. */
export function streamOf(stretches: AsyncGenerator<Stretch, void>, from: number): Stream {
  let position = from;
  return {
    get position() {
      return position;
    },
    async next() {
      const values = (await stretches.next()).value?.values;
      position += values?.length ?? 0;
      return values;
    },
    close: () => void stretches.return().catch(() => {}),
  };
}

/** `recall`, but without its work for the values that are at hand. */
export const recallingFirst = (known: Stretch, recall: Recall): Recall =>
  async function* (heap) {
    yield* known.from <= heap && heap < known.from + known.values.length ? [known] : recall(heap);
  };

export class RecordReader {
  /** The last heap of the last segment. */
  readonly end: number;

  constructor(
    /** Its game is the record's, and its engine does the replays. */
    readonly run: Run,
    readonly segments: readonly Segment[],
    private readonly readFile: ReadFile,
  ) {
    this.end = segments.at(-1)?.to ?? -1;
  }

  with(run: Run): RecordReader {
    return new RecordReader(run, this.segments, this.readFile);
  }

  /** The place in `segments` of the one that holds this heap. */
  placeOf(heap: number): number {
    const { segments } = this;
    // The last is left out of the search, so that it is the answer for any later heap too.
    return Number(firstWhere(0n, BigInt(segments.length - 2), (place) => segments[Number(place)].to >= heap));
  }

  async file(name: FileName): Promise<RecordFile> {
    const bytes = await this.readFile(name);
    if (!bytes) throw new RecordFault(`${name} is missing`);
    if (!name.startsWith(sha256(bytes))) throw new RecordFault(`${name} does not match its hash`);
    return { name, bytes };
  }

  /** Only a waypoint that the kernels can safely be given. */
  async factsOf({ from, facts: name }: WaypointSegment): Promise<Facts & { readonly waypoint: Waypoint }> {
    const facts = parseFacts(await this.file(name));
    const { space } = facts;
    const { game } = this.run;
    const waypoint = space ? octalCodeOf(game) && sparseWaypoint(space) : boundedWaypoint(game);
    const bound = 2 ** (space?.valueBits ?? 0);
    const isSound = space
      ? space.head >= LEAST_HEAD &&
        hasRoomFor(Math.max(space.head, space.lastRare), from) &&
        bound <= SPARSE_VALUE_BOUND &&
        space.mask > 0 &&
        space.mask < bound &&
        space.late.every(([heap, value]) => space.head <= heap && heap <= space.lastRare && value < bound)
      : waypoint && hasRoomFor(Math.max(LEAST_HEAD, waypoint.window), from);
    if (!waypoint || !isSound) throw new RecordFault(`the waypoint at heap ${from} does not fit the game`);
    return { ...facts, waypoint };
  }

  /** Lent values of heaps `from` to `to`, which the record has. */
  async *stretches(from: number, to: number): AsyncGenerator<Stretch, void> {
    const { segments, run } = this;
    for (let heap = from, place = this.placeOf(from); heap <= to; heap = segments[place++].to + 1) {
      const segment = segments[place];
      if (segment.values === undefined) {
        // Waypoints in a row have the same rare heaps, so one replay serves them all.
        while (segments[place].to < to && segments[place + 1].values === undefined) place++;
        yield* this.replay(segment, heap, Math.min(to, segments[place].to));
        continue;
      }
      const values = parseValues(await this.file(segment.values), segment.to + 1 - segment.from);
      for (const end = Math.min(to, segment.to) + 1; heap < end; heap += BLOCK) {
        if (run.job.shouldYield) await run.job.yield();
        yield { from: heap, values: values.subarray(heap - segment.from, Math.min(end, heap + BLOCK) - segment.from) };
      }
    }
  }

  /** The values of heaps [from, end), which the record has. */
  async read(from: number, end: number): Promise<Values> {
    if (end - from > UNCOUNTED_VALUES)
      this.run.job.requireRoom("this many of the record's values", end - from, (count) => count);
    let all: Values = new Uint8Array(end - from);
    for await (const { from: heap, values } of this.stretches(from, end - 1)) {
      if (values.BYTES_PER_ELEMENT > all.BYTES_PER_ELEMENT)
        all = new (valuesTypeFor(256 ** values.BYTES_PER_ELEMENT - 1))(all);
      all.set(values, heap - from);
    }
    return all;
  }

  /** The whole segment of a heap, since a replay passes through its start anyway. */
  readonly recall: Recall = (heap) => {
    const { from, to } = this.segments[this.placeOf(heap)];
    return this.stretches(from, to);
  };

  /** The window and the lead of a segment's waypoint. */
  async recentBefore(segment: WaypointSegment): Promise<Values> {
    const { window, lead } = (await this.factsOf(segment)).waypoint;
    const recent = new Uint32Array(window + lead);
    const first = segment.from - recent.length;
    for await (const { from, values } of this.replay(segment, first, segment.from - 1))
      recent.set(values, from - first);
    return recent;
  }

  /** The head of a sparse space, which must not have values that the kernels leave no room for. */
  async headOf({ head, valueBits }: NonNullable<Waypoint["space"]>): Promise<Values> {
    const values = await this.read(0, head);
    if (largestOf(values) >= 2 ** valueBits) throw new RecordFault("a waypoint leaves no room for the first values");
    return values;
  }

  /** From any heap of the waypoint's window on. Nothing of the segment is given before the lead has matched its hash. */
  private async *replay(segment: WaypointSegment, from: number, to: number): AsyncGenerator<Stretch, void> {
    const { run } = this;
    const { waypoint, recent: expected } = await this.factsOf(segment);
    const { space, lead } = waypoint;
    const fault = new RecordFault(`the waypoint at heap ${segment.from} does not lead to the values that it names`);
    const position = segment.from - lead;
    const window = {
      from: position - waypoint.window,
      values: parseValues(await this.file(segment.window), waypoint.window),
    };
    if (commonRun(run.game, waypoint)(window.values, window.from) < waypoint.window) throw fault;

    const sparse = space && { space, head: await this.headOf(space), isReplay: true };
    const start = { position, recent: window.values, sparse, recall: recallingFirst(window, this.recall) };
    const recent = new Uint32Array(waypoint.window + lead);
    recent.set(window.values);
    let isChecked = false;
    const check = (): Stretch[] => {
      isChecked = true;
      if (valuesFile(recent).name !== expected) throw fault;
      return from < segment.from ? [{ from, values: recent.subarray(from - window.from) }] : [];
    };
    if (lead === 0) yield* check();
    if (to < position) return;
    try {
      for await (const stretch of stretchesOf(await openAt(run, start, { to, job: run.job }), position)) {
        const { from: heap, values } = stretch;
        if (!isChecked) recent.set(values.subarray(0, segment.from - heap), heap - window.from);
        if (!isChecked && heap + values.length >= segment.from) yield* check();
        const skipped = Math.max(0, from - heap, segment.from - heap);
        if (skipped < values.length) yield { from: heap + skipped, values: values.subarray(skipped) };
      }
    } catch (error) {
      // The engine's word for a state that is not its game's.
      throw error instanceof NimberError && error.code === "CHECKPOINT" ? fault : error;
    }
  }
}
