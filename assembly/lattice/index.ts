// Games on two heaps whose moves are vectors: strips.ts finds values, and pairs.ts cold positions.
export { BAND_PROGRESS_BYTES, isBandDone, openBands, takePiece } from "./bands";
export { COUNTERS, Counts } from "./counts";
export {
  ANY_OTHERS,
  CellClass,
  LANES,
  MOST_PLAIN_RAYS,
  NO_OTHERS,
  ONE_GENERAL_RAY,
  SCRATCH_BYTES,
  SLAB_VALUES,
  StripMove,
  StripRay,
  StripTable,
  Summaries,
} from "./layout";
export { SQUARE_BYTES } from "./mirror";
export { findPairs, PAIR_SEARCH_BYTES, PairTask, seedPair } from "./pairs";
export { LIST_BYTES, LIST_BYTES_PER_SLAB } from "./slabs";
export { copyRows } from "./table";
export { BAND_ROWS, MOST_RAYS } from "./tuning";
