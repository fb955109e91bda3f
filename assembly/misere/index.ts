// The inner loops of the verification of a misere quotient. src/theory/misere/verifier.ts has the method.
export { addHeap, FAILS, HeapTables, invert, Monoid } from "./contexts";
export { firstCommon, pullBack, SET_ALIGNMENT, takeRest, unite } from "./sets";
