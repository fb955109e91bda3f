// The kernel for subtraction games. docs/kernels/subtraction.md works through each method.
export { HEAP_LIST_BYTES, listHeaps, MoveBitset, setMoveBits } from "./move-bitset";
export {
  advanceBatch,
  beginBatch,
  PASS_PIECES,
  PIPELINE_HEADER_BYTES,
  SEGMENT_PIECES,
  TILE_PIECES,
  takePiece,
} from "./pipeline";
export { countOptions, fillRuns, OptionCounts } from "./runs";
export { MAX_LISTED_CEILING } from "./scatter";
export { convertMoves, SEGMENT_SLOT_BYTES, Sieve } from "./sieve";
export { copyBytes, widen } from "./table";
export {
  BYTE_CEILING,
  GATHER,
  GATHER_OUTCOMES,
  SCATTER,
  SCATTER_LISTED,
  TILE_HEADER_BYTES,
  TILE_HEAPS,
  Tiles,
  WORD_CEILING,
} from "./tiles-layout";
export { BUCKET_HEAPS, OFFSET_LIST_BYTES, SEGMENT_HEAPS } from "./tuning";
