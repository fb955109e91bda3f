// What the asynchronous calls need of the planner. They get it from `loadPlanner`, and only once they have read their
// arguments, which the caller may go on to change.
export { subjectOf, withCheckpoint } from "../checkpoints.js";
export { collect } from "../collect.js";
export { computePeriod } from "../period.js";
export { openSource, withSource } from "../rows.js";
export { openSum } from "../sum.js";
