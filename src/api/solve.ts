import { badOption, quoted } from "../errors.js";
import { parseReal } from "../numbers/evaluate-real.js";
import { admit } from "../runtime/admission.js";
import type { Job } from "../runtime/job.js";
import { findSolution, type Solution } from "../solve/automaton/solution.js";
import { MOST_DIGITS, Numeration, OSTROWSKI_LIMITS } from "../theory/automata/numeration.js";
import type { Proof } from "../theory/proofs/cold.js";
import { readValue } from "./listing.js";
import { type Count, type GameInput, type RunOptions, readCount, readLastHeap, startRun } from "./options.js";

export interface SolveOptions extends Omit<RunOptions, "pass"> {
  /** The largest heap of the data to guess from. With it, the search has no time limit. */
  readonly to?: Count;
  /** The positions of this value, in place of the cold ones. */
  readonly value?: Count;
  /** `base-2` or `2`, `zeckendorf`, `tribonacci`, or `ostrowski:sqrt(2)`. Without it, the data choose. */
  readonly numeration?: string | number;
}

/** Each value needs a proof for all below it. */
const MOST_VALUE = 255;

function readNumeration(given: string | number): Numeration {
  const text = String(given).trim().toLowerCase();
  if (text === "zeckendorf" || text === "fibonacci") return Numeration.zeckendorf();
  if (text === "tribonacci") return Numeration.tribonacci();
  const [, base] = /^(?:base[- :]?)?(\d+)$/.exec(text) ?? [];
  if (base) return Numeration.base(readCount(base, "the base of --numeration", 2, MOST_DIGITS));
  const [, slope] = /^ostrowski:(.+)$/.exec(text) ?? [];
  if (!slope) {
    const choices = "a base such as 2, zeckendorf, tribonacci, or ostrowski:sqrt(2)";
    throw badOption(`--numeration must be ${choices}, not ${quoted(String(given))}`);
  }
  const number = parseReal(slope, "--numeration's slope");
  if (!number.quadratic) throw badOption(`--numeration's slope must be a quadratic irrational, not ${quoted(slope)}`);
  const numeration = Numeration.ostrowski(number);
  if (numeration) return numeration;
  throw badOption(`the continued fraction of --numeration's slope ${quoted(slope)} must repeat ${OSTROWSKI_LIMITS}`);
}

/** `solve`, and the proof itself, for those who write it out. */
export async function solveWithProof(
  game: GameInput,
  options: SolveOptions = {},
): Promise<{ solution: Solution; proof?: Proof; job: Job }> {
  const run = startRun(game, options);
  const request = {
    value: readValue(run, options.value, MOST_VALUE),
    to: readLastHeap(options.to),
    numeration: options.numeration === undefined ? undefined : readNumeration(options.numeration),
  };
  return { ...(await admit(run.job, () => findSolution(run, request))), job: run.job };
}

export const solve = async (game: GameInput, options?: SolveOptions): Promise<Solution> =>
  (await solveWithProof(game, options)).solution;
