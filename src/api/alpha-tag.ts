import { NimberError } from "../errors.js";
import { parseAlpha } from "../games/take-away/alpha-tag.js";
import { spell } from "../numbers/rational.js";
import { Real } from "../numbers/real.js";
import { takeAwayRecurrence } from "../numbers/take-away-sequence.js";
import { type RunOptions, startJob } from "./options.js";

export interface AlphaTag {
  readonly alpha: string;
  /** The first positive losing starts. Each later one is T(i) = T(i-1) + T(i-lag), which is proved. */
  readonly terms: readonly bigint[];
  readonly lag: number;
  /** The alphas with the same losing starts: from one cutoff, included, to the next. Both are rational, as in `7/2`. */
  readonly cutoff: string;
  readonly nextCutoff: string;
}

/** There are nearly alpha^2 cutoffs below alpha. */
const MAX_CUTOFF = 100n;

/** The recurrence of alpha-tag's losing starts, and the interval of alphas that share them. `alpha` is exact text. */
export function alphaTag(alpha: string | number): AlphaTag {
  const exact = parseAlpha(String(alpha));
  const { terms, lag, from, below } = takeAwayRecurrence(exact);
  return { alpha: `${exact}`, terms, lag, cutoff: spell(from), nextCutoff: spell(below) };
}

/** Every alpha up to `upTo`, included, at which the losing starts change, beginning with 1. */
export async function alphaTagCutoffs(
  upTo: string | number,
  options: Pick<RunOptions, "signal"> = {},
): Promise<string[]> {
  const last = parseAlpha(String(upTo));
  if (last.compare(MAX_CUTOFF) > 0) throw new NimberError("LIMIT", `cutoffs are listed up to alpha = ${MAX_CUTOFF}`);
  const job = startJob(options);
  const cutoffs: string[] = [];
  for (let cutoff = Real.of(1n); cutoff.compare(last) <= 0; cutoff = Real.of(takeAwayRecurrence(cutoff).below)) {
    cutoffs.push(`${cutoff}`);
    if (job.shouldYield) await job.yield();
  }
  return cutoffs;
}
