// The inner loops of the verification of a misere quotient. src/theory/misere/verifier.ts has the method.
export { addHeap, FAILS, HeapTables, invert, Monoid } from "./contexts";
export { clear, firstCommon, pullBack, SET_ALIGNMENT, startsSooner, takeRest, unite } from "./sets";
