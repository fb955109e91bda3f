// Counts values and sums them for the checksum, fast enough not to slow the fastest kernel: by vectors where they are
// all small (few.ts), and otherwise one at a time (each.ts). `values` is always a run of `count` unsigned integers,
// of `width` bytes each.
export { COUNTERS_BY_PARITY, COUNTERS_PER_PARITY, countByParity, countEach, LAST_HEAP_COUNTER } from "./each";
export {
  countThree,
  FEW_CHUNK,
  FEW_LARGEST_VALUE,
  FEW_MOST_VALUES,
  fewResult,
  sumFew,
} from "./few";
export { largest } from "./largest";
