// The search: values and outcomes of any game from its `moves` alone. solver.ts is the method, and these are its uses.

export { openSearch, type Search } from "./search.js";
export { type Component, openSumSearch, type SumSearch } from "./sum.js";
export { openGraph } from "./table.js";
