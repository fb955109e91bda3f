// Guess and prove: what the host calls, and the order in which a thread looks for work.
import { SplitTable } from "../table";
import { guess, prepareFar } from "./guess";
import { prove } from "./prove";

export {
  CHUNK_RANKS,
  DECODERS_ALIGNMENT,
  DECODERS_BYTES,
  LANES,
  SET_BYTES,
  SET_RING,
  WORD_CHUNKS,
  writeDecodeList,
  writeDecoders,
  writeRanks,
} from "./decode";
export { fillRings, RING_EXTRA_BYTES, STEP, SUMS_BYTES_PER_WORD } from "./far";
export { GUESS_MARKS_BYTES } from "./guess-by-marks";
export { ROW_BYTES, ROW_HEAPS, ROW_RANKS, ROWS_OFFSET } from "./near-rows";
export { PLANE_EXTRA_BYTES, PROOF_BYTES_PER_VALUE, PROOF_FIXED_BYTES } from "./prove";

/** Helpers put the guess first: it is the serial part, and the calling thread is often away with its consumer. */
export function workOnSparse(table: SplitTable, threadIndex: u32): bool {
  if (threadIndex === 0)
    return prove(table, threadIndex) || guess(table, threadIndex) || prepareFar(table, threadIndex);
  return (
    threadIndex < table.proverCount &&
    (guess(table, threadIndex) || prepareFar(table, threadIndex) || prove(table, threadIndex))
  );
}
