// The host's side of assembly/splitting/drafts, in the scratch of a whole table. Between runs it lists the parts again
// and brings the bytes that the search reads up to date.
import {
  DRAFT_FIXED_BYTES,
  DRAFT_RUN,
  DRAFT_VALUE_BOUND,
  Drafting,
  LISTED_SCORE,
  MARKED_TOTALS,
  STRETCH,
  THREAD_BYTES,
} from "../../generated/splitting.js";
import { powerOfTwoAbove } from "../../numbers/integers.js";
import type { Job } from "../../runtime/job.js";
import type { Struct } from "../../runtime/wasm/struct.js";
import { inCacheLines } from "../../runtime/wasm/workspace.js";
import { choose } from "./methods.js";
import { Pace } from "./pace.js";
import type { Schedule } from "./schedule.js";
import { BYTES_PER_SLOT, type SplitTable } from "./table.js";
import {
  DRAFT_MARKS,
  FEW_THREADS,
  FIRST_MARK_MS,
  GROUPS_PER_THREAD,
  GROWTH_PER_LIST,
  LEAST_HEAPS_FOR_DRAFTS,
  LEAST_HEAPS_PER_LIST,
  LEAST_TIMED_MS,
  LISTED_SHARE,
  MARKED_RARE_SHARE,
  SAVING_TO_LIST,
} from "./tuning.js";

/** The kernels assume that every take is legal, and that a whole stretch past half of a heap is known. */
export const LEAST_LENGTH = 4 * STRETCH;
/** Three for the search, two for a score, and a share of the list. */
const SCRATCH_PER_SLOT = 5 + 8 * LISTED_SHARE;

/** The scratch, and what it was laid out for. */
export interface Scratch extends Pick<SplitTable, "scratchVersion" | "valueBound"> {
  readonly fields: Struct<typeof Drafting>;
  readonly threadCount: number;
  /** The slots that it has room for. */
  readonly room: number;
  /** How many have their bytes, as larger parts and as smaller ones. */
  largeParts: number;
  smallParts: number;
  /** The list of parts serves below this heap, under this mask. */
  list?: { readonly until: number; readonly mask: number };
}

/** Allocates the kernels' scratch for the slots below `room`. The scores start so that `parts` are listed again. */
export function layOutDrafting(
  table: SplitTable,
  room: number,
  threadCount: number,
  parts: Uint32Array,
): Struct<typeof Drafting> {
  const { workspace, valueBound, splitTakes } = table;
  // The totals of a group should fill two whole runs of marks.
  const span = splitTakes[splitTakes.length - 1] - splitTakes[0];
  const groupHeaps = span < MARKED_TOTALS ? 2 * MARKED_TOTALS - span : MARKED_TOTALS;
  const groupCount = threadCount > 1 ? GROUPS_PER_THREAD * threadCount : 1;
  // So that threads share no cache line.
  const draftBytes = inCacheLines(DRAFT_FIXED_BYTES + valueBound / 8);
  const partRoom = Math.ceil(room * LISTED_SHARE);
  const smallBytes = inCacheLines(room + 4 * STRETCH);
  const rows = workspace.allocate(threadCount * THREAD_BYTES + DRAFT_VALUE_BOUND);
  const scores = workspace.allocate(2 * (room + 64));
  const scoreOf = workspace.view(Int16Array, scores, room);
  // Scores that differ, so that the parts do not all drop out at once.
  for (let at = 0; at < parts.length; at += 2) scoreOf[parts[at]] = LISTED_SCORE * (1.1 + (at % 32) / 16);
  const fields = workspace.struct(Drafting, {
    rows: Math.ceil(rows / DRAFT_VALUE_BOUND) * DRAFT_VALUE_BOUND,
    lows: workspace.allocate(smallBytes + room) + smallBytes,
    highs: workspace.allocate(room),
    parts: workspace.allocate(8 * partRoom),
    drafts: workspace.allocate(groupCount * groupHeaps * draftBytes),
    scores,
    partRoom,
    draftBytes,
    groupHeaps,
    groupCount,
  });
  table.fields.set({ drafts: fields.address });
  return fields;
}

export type DraftsClass = new (...parts: ConstructorParameters<typeof DraftMethod>) => DraftMethod;

export class DraftMethod {
  private readonly pace: Pace;
  private scratch: Scratch | undefined;
  /** A copy of the last list, since the table may free its scratch at any time. */
  private parts: Uint32Array = new Uint32Array();
  /** The least that a mark has taken on one thread. A burst of rare heaps would make any average too high. */
  private markMs: number | undefined;
  private firstListedAt: number | undefined;

  constructor(
    protected readonly table: SplitTable,
    protected readonly schedule: Schedule,
    protected readonly job: Job,
    protected readonly to: number,
  ) {
    this.pace = new Pace(table);
  }

  get isPossible(): boolean {
    return this.table.length >= LEAST_LENGTH && this.table.valueBound <= DRAFT_VALUE_BOUND;
  }

  /** Whether it beats the direct method, and has the memory to. */
  get isFaster(): boolean {
    const { table } = this;
    const bytes =
      BYTES_PER_SLOT * table.capacity + SCRATCH_PER_SLOT * this.room + THREAD_BYTES * this.schedule.threadCount;
    return this.isPossible && table.length >= LEAST_HEAPS_FOR_DRAFTS && bytes <= this.job.memory;
  }

  /** The expected time for a heap, while rare heaps come seldom. */
  get heapMs(): number {
    const marks = DRAFT_MARKS + Math.max(this.table.rareCount, this.parts.length / 2);
    return (marks * (this.markMs ?? FIRST_MARK_MS)) / this.schedule.threadCount;
  }

  private get room(): number {
    return Math.min(this.table.capacity, this.to + 1, powerOfTwoAbove(this.table.length));
  }

  /** Proves some heaps below `limit`. The last may have a value that has reached the bound. */
  async advance(limit: number): Promise<void> {
    const { table, schedule } = this;
    const { kernel } = table.workspace;
    const from = table.length;
    const scratch = this.currentScratch();
    const { fields } = scratch;
    const until = this.listParts(scratch);
    const groupHeaps = fields.get("groupHeaps");
    // Enough groups to keep every thread busy, and whole ones if possible.
    const groups = Math.max(Math.ceil((this.pace.startBlock() - from) / groupHeaps), 4 * fields.get("groupCount") - 3);
    // The smaller part of every split that a search reads must be known by now.
    const end = Math.min(limit, until, scratch.room, from + groups * groupHeaps, 2 * (from - STRETCH));
    const smallParts = (end >> 1) + 1;
    kernel.fillLargeParts(table.address, scratch.largeParts, from);
    kernel.fillSmallParts(table.address, scratch.smallParts, smallParts);
    schedule.open(DRAFT_RUN, from, from);
    schedule.extend(end, 0);
    await schedule.workUntil(() => schedule.filled >= Math.min(end, schedule.failed));
    await schedule.close();
    // A kernel that stops early has stored the value at which it stopped.
    table.acceptDirect(Math.min(end, schedule.filled + 1));
    const ms = this.pace.endBlock();
    const markMs = (ms * scratch.threadCount) / (table.length - from) / (DRAFT_MARKS + fields.get("partCount"));
    if (ms > LEAST_TIMED_MS) this.markMs = Math.min(this.markMs ?? markMs, markMs);
    scratch.largeParts = table.length;
    scratch.smallParts = smallParts;
  }

  protected currentScratch(): Scratch {
    const { table, scratch } = this;
    const isCurrent =
      scratch?.scratchVersion === table.scratchVersion &&
      scratch.valueBound === table.valueBound &&
      scratch.threadCount === this.schedule.threadCount &&
      scratch.room > table.length;
    this.scratch = isCurrent ? scratch : this.layOut();
    return this.scratch;
  }

  private layOut(): Scratch {
    const { table, room } = this;
    const { valueBound } = table;
    const { threadCount } = this.schedule;
    // Scratch that is new may be that of guess and prove, which would have to be made again.
    if (this.scratch?.scratchVersion === table.scratchVersion) table.freeScratch();
    const fields = layOutDrafting(table, room, threadCount, this.parts);
    return {
      fields,
      scratchVersion: table.scratchVersion,
      valueBound,
      threadCount,
      room,
      largeParts: 1,
      smallParts: 1,
    };
  }

  /** Lists them if that is due, for `threadCount` threads. Returns the heap at which it is due again. */
  protected listParts(
    scratch: Scratch,
    threadCount: number = scratch.threadCount,
    rareShare: number = MARKED_RARE_SHARE,
  ): number {
    const { table } = this;
    const { fields, list } = scratch;
    if (list?.mask === table.mask && table.length < list.until) return list.until;
    const { length, listsRare, rareCount, workspace } = table;
    const areFew = listsRare && rareCount <= length * rareShare * table.splitTakes.length;
    const isRareFirst =
      choose(this.job, areFew ? "drafts-rare-first" : "drafts-plain", {
        "drafts-plain": true,
        "drafts-rare-first": listsRare,
      }) === "drafts-rare-first";
    const growth = GROWTH_PER_LIST[threadCount > FEW_THREADS ? "manyThreads" : "fewThreads"];
    // A resumed table starts with an empty list, under which a heap costs five times as much. So its first lists come sooner.
    this.firstListedAt ??= length;
    const heaps = Math.max(
      LEAST_HEAPS_PER_LIST,
      Math.floor(Math.min(length * growth, (length - this.firstListedAt) / 2)),
    );
    fields.set({ listedRare: isRareFirst ? rareCount : 0, scorePerMark: LISTED_SCORE / SAVING_TO_LIST / heaps });
    const isWhole = workspace.kernel.listParts(table.address, length) !== 0;
    fields.set({ marksRare: isRareFirst && isWhole });
    this.parts = workspace.view(Uint32Array, fields.get("parts"), 2 * fields.get("partCount")).slice();
    scratch.list = { until: length + heaps, mask: table.mask };
    return scratch.list.until;
  }
}
