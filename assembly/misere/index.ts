// The inner loops of the search for a misere quotient. In src/theory/misere, verifier.ts drives those on sets and
// contexts, product.ts those on products, and reduce.ts those on partitions.
export { addHeap, FAILS, HeapTables, invert, Monoid } from "./contexts";
export { lookUp, renumber, splitBy } from "./partition";
export { Element, judge, multiply, Product, reachBy, times } from "./product";
export { clear, firstCommon, pullBack, SET_ALIGNMENT, startsSooner, takeRest, unite } from "./sets";
