// What a record's files hold; docs/record-format.md states it for other readers. A record may come from anyone, so
// whatever is parsed here is checked for its form. Whether it is true is for the audit to say.
import { createHash } from "#files";
import type { RareHeap, SparseSpace } from "../../engines/restart.js";
import { largestOf, narrowed, type Values } from "../../engines/stream.js";
import { NimberError } from "../../errors.js";
import { isCount } from "../../numbers/integers.js";
import { bytesOf, utf8 } from "../format.js";

const FORMAT = "nimber record";
const FORMAT_VERSION = 1;
export const INDEX_NAME: string = "record.json";
/** A quarter of it is the least head that the kernels take. */
export const LEAST_INTERVAL: number = 2 ** 13;

/** That of a histogram, which every record has. */
const VALUE_BOUND = 2 ** 26;

/** A file is named by the SHA-256 of its bytes, and an ending. */
export type FileName = string;
export type RecordFile = { readonly name: FileName; readonly bytes: Uint8Array };

type Heaps = { readonly from: number; readonly to: number };
export type StoredSegment = Heaps & { readonly values: FileName };
export type WaypointSegment = Heaps & {
  readonly values?: undefined;
  readonly window: FileName;
  readonly facts: FileName;
};
export type Segment = StoredSegment | WaypointSegment;

export type WrittenMilestone = readonly [to: number, max: number, maxAt: number, checksum: string];

/** The statistics of a segment, as if it were the whole table. */
export interface WrittenCounts {
  readonly max: number;
  readonly maxAt: number;
  readonly checksum: string;
  readonly counters: readonly number[];
  readonly recordValues: readonly RareHeap[];
  readonly milestones: readonly WrittenMilestone[];
}

export interface Facts {
  readonly space?: SparseSpace;
  /** The name that a file of all the recent values would have. The window is their start, and a replay gives the rest. */
  readonly recent: FileName;
  readonly counts: WrittenCounts;
}

export interface PeriodClaims {
  /** The start of the last probe that was answered. */
  readonly settled: number;
  readonly proof?: { readonly period: number; readonly preperiod: number; readonly saltus: number };
  readonly search: FileName;
}

export interface RecordIndex {
  /** Each version of nimber that has added to it. */
  readonly programs: readonly string[];
  readonly game: string;
  readonly interval: number;
  /** The last heap that was asked for and is answered. Only a proved period takes it past the last segment. */
  readonly to: number;
  readonly period: PeriodClaims;
  /** For people and other programs. No answer but that of `run` reads it. */
  readonly summary: unknown;
  readonly segments: readonly Segment[];
}

/** A record that is not as it was written, or that contradicts itself. */
export class RecordFault extends NimberError {
  constructor(readonly fault: string) {
    super("BAD_FILE", `the record is damaged or altered: ${fault}`);
  }
}

export const sha256 = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

export const fileOf = (bytes: Uint8Array, ending: string): RecordFile => ({
  name: `${sha256(bytes)}.${ending}`,
  bytes,
});

export const isFileName = (name: unknown): name is FileName =>
  typeof name === "string" && /^[0-9a-f]{64}\.(u8|u16|u32|json|search)$/.test(name);

export const filesOf = (segment: Segment): FileName[] =>
  segment.values === undefined ? [segment.window, segment.facts] : [segment.values];

export const allFilesOf = ({ segments, period }: RecordIndex): Set<FileName> =>
  new Set([...segments.flatMap(filesOf), period.search]);

export function valuesFile(values: Values): RecordFile {
  const narrow = narrowed(values);
  return fileOf(bytesOf(narrow), `u${8 * narrow.BYTES_PER_ELEMENT}`);
}

export function parseValues({ name, bytes }: RecordFile, count: number): Values {
  const type = [Uint8Array, Uint16Array, Uint32Array].find((type) => name.endsWith(`.u${8 * type.BYTES_PER_ELEMENT}`));
  if (!type || bytes.length !== count * type.BYTES_PER_ELEMENT) {
    throw new RecordFault(`${name} does not hold ${count} values`);
  }
  const values = new type(count);
  bytesOf(values).set(bytes);
  if (type === Uint32Array && largestOf(values) >= VALUE_BOUND)
    throw new RecordFault(`${name} has a value that no run keeps`);
  return values;
}

const isDigits = (value: unknown): boolean => typeof value === "string" && /^\d{1,20}$/.test(value);
const isPair = (pair: RareHeap): boolean => pair.length === 2 && pair.every(isCount);
export const isPowerOfTwo = (count: number): boolean => count >= 1 && 2 ** Math.round(Math.log2(count)) === count;

/** `isSound` may take the shape for granted: whatever it throws says that the shape is wrong. */
function parseJson<Parsed>(name: string, bytes: Uint8Array, isSound: (parsed: Parsed) => boolean): Parsed {
  try {
    const parsed = JSON.parse(new TextDecoder().decode(bytes));
    if (isSound(parsed)) return parsed;
  } catch (error) {
    if (error instanceof NimberError) throw error;
  }
  throw new RecordFault(`${name} does not have the format's fields`);
}

export const factsFile = (facts: Facts): RecordFile => fileOf(utf8(JSON.stringify(facts)), "json");

function isSpace({ mask, parity, valueBits, lastRare, head, late }: SparseSpace): boolean {
  const isWhole = [mask, valueBits, lastRare, head].every(isCount) && late.every(isPair);
  return isWhole && typeof parity === "boolean" && isPowerOfTwo(head);
}

function isCounts({ max, maxAt, checksum, counters, recordValues, milestones }: WrittenCounts): boolean {
  const isMilestone = (row: WrittenMilestone): boolean => row.slice(0, 3).every(isCount) && isDigits(row[3]);
  const isWhole = [max, maxAt].every(isCount) && counters.every(isCount) && isDigits(checksum);
  return isWhole && counters.length > max && recordValues.every(isPair) && milestones.every(isMilestone);
}

export const parseFacts = ({ name, bytes }: RecordFile): Facts =>
  parseJson<Facts>(
    name,
    bytes,
    ({ space, recent, counts }) => (!space || isSpace(space)) && isFileName(recent) && isCounts(counts),
  );

const hashLine = (body: Uint8Array): string => `"sha256":"${sha256(body)}"}\n`;
const HASH_LINE_BYTES = 77;
const CARRIAGE_RETURN = 13;

/** JSON with a line for each field and each segment. The last line has the hash of all the others. */
export function indexBytes({ programs, game, interval, to, period, summary, segments }: RecordIndex): Uint8Array {
  const ordered = { format: FORMAT, version: FORMAT_VERSION, programs, game, interval, to, period, summary };
  const lines = Object.entries(ordered).map(([key, value]) => `"${key}":${JSON.stringify(value)},\n`);
  const body = `{${lines.join("")}"segments":[\n${segments.map((segment) => JSON.stringify(segment)).join(",\n")}],\n`;
  return utf8(body + hashLine(utf8(body)));
}

function isIndex({ programs, game, interval, to, period, summary, segments }: RecordIndex): boolean {
  const { recordValues = [], rareHeaps = [] } = summary as Record<string, RareHeap[]>;
  const { settled, proof, search } = period;
  const follows = (segment: Segment, at: number): boolean =>
    segment.from === (at === 0 ? 0 : segments[at - 1].to + 1) && isCount(segment.to) && segment.from <= segment.to;
  const end = segments[segments.length - 1].to;
  return (
    programs.every((program) => typeof program === "string") &&
    typeof game === "string" &&
    isPowerOfTwo(interval) &&
    interval >= LEAST_INTERVAL &&
    segments.every((segment, at) => follows(segment, at) && filesOf(segment).every(isFileName)) &&
    [...recordValues, ...rareHeaps].every(isPair) &&
    isCount(to) &&
    isCount(settled) &&
    isFileName(search) &&
    (proof ? [proof.period, proof.preperiod, proof.saltus].every(isCount) && proof.period > 0 && to >= end : to === end)
  );
}

export function parseIndex(bytes: Uint8Array): RecordIndex & { readonly sha256: string } {
  const body = bytes.subarray(0, -HASH_LINE_BYTES);
  const isIntact = new TextDecoder().decode(bytes.subarray(-HASH_LINE_BYTES)) === hashLine(body);
  const hint = bytes.at(-2) === CARRIAGE_RETURN ? ", and something has changed its line ends to CRLF" : "";
  if (!isIntact) throw new RecordFault(`${INDEX_NAME} does not match its hash${hint}`);
  return parseJson(INDEX_NAME, bytes, (index: RecordIndex & { sha256: string; format: string; version: number }) => {
    if (index.format === FORMAT && index.version > FORMAT_VERSION) {
      const versions = `the newer format version ${index.version}, and this nimber reads up to ${FORMAT_VERSION}`;
      throw new NimberError("BAD_FILE", `the record has ${versions}`);
    }
    return index.format === FORMAT && index.version === FORMAT_VERSION && isIndex(index);
  });
}
