export type { Period } from "./comparison.js";
export { findPeriod, type PeriodFinding, type PeriodRequest } from "./find.js";
export { PeriodProver } from "./prover.js";
export type { PeriodResult, ProvedPeriod, UnprovedPeriod } from "./result.js";
export { periodWatcher } from "./watcher.js";
