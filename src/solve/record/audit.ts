// `nimber audit`. The hashes are checked first, then whatever the record says of its segments together, and then each
// segment by computing it again. Each step takes the earlier segments as true, so the first that disagrees is the one
// that is wrong, and if none does, all are right.
import { utf8 } from "../../io/format.js";
import { filesOf, RecordFault, sha256 } from "../../io/record/format.js";
import type { Cluster } from "../../runtime/executor.js";
import type { Job } from "../../runtime/job.js";
import { PeriodKernel } from "../../theory/period/kernel.js";
import { joinSearchParts, probesSince, type SearchPart } from "../../theory/period/search-parts.js";
import { SALTUS_NOT_EXCLUDED } from "../period.js";
import { withNotes } from "../provenance.js";
import { mayNeedAutomata } from "../strategies/automaton.js";
import { auditOnLanes } from "./audit-lanes.js";
import type { AuditBatch } from "./audit-task.js";
import { type Counts, joinCounts, NO_COUNTS } from "./counts.js";
import { type OpenedRecord, openRecord, readerOf } from "./opened.js";
import type { RecordReader } from "./reader.js";
import { readSearch, theoremOf, writeSearch } from "./search.js";
import { countRange, spaceAfter, summaryOf } from "./survey.js";

export interface AuditRequest {
  readonly folder: string;
  readonly engine: AuditBatch["engine"];
  readonly job: Job;
  readonly sample?: { readonly count: number; readonly seed: string };
  readonly cluster?: Cluster;
}

export interface Mismatch {
  /** Its place in the record, from 0, and its heaps. All three are absent for a fault of the record as a whole. */
  readonly segment?: number;
  readonly from?: number;
  readonly to?: number;
  readonly cause: string;
}

/** What an audit has found. The fields that describe the record are absent if its index cannot be trusted. */
export interface Audit {
  readonly agrees: boolean;
  readonly mismatch?: Mismatch;
  readonly engine: "wasm" | "reference";
  readonly game?: string;
  /** The hash of the record's index, which covers every other byte. */
  readonly sha256?: string;
  readonly segments?: number;
  /** The last heap of the last segment. */
  readonly computedTo?: number;
  /** For a sample: its seed, and the segments that it chose. */
  readonly seed?: string;
  readonly sample?: number[];
  /** If all agree: how many heaps were computed again. */
  readonly heaps?: number;
  /** If all segments were audited: the period that the record proves, or how far it excludes one. */
  readonly period?: { readonly period: number; readonly preperiod: number; readonly saltus: number };
  readonly excludedTo?: number;
  readonly notes?: readonly string[];
}

/** The segments with the least hashes of the seed and their number, so that anyone can work out the choice. */
function chooseSample(segments: number, count: number, seed: string): number[] {
  const keys = Array.from({ length: segments }, (_, place) => sha256(utf8(`${seed}:${place}`)));
  const ranked = [...keys.keys()].sort((a, b) => (keys[a] < keys[b] ? -1 : 1));
  return ranked.slice(0, count).sort((a, b) => a - b);
}

/** Runs a check, and gives what it has found wrong. */
async function faultOf(check: () => Promise<unknown>, segment?: number): Promise<Mismatch | undefined> {
  try {
    await check();
    return undefined;
  } catch (error) {
    if (error instanceof RecordFault) return { segment, cause: error.fault };
    throw error;
  }
}

async function checkHashes(record: RecordReader, { index }: OpenedRecord): Promise<Mismatch | undefined> {
  for (const [place, segment] of record.segments.entries()) {
    record.run.job.throwIfCancelled();
    const mismatch = await faultOf(() => Promise.all(filesOf(segment).map((name) => record.file(name))), place);
    if (mismatch) return mismatch;
  }
  return faultOf(() => readSearch(record, index.period));
}

/** A guess is an upper bound only if its waypoint has every rare heap, and a waypoint alone cannot show that. */
async function checkSpace(record: RecordReader, place: number, before: Counts): Promise<void> {
  const [previous, segment] = [record.segments[place - 1], record.segments[place]];
  if (segment.values !== undefined) return;
  const { space } = await record.factsOf(segment);
  const expected =
    previous.values === undefined
      ? (await record.factsOf(previous)).space
      : space && (await spaceAfter(record, before, () => space.head));
  if (JSON.stringify(space) === JSON.stringify(expected)) return;
  throw new RecordFault("its waypoint does not have the mask and the rare heaps of the segments before it");
}

async function checkWhole(record: RecordReader, { index }: OpenedRecord): Promise<Mismatch | undefined> {
  let counts = NO_COUNTS;
  for (const [place, { from, to }] of record.segments.entries()) {
    const mismatch = await faultOf(async () => {
      await checkSpace(record, place, counts);
      counts = joinCounts(record.run.game, counts, await countRange(record, from, to));
    }, place);
    if (mismatch) return mismatch;
  }
  return faultOf(async () => {
    if (JSON.stringify(await summaryOf(record, counts)) !== JSON.stringify(index.summary)) {
      throw new RecordFault("its summary is not that of its segments");
    }
    const theorem = theoremOf(record.run.game);
    const { settled, proof } = index.period;
    const probes = theorem && settled <= record.end ? probesSince(theorem, settled, record.end + 1) : [];
    const answered = probes.filter(({ last }) => last <= record.end);
    const [isSettled, unsettled] =
      settled > 0 ? [answered[0]?.start === settled, answered.length - 1] : [!proof, answered.length];
    // A run that is stopped while it compares a candidate leaves that one probe unsettled.
    if (!isSettled || unsettled > 1) throw new RecordFault("its period search does not fit its heaps");
  });
}

/**
 * The segments have checked that a claimed period holds. This shows that no other could be, or that none can; and that a
 * search which goes on from the record starts from true fingerprints.
 */
async function checkSearch(record: RecordReader, { index }: OpenedRecord, parts: SearchPart[]): Promise<void> {
  const theorem = theoremOf(record.run.game);
  if (!theorem) return;
  const { settled, proof, search } = index.period;
  const kernel = await PeriodKernel.open();
  try {
    const rebuilt = joinSearchParts(kernel, theorem, probesSince(theorem, settled, record.end + 1), parts);
    const shift = settled > 0 ? rebuilt.answers[0].shift : 0;
    if (shift !== (proof?.period ?? 0)) {
      throw new RecordFault(`its period search should have found ${shift > 0 ? `the period ${shift}` : "no period"}`);
    }
    const proofs = { ...rebuilt, answers: rebuilt.answers.filter(({ start }) => start > settled) };
    if (writeSearch({ ...(await readSearch(record, index.period)), proofs }).file.name !== search) {
      throw new RecordFault("its period search has other fingerprints than its values give");
    }
  } finally {
    kernel.close();
  }
}

async function findMismatch(
  record: RecordReader,
  opened: OpenedRecord,
  places: readonly number[],
  { engine, cluster }: AuditRequest,
): Promise<Mismatch | undefined> {
  const damaged = await checkHashes(record, opened);
  if (damaged) return damaged;
  // A wrong value makes what follows from it wrong too, so the segments before such a fault are still audited.
  const inconsistent = await checkWhole(record, opened);
  const before = places.filter((place) => place < (inconsistent?.segment ?? Number.POSITIVE_INFINITY));
  const readsSearch = !inconsistent && places.length === record.segments.length;
  const { disagreement, searchParts } = await auditOnLanes(opened, record, before, { engine, readsSearch }, cluster);
  return (
    disagreement ?? inconsistent ?? (readsSearch ? faultOf(() => checkSearch(record, opened, searchParts)) : undefined)
  );
}

export async function auditRecord(request: AuditRequest): Promise<Audit> {
  const { folder, engine, job, sample } = request;
  let opened: OpenedRecord;
  try {
    opened = await openRecord(folder, true);
  } catch (error) {
    if (error instanceof RecordFault) return { agrees: false, mismatch: { cause: error.fault }, engine };
    throw error;
  }
  const { game, segments, period } = opened.index;
  const record = readerOf(opened, engine, job);
  const places = sample ? chooseSample(segments.length, sample.count, sample.seed) : [...segments.keys()];
  const about = {
    engine,
    game,
    sha256: opened.index.sha256,
    segments: segments.length,
    computedTo: record.end,
    ...(sample && { seed: sample.seed, sample: places }),
  };
  const found = await findMismatch(record, opened, places, request);
  if (found) {
    const { segment, cause } = found;
    const where = segment !== undefined && { segment, from: segments[segment].from, to: segments[segment].to };
    return { agrees: false, mismatch: { ...where, cause }, ...about };
  }
  const heaps = places.reduce((sum, place) => sum + segments[place].to + 1 - segments[place].from, 0);
  const claims = period.proof ? { period: period.proof } : period.settled > 0 && { excludedTo: period.settled };
  const notes = period.proof || !mayNeedAutomata(record.run) ? [] : [SALTUS_NOT_EXCLUDED];
  const confirmed = places.length === segments.length && claims && { ...claims, ...withNotes(notes) };
  return { agrees: true, ...about, heaps, ...confirmed };
}
