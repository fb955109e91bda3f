// Proves the least period of a one-heap game, reading its table once and needing no room for all of it.
//
// A shape's theorem says how long a stretch of the table must repeat for the repeat to go on for ever. The prover
// (prover.ts) is fed the table block by block, and works in three steps:
//
// 1. Suggest. At heaps a few percent apart, a probe (probes.ts) asks how far back a window of the theorem's length last
//    occurred. Fingerprints answer that in about the square root of the table's memory (repeat-search.ts). They miss no
//    repeat, but may report a false one, so a distance that they give is only a candidate for the period.
// 2. Compare. The table is compared with itself, that distance apart and value by value (comparison.ts), which also
//    gives the least preperiod. It is read from a copy while that fits (table-copy.ts), and otherwise computed again.
// 3. Prove. The candidate is proved if the values that agree cover what the theorem asks for (result.ts).
//
// `findPeriod` (find.ts) computes a table in order to feed a prover. `PeriodProver.watch` gives one to a caller that is
// computing a table anyway. Sweeps over small subtraction games have a shorter way, small-subtraction.ts.
export { findPeriod, type PeriodFinding, type PeriodRequest } from "./find.js";
export { PeriodProver } from "./prover.js";
export type { Period, PeriodResult, ProvedPeriod, UnprovedPeriod } from "./result.js";
