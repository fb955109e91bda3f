import { computeStats } from "../stats.js";
import * as planner from "./planner.js";

/** On Node the planner is part of the entry, since one more file to find would only slow the first call. */
export const loadPlanner = async (): Promise<typeof planner> => planner;

export const loadStats = async (): Promise<{ computeStats: typeof computeStats }> => ({ computeStats });
