// The audit of some segments in a row, on any thread or machine. They are computed again from the first one's start, with
// every value proved.
import type { Values } from "../../engines/stream.js";
import { type ErrorCode, NimberError } from "../../errors.js";
import { parseIndex, RecordFault, type RecordIndex, type Segment } from "../../io/record/format.js";
import { isBlobName, type Task } from "../../runtime/executor.js";
import { Job } from "../../runtime/job.js";
import { PeriodKernel } from "../../theory/period/kernel.js";
import { probesSince, type SearchPart, SearchPartReader } from "../../theory/period/search-parts.js";
import { StreamReader } from "../../theory/period/stream-reader.js";
import { writtenCounts } from "./counts.js";
import { type Address, blobReader, openAddress, readerOf } from "./opened.js";
import { openAt, type RecordReader, streamOf } from "./reader.js";
import { theoremOf } from "./search.js";
import { OpenWaypointSegment, waypointFiles } from "./segments.js";
import { startAt } from "./survey.js";

export interface AuditBatch {
  /** For another machine, the name of the index's blob. */
  readonly record: Address | string;
  readonly engine: "wasm" | "reference";
  /** The segments from `first` up to, and not with, `end`. */
  readonly first: number;
  readonly end: number;
  readonly readsSearch: boolean;
  /** Another machine has its own. */
  readonly limits?: { readonly threads: number; readonly memory: number };
}

export interface Disagreement {
  readonly segment: number;
  readonly cause: string;
}

export interface AuditReply {
  readonly disagreement?: Disagreement;
  readonly searchPart?: SearchPart;
  /** The audit could not be done. An error would lose its code on the way back. */
  readonly refusal?: { readonly code: ErrorCode; readonly message: string };
}

/** Holds each value against the one a period earlier: equal from the preperiod on, and unequal just before it. */
class PeriodCheck {
  private earlier: StreamReader | undefined;

  constructor(
    private readonly record: RecordReader,
    private readonly proof: NonNullable<RecordIndex["period"]["proof"]>,
    private readonly to: number,
  ) {}

  async check(from: number, values: Values): Promise<void> {
    const { period, preperiod, saltus } = this.proof;
    for (let at = Math.max(0, Math.max(0, preperiod - 1) + period - from); at < values.length; ) {
      const first = from + at - period;
      this.earlier ??= new StreamReader(streamOf(this.record.stretches(first, this.to - period), first), first);
      await this.earlier.refill();
      const before = this.earlier.take(Math.min(this.earlier.unread.length, values.length - at));
      for (let index = 0; index < before.length; index++, at++) {
        if ((values[at] - before[index] === saltus) === first + index >= preperiod) continue;
        throw new RecordFault(
          `heaps ${first + index} and ${from + at} contradict period ${period} from heap ${preperiod}`,
        );
      }
    }
  }

  close(): void {
    this.earlier?.close();
  }
}

/** Gives the next values of the segment, as they are proved. */
type Proved = () => Promise<Values>;

async function checkStored(record: RecordReader, { from, to }: Segment, proved: Proved): Promise<void> {
  const stored = await record.read(from, to + 1);
  for (let at = 0; at < stored.length; ) {
    const values = await proved();
    for (let index = 0; index < values.length; index++, at++) {
      if (values[index] === stored[at]) continue;
      throw new RecordFault(`heap ${from + at} has the value ${values[index]}, and the record has ${stored[at]}`);
    }
  }
}

/** Returns the values with which the next segment starts. */
async function checkReplayed(
  record: RecordReader,
  segment: Segment & { values?: undefined },
  recent: Values,
  proved: Proved,
): Promise<Values | undefined> {
  const { waypoint, counts } = await record.factsOf(segment);
  const built = await OpenWaypointSegment.open(record.run, [segment.from, segment.to], waypoint, recent);
  try {
    while (!built.isOver) {
      const values = await proved();
      const taken = built.add(values);
      if (taken === values.length) continue;
      throw new RecordFault(
        `heap ${built.position} has the value ${values[taken]}, which the record takes to be impossible`,
      );
    }
    const found = writtenCounts(built.counts);
    for (const field of Object.keys(found) as (keyof typeof found)[]) {
      if (JSON.stringify(found[field]) === JSON.stringify(counts[field])) continue;
      throw new RecordFault(`its values give other counts than the record has: \`${field}\` differs`);
    }
    return built.recent;
  } finally {
    built.close();
  }
}

/** `recent` is undefined after a stored segment. Returns what `next` starts with, if it has a waypoint. */
async function checkArrival(
  record: RecordReader,
  next: Segment | undefined,
  recent: Values | undefined,
): Promise<Values | undefined> {
  if (!next || next.values !== undefined) return undefined;
  const facts = await record.factsOf(next);
  const { window, lead } = facts.waypoint;
  const reached = recent ?? (await record.read(next.from - window - lead, next.from));
  const files = waypointFiles(facts.waypoint, reached);
  if (files.window.name === next.window && files.recent === facts.recent) return reached;
  throw new RecordFault(`it does not arrive at the waypoint of heap ${next.from}`);
}

async function auditSegments(record: RecordReader, index: RecordIndex, batch: AuditBatch): Promise<AuditReply> {
  const { run, segments } = record;
  const [{ from }, { to }] = [segments[batch.first], segments[batch.end - 1]];
  const kernel = await PeriodKernel.open();
  const theorem = batch.readsSearch ? theoremOf(run.game) : undefined;
  const searchReader =
    theorem && new SearchPartReader(kernel, theorem, probesSince(theorem, index.period.settled, record.end + 1), from);
  const periodCheck = index.period.proof && new PeriodCheck(record, index.period.proof, to);
  let place = batch.first;
  let computed: StreamReader | undefined;
  try {
    const start = await startAt(record, from, index.interval, record.recall);
    const reader = new StreamReader(await openAt(run, start, { to, job: run.job }), from);
    computed = reader;
    const proved: Proved = async () => {
      while (reader.unread.length === 0) await reader.refill();
      const heap = reader.position;
      const values = reader.take(Math.min(reader.unread.length, segments[place].to + 1 - heap));
      searchReader?.feed(values);
      await periodCheck?.check(heap, values);
      return values;
    };
    for (let recent: Values | undefined = start.recent; place < batch.end; place++) {
      const segment = segments[place];
      if (segment.values === undefined) recent = await checkReplayed(record, segment, recent as Values, proved);
      else recent = await checkStored(record, segment, proved).then(() => undefined);
      recent = await checkArrival(record, segments[place + 1], recent);
    }
    return { searchPart: searchReader?.part };
  } catch (error) {
    if (error instanceof RecordFault) return { disagreement: { segment: place, cause: error.fault } };
    throw error;
  } finally {
    computed?.close();
    periodCheck?.close();
    kernel.close();
  }
}

export const auditTask: Task<AuditBatch, AuditReply> = {
  name: "audit",
  readBatch({ record, engine, first, end, readsSearch }) {
    const isRange = [first, end].every(Number.isSafeInteger) && 0 <= first && first <= end;
    if (!isBlobName(record) || !["wasm", "reference"].includes(engine) || !isRange)
      throw new Error("it is not an audit");
    return { record, engine, first, end, readsSearch: readsSearch === true };
  },
  async run(batch, signal, fetchBlob) {
    const { record, engine, limits = { threads: 1 } } = batch;
    if (batch.first === batch.end) return {};
    const opened =
      typeof record !== "string"
        ? openAddress(record)
        : fetchBlob && { index: parseIndex(await fetchBlob(record)), readFile: blobReader(fetchBlob) };
    if (!opened || batch.end > opened.index.segments.length) throw new Error("the record has no such segments");
    try {
      return await auditSegments(readerOf(opened, engine, new Job({ ...limits, signal })), opened.index, batch);
    } catch (error) {
      if (!(error instanceof NimberError) || error.code === "ABORTED") throw error;
      return { refusal: { code: error.code, message: error.message } };
    }
  },
};
