// The search: values and outcomes of any game from its `moves` alone. solver.ts is the method, and these are its uses.
export { type Component, type MisereSearch, openMisereSearch } from "./misere.js";
export { openSearch, type Search, type SearchSettings } from "./search.js";
export { openGraph } from "./table.js";
