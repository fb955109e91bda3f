import type { Job } from "../../runtime/job.js";

/** A whole number; as text it may be `1e6`, `2^20` or `10^100+1`. */
export type Count = number | bigint | string;

export interface OtherOptions {
  /** "wasm" or "reference" computes everything, using no formula and no period. */
  readonly engine?: "auto" | "wasm" | "reference";
  /** A bound on the solver's data: bytes, or text such as `256MB`. */
  readonly memory?: number | string;
  readonly signal?: AbortSignal;
}

export interface OtherRange extends OtherOptions {
  readonly to: Count;
  readonly from?: Count;
}

/** Checks a caller's arguments. The API supplies it, so that these games refuse what every other call refuses. */
export interface OptionReader {
  heap(given: Count): bigint;
  /** With none given, the largest heap that any call takes. */
  lastHeap(to: Count | undefined): number;
  range(options: OtherRange): [from: number, to: number];
  /** Whether a formula or a period may stand in for computing. */
  allowsShortcuts(options: OtherOptions): boolean;
  startJob(options: OtherOptions): Job;
}
