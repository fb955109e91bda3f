import type { Cluster } from "../runtime/executor.js";
import type { Job } from "../runtime/job.js";

/** Each block has the width that its values need, so it may differ from the block before. */
export type Values = Uint8Array | Uint16Array | Uint32Array;

/** Plain data that a checkpoint can hold. */
export type State = { readonly [key: string]: StateValue };
export type StateValue =
  number | bigint | string | boolean | null | undefined | Values | Float64Array | State | readonly StateValue[];

export interface StreamRequest {
  /** The largest heap, included. Infinity asks for a stream that runs until it is closed or out of memory. */
  readonly to: number;
  /** A bound for each heap, the largest of which is `to`. Without it, `to` bounds them all. */
  readonly corner?: readonly number[];
  readonly job: Job;
  /** One pass may be used, but not from a position with no other move. The rows are those with the pass unused. */
  readonly pass?: boolean;
  /**
   * With `outcomes`: a position is cold when fewer than this many of its distinct options are, of which a pass is one.
   * In misere play one with no move is hot all the same. 1, unless it says otherwise.
   */
  readonly block?: number;
  /** Outcomes in place of values, under this convention: 0 for a cold position and 1 for any other. */
  readonly outcomes?: "normal" | "misere";
  /** What `save` gave in an earlier run, which may have had another `to`, thread count or memory limit. */
  readonly resume?: State;
  /** Where the caller keeps older values, a sliding table asks for them, and does not replay them from heap 0. */
  readonly recall?: Recall;
  /** The caller knows that the `resume` of a sliding table has every rare heap up to `to`, so guesses need no proofs. */
  readonly isReplay?: boolean;
  /** Other machines that may share the work. Only the splitting engine uses them, for a dense game. */
  readonly cluster?: Cluster;
  /** Takes a line that says why this machine computes alone, in spite of `cluster`. */
  onNotice?(line: string): void;
}

/** Lent values, of heap `from` and those after it. */
export type Stretch = { readonly from: number; readonly values: Values };

/**
 * Consecutive values that include that of `heap`, which the stream has given out or was resumed after. They begin and
 * end where it suits the caller.
 */
export type Recall = (heap: number) => AsyncIterable<Stretch>;

/**
 * Proved values in table order: heaps 0, 1, 2, ...; with several heaps, the valid positions of the box in ascending
 * order, last heap fastest. Opening a stream refuses at once a range that cannot fit.
 */
export interface Stream {
  /** How many values come before the next block. A resumed stream starts where it was saved. */
  readonly position: number;
  /** Set where a kernel has turned out not to serve this range, and has left it to the search. */
  readonly isSearch?: boolean;
  /**
   * The next block, never empty and never past `to`; undefined at the end. It is only lent: it may be a view of WASM
   * memory, good until the next call. Blocks start small, so that a consumer that stops early has paid little.
   */
  next(): Promise<Values | undefined>;
  /**
   * A copy of all that it takes to go on from `position`; valid also after `next` was cancelled. A stream without it is
   * resumed by running it again.
   */
  save?(): State;
  /** Passes over the rows before `row`, where that takes no work. */
  skipTo?(row: number): void;
  /**
   * In place of all the blocks and before the first: their statistics, where those take less time than giving the
   * values in order. It reports its own progress. Undefined leaves the stream as it was; otherwise the
   * stream can only be closed.
   */
  count?(): Promise<TableCounts | undefined>;
  close(): void;
}

/** The statistics of the rows before `position`. */
export type TableCounts = {
  readonly position: number;
  readonly max: number;
  /** The first row that has it. */
  readonly maxRow: number;
  /** The sum of (row + 1) * value, modulo 2^64. */
  readonly checksum: bigint;
  /** For each value up to `max`, how many rows have it. */
  readonly counters: Float64Array;
};

/** Cold positions in ascending order, in lent batches: the heaps of one position, then those of the next. */
export type ColdBatches = AsyncIterable<Float64Array>;

/** Just the positions that pass a test. It writes into the batches. */
export async function* keepingCold(
  batches: ColdBatches,
  heaps: number,
  keeps: (position: number[]) => boolean,
): ColdBatches {
  for await (const batch of batches) {
    let length = 0;
    for (let at = 0; at < batch.length; at += heaps) {
      if (!keeps(Array.from(batch.subarray(at, at + heaps)))) continue;
      batch.copyWithin(length, at, at + heaps);
      length += heaps;
    }
    if (length > 0) yield batch.subarray(0, length);
  }
}

/** How an engine would serve a request, worked out without computing a value. */
export interface Estimate {
  /** The kernel and its method, in a few words. */
  readonly how: string;
  /** Each move of the rule as it was written, and how it would be computed. */
  readonly moves?: readonly { readonly move: string; readonly how: string }[];
  /** On the job's threads, within a small factor. */
  readonly seconds: number;
  readonly bytes: number;
}

export type ValuesType = Uint8ArrayConstructor | Uint16ArrayConstructor | Uint32ArrayConstructor;

export function valuesTypeFor(largest: number): ValuesType {
  if (largest < 2 ** 8) return Uint8Array;
  return largest < 2 ** 16 ? Uint16Array : Uint32Array;
}

/** A copy in the narrowest type that holds them. */
export const narrowed = (values: Values): Values => new (valuesTypeFor(largestOf(values)))(values);

export function largestOf(values: Values): number {
  let largest = 0;
  for (let index = 0; index < values.length; index++) if (values[index] > largest) largest = values[index];
  return largest;
}
