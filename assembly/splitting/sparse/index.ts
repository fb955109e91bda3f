// Guess and prove: what the host calls, and the order in which a thread looks for work.
import { SplitTable } from "../table";
import { guess, prepareFar } from "./guess";
import { prove } from "./prove";

export { DECODERS_ALIGNMENT, DECODERS_BYTES, writeDecodeList, writeDecoders } from "./decode";
export { FAR_PART_BYTES, FarPart, LIST_BYTES_PER_HEAP, LIST_BYTES_PER_PART, writeFarLists } from "./far";
export { guessEachByMarks, MOST_SHARED_PARTS, showGuesses } from "./guess";
export { GUESS_MARKS_BYTES } from "./guess-by-marks";
export { NEAR_MOVE_BYTES } from "./near";
export { PLANE_EXTRA_BYTES } from "./planes";
export { PLANE_TRAVEL, PROOF_BYTES_PER_VALUE, PROOF_FIXED_BYTES } from "./prove";
export { CHUNK_RANKS, LANES, NO_RANK, writeRanks } from "./ranks";
export { fillRings } from "./rings";
export { CHECK_BYTES, chooseTerms, MOST_SCREENED_CHUNKS } from "./screen";
export { ROW_BYTES, SET_RING, STEP } from "./sets";
export { TERM_BYTES } from "./terms";

/** Helpers put the guess first: it is the serial part, and the calling thread is often away with its consumer. */
export function workOnSparse(table: SplitTable, threadIndex: u32): bool {
  if (threadIndex === 0) return prove(table, threadIndex) || guess(table) || prepareFar(table);
  return threadIndex < table.proverCount && (guess(table) || prepareFar(table) || prove(table, threadIndex));
}
