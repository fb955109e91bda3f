import type { Job } from "../../runtime/job.js";
import { SPARSE_METHODS } from "./sparse/methods.js";

/** Every method that the engine may choose, a line for each choice. None of the choices can change a value. */
export const SPLITTING_METHODS = [
  ...(["unsplit-bits", "unsplit-marks"] as const),
  ...(["split-table", "pair-sets"] as const),
  ...(["one-thread", "all-threads"] as const),
  // The rest are choices within "split-table".
  ...(["whole-table", "sliding-window", "restored-table"] as const),
  ...(["direct", "drafts", "long-code", "guess-and-prove"] as const),
  // Within "direct".
  ...(["direct-plain", "direct-rare-first"] as const),
  // Within "drafts".
  ...(["drafts-local", "drafts-remote"] as const),
  ...(["drafts-plain", "drafts-rare-first"] as const),
  ...SPARSE_METHODS,
] as const;

export type Method = (typeof SPLITTING_METHODS)[number];

/** `usual`, unless the job forces another method that would be correct here. */
export function choose<Name extends Method>(job: Job, usual: NoInfer<Name>, isPossible: Record<Name, boolean>): Name {
  const possible = (Object.keys(isPossible) as Name[]).filter((name) => isPossible[name]);
  return job.chooseMethod(usual, possible);
}
