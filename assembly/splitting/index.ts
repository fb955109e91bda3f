// The kernels for octal and hexadecimal codes and Grundy's game. docs/kernels/splitting.md explains the methods and
// defines the terms. This file is the contract with the host, and the entry of every thread that shares a run.
import { workOnDirect } from "./direct";
import { guess, prepareFar } from "./guess";
import { prove } from "./prove";
import { BUSY, DIRECT_RUN, NO_RUN, RUN_KIND, read, sleepIfIdle } from "./schedule";
import { SplitTable } from "./table";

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
export { DRAFT_EXTRA_BYTES, fillDirect, SOLO_DRAFTS, storeValue } from "./direct";
export { fillRings, RING_EXTRA_BYTES, STEP, SUMS_BYTES_PER_WORD } from "./far";
export { GUESS_MARKS_BYTES } from "./guess-by-marks";
export { bestMask, countKeys } from "./mask";
export { ROW_BYTES, ROW_HEAPS, ROW_RANKS, ROWS_OFFSET } from "./near-rows";
export { fillHeap, fillPairs, PAIR_SCRATCH_ROWS, PairSets } from "./pair-sets";
export { PLANE_EXTRA_BYTES, PROOF_BYTES_PER_VALUE, PROOF_FIXED_BYTES } from "./prove";
export { LONGEST_TAKE, RULES_BYTES, TAKE_LIST_BYTES, UNEQUAL_OFFSET } from "./rules";
export {
  BUSY,
  DIRECT_RUN,
  FAILED,
  FILLED,
  LIMIT,
  NO_RUN,
  NO_SLOT,
  PIECE_LENGTH,
  PREPARING,
  PROVING,
  RUN_KIND,
  SPARSE_RUN,
  THREAD_RECORD_BYTES,
  THREAD_RECORDS,
} from "./schedule";
export { copyBytes, fillMirror, listRare, NO_HEAP, packBytes, SPARSE_VALUE_BOUND, SplitTable } from "./table";
export { fillUnsplit, MOST_MOVES_FOR_BITS, UNSPLIT_MARKS_BYTES } from "./unsplit";

/** Helpers put the guess first: it is the serial part, and the calling thread is often away with its consumer. */
function workOnSparse(table: SplitTable, threadIndex: u32): bool {
  if (threadIndex === 0)
    return prove(table, threadIndex) || guess(table, threadIndex) || prepareFar(table, threadIndex);
  return (
    threadIndex < table.proverCount &&
    (guess(table, threadIndex) || prepareFar(table, threadIndex) || prove(table, threadIndex))
  );
}

function workOnce(table: SplitTable, threadIndex: u32): bool {
  const schedule = table.schedule;
  if (read(schedule, RUN_KIND) === NO_RUN) return false;
  atomic.add<u32>(schedule + BUSY, 1);
  // Read again: the host may have closed the run before it could see this thread as busy.
  const kind = read(schedule, RUN_KIND);
  const worked = kind !== NO_RUN && (kind === DIRECT_RUN ? workOnDirect(table) : workOnSparse(table, threadIndex));
  atomic.sub<u32>(schedule + BUSY, 1);
  return worked;
}

/** Does one short piece of the open run, if there is any. */
export function work(table: SplitTable, threadIndex: u32): bool {
  const worked = workOnce(table, threadIndex);
  if (threadIndex > 0) sleepIfIdle(table.schedule, threadIndex, worked);
  return worked;
}
