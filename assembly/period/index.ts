// The arithmetic of the period search; src/theory/period/index.ts explains the method. No function keeps anything
// between calls: every region is scratch that the host fills first.
export { unequalBytes } from "./compare";
export { extend, FINGERPRINT_BYTES, joined } from "./fingerprint";
export { leastShift, SLOT_BYTES, SLOTS_PER_WINDOW } from "./least-shift";
export { NO_PERIOD, smallSubtractionPeriod, TABLE_MARGIN, TOO_HARD } from "./small-subtraction";
