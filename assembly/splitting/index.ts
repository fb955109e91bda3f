// The kernels for octal and hexadecimal codes and Grundy's game. docs/kernels/splitting.md explains the methods and
// defines the terms. This file is the contract with the host, and the entry of every thread that shares a run.
import { reachPages } from "../shared/memory-size";
import { workOnDrafts } from "./drafts/index";
import { BUSY, DRAFT_RUN, NO_RUN, PAGES, RUN_KIND, read, sleepIfIdle } from "./schedule";
import { workOnSparse } from "./sparse/index";
import { SplitTable } from "./table";

export { allFinished, QUEUE_BYTES } from "../shared/work-queue";
export { fillDirect, storeValue } from "./direct";
export * from "./drafts/index";
export { bestMask, countKeys } from "./mask";
export { completeTotal, fillHeap, fillTotal, offerBatch, PAIR_SCRATCH_ROWS, PairSets, workOnBatch } from "./pair-sets";
export { LONGEST_TAKE, RULES_BYTES, TAKE_LIST_BYTES, UNEQUAL_OFFSET } from "./rules";
export {
  BUSY,
  DRAFT_RUN,
  FAILED,
  FILLED,
  LIMIT,
  LOCK,
  NO_RUN,
  NO_SLOT,
  PAGES,
  PIECE_LENGTH,
  PREPARING,
  PROVING,
  RUN_KIND,
  SPARSE_RUN,
  THREAD_RECORD_BYTES,
  THREAD_RECORDS,
} from "./schedule";
export * from "./sparse/index";
export { markPairs } from "./splits";
export { copyBytes, fillMirror, listRare, NO_HEAP, packBytes, SPARSE_VALUE_BOUND, SplitTable } from "./table";
export { fillUnsplit, MOST_MOVES_FOR_BITS, UNSPLIT_MARKS_BYTES } from "./unsplit";

function workOnce(table: SplitTable, threadIndex: u32): bool {
  const schedule = table.schedule;
  if (read(schedule, RUN_KIND) === NO_RUN) return false;
  atomic.add<u32>(schedule + BUSY, 1);
  // Read again: the host may have closed the run before it could see this thread as busy.
  const kind = read(schedule, RUN_KIND);
  reachPages(read(schedule, PAGES));
  const worked =
    kind !== NO_RUN && (kind === DRAFT_RUN ? workOnDrafts(table, threadIndex) : workOnSparse(table, threadIndex));
  atomic.sub<u32>(schedule + BUSY, 1);
  return worked;
}

/** Does one short piece of the open run, if there is any. */
export function work(table: SplitTable, threadIndex: u32): bool {
  const worked = workOnce(table, threadIndex);
  if (threadIndex > 0) sleepIfIdle(table.schedule, threadIndex, worked);
  return worked;
}
