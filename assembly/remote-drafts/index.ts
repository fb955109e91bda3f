// The kernels that let other machines draft a dense game: see "Many machines" in docs/kernels/drafts.md. They work on
// the memory of the splitting kernel, beside it, so this module must have no data. It is apart because no browser needs it.
export { completeReports } from "./complete";
export { draftReports } from "./draft";
export { addRewards, findChanges, listChosenParts } from "./parts";
export { MOST_CANDIDATES, REWARDS_PER_HEAP, Reports, WHOLE_ROUND } from "./reports";
