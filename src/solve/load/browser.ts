import type * as Stats from "../stats.js";
import type * as Planner from "./planner.js";

let planner: typeof Planner | undefined;

/** A page downloads the planner only once it computes something. */
export async function loadPlanner(): Promise<typeof Planner> {
  planner ??= await import("./planner.js");
  return planner;
}

/** A table needs no tally, and so need not wait for its kernel. */
export const loadStats = (): Promise<Pick<typeof Stats, "computeStats">> => import("../stats.js");
