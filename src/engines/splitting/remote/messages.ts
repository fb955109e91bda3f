// What travels between the coordinator and a worker, and how each is checked when it arrives. Binary data is
// little-endian, as WASM memory is.
import { type SplittingShape, splitsOnlyInTwo, splitting } from "../../../games/shapes/splitting.js";
import { MOST_CANDIDATES, REWARDS_PER_HEAP, WHOLE_ROUND } from "../../../generated/remote-drafts.js";
import { DRAFT_VALUE_BOUND, STRETCH } from "../../../generated/splitting.js";
import { LEAST_LENGTH } from "../drafts.js";
import { takesLeaving } from "../rules.js";
import { isLogHead, type LogHead } from "./log.js";

export const MOST_BATCH_HEAPS: number = 2 ** 16;
/** No table that WASM can hold is longer. */
const MOST_KNOWN = 2 ** 29;

/** Asks for reports on the heaps [from, to), from the values below `known`. */
export interface DraftBatch {
  readonly shape: SplittingShape;
  /** Its pages hold those values, and the list of parts. */
  readonly log: LogHead;
  readonly known: number;
  readonly from: number;
  readonly to: number;
  /** The mask whose rare heaps are all to be marked, or 0. */
  readonly mask: number;
  readonly scorePerMark: number;
  /** One for each candidate of a report: see assembly/remote-drafts/reports.ts. */
  readonly allowances: readonly number[];
}

export interface DraftResult {
  /** Both in base64. */
  readonly rows: string;
  readonly rewards: string;
  /** The time for the drafts alone. */
  readonly milliseconds: number;
}

/** The smaller part of every split that a search reads must be known. */
export const endOfDrafts = (known: number): number => 2 * (known - STRETCH);

const isWithin = (number: number, least: number, most: number): boolean =>
  Number.isInteger(number) && number >= least && number <= most;

export function readBatch(batch: DraftBatch): DraftBatch {
  const { log, known, from, to, mask, scorePerMark, allowances } = batch ?? {};
  const notDrafts = new Error("the job is not a run of heaps to draft");
  if (batch?.shape?.kind !== "splitting") throw notDrafts;
  const shape = splitting.read({ ...batch.shape }, "", 1);
  const takes = takesLeaving(shape, 2);
  const isSound =
    splitsOnlyInTwo(shape) &&
    isLogHead(log) &&
    isWithin(known, LEAST_LENGTH, MOST_KNOWN) &&
    isWithin(from, known, MOST_KNOWN) &&
    isWithin(to, from + 1, Math.min(from + MOST_BATCH_HEAPS, endOfDrafts(known))) &&
    isWithin(mask, 0, 2 * DRAFT_VALUE_BOUND - 1) &&
    // With the heap's parity in the mask, and takes of both parities, a common value could come from two common parts.
    (mask % 2 === 0 || takes.every((take) => take % 2 === takes[0] % 2)) &&
    Number.isFinite(scorePerMark) &&
    scorePerMark >= 0 &&
    Array.isArray(allowances) &&
    isWithin(allowances.length, 1, MOST_CANDIDATES) &&
    allowances.every((allowance) => isWithin(allowance, 0, WHOLE_ROUND));
  if (!isSound) throw notDrafts;
  return { shape, log, known, from, to, mask, scorePerMark, allowances };
}

export interface DecodedResult {
  readonly rows: Uint8Array;
  readonly rewards: Uint8Array;
  readonly milliseconds: number;
}

/** Undefined unless it has the sizes that the batch calls for. The kernels check what is inside. */
export function decodeResult({ from, to, allowances }: DraftBatch, result: DraftResult): DecodedResult | undefined {
  if (typeof result.rows !== "string" || typeof result.rewards !== "string") return undefined;
  const rows = Buffer.from(result.rows, "base64");
  const rewards = Buffer.from(result.rewards, "base64");
  const hasRewards = isWithin(rewards.length / 4, 0, REWARDS_PER_HEAP * (to - from));
  const isSound = rows.length === 2 * allowances.length * (to - from) && hasRewards && result.milliseconds >= 0;
  return isSound ? { rows, rewards, milliseconds: result.milliseconds } : undefined;
}

/** The next values of the table, from heap 1 on, and the parts that then join the list or leave it. */
export interface Page {
  readonly values: Uint16Array;
  readonly changes: Uint32Array;
}

/** The count of the changes (u32), the changes, and the values. */
export function encodePage({ values, changes }: Page): Uint8Array {
  const { buffer } = new Uint8Array(4 + changes.byteLength + values.byteLength);
  new Uint32Array(buffer, 0, 1)[0] = changes.length;
  new Uint32Array(buffer, 4, changes.length).set(changes);
  new Uint16Array(buffer, 4 + changes.byteLength).set(values);
  return new Uint8Array(buffer);
}

/** `length` is that of the table before the page. */
export function decodePage(bytes: Uint8Array, length: number): Page {
  const malformed = (): Error => new Error("a page of the job's values is malformed");
  // A copy, since the bytes need not be aligned.
  const { buffer } = new Uint8Array(bytes);
  const valuesAt = bytes.length < 4 ? 4 : 4 + 4 * new Uint32Array(buffer, 0, 1)[0];
  if (valuesAt > bytes.length || bytes.length % 2 !== 0) throw malformed();
  const changes = new Uint32Array(buffer, 4, valuesAt / 4 - 1);
  const values = new Uint16Array(buffer, valuesAt);
  for (let at = 0; at < values.length; at++) if (values[at] >= DRAFT_VALUE_BOUND) throw malformed();
  for (let at = 0; at < changes.length; at++)
    if (changes[at] < 1 || changes[at] >= length + values.length) throw malformed();
  return { values, changes };
}
