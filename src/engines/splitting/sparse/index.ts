// The host's side of guess and prove, which is the sparse space method of Winning Ways (Berlekamp, Conway and Guy) with
// its two halves apart. The guess for a heap needs only the rare heaps, and assumes that no new one comes. The proof
// checks that assumption later, a block at a time and on any thread. So a heap costs much the same however large it is.
// See assembly/splitting/sparse/guess.ts and prove.ts.
//
// A run guesses and proves with one fixed rare list. It stays open between calls, so that helpers work on while the
// consumer has a block, and it ends at the first guess that fails.
import { SPARSE_RUN, SPARSE_VALUE_BOUND, STEP } from "../../../generated/splitting.js";
import type { Job } from "../../../runtime/job.js";
import type { Archive } from "../archive.js";
import { choose } from "../methods.js";
import type { Schedule } from "../schedule.js";
import { copySlotsFor, MARGIN, type SplitTable } from "../table.js";
import { CompiledGuess, canCompile } from "./compiled.js";
import { cheapestOf, type GuessMethod } from "./plans.js";
import { prepareProofs } from "./proofs.js";
import { type Sample, sampleRecentValues } from "./sample.js";
import { Tiers } from "./tiers.js";
import {
  FAILED_GUESS_HEAPS,
  FAILED_GUESS_HEAPS_PER_RARE,
  GROWTH_FOR_NEW_SAMPLE,
  HEAPS_PER_GUESS_CYCLE,
  LARGEST_PIECE,
  LATE_SAMPLE_HEAPS,
  LEAST_COMPILED_JOB,
  LEAST_COMPILED_LENGTH,
  LEAST_COPIED_RUN,
  LEAST_PIECE,
  LEAST_SCREENED_JOB,
  LEAST_TOP_SHARE,
  LONGEST_COPIED_RUN,
  MOST_SCREENING_THREADS,
  RECENT_RARE_HEAPS,
  SCREEN_BATCH,
  SHORT_JOB_HEAPS,
} from "./tuning.js";

/** The kernels assume that every take is legal and that no move empties the heap, with room to start a run early. */
const LEAST_LENGTH = 2048;
/** The ways to guess that serve any game, and any job. */
const GENERAL_GUESSES: readonly GuessMethod[] = ["guess-by-marks", "far-decoded", "far-rings"];

/** A rare heap beyond the head of a sliding table. Its partners have left the window. */
export interface LateHeap {
  readonly heap: number;
  readonly value: number;
}

/** The copy area holds, for each late heap, its partners in a run and a margin. */
export function mostLateHeaps(capacity: number): number {
  return Math.floor(copySlotsFor(capacity) / (LEAST_COPIED_RUN + MARGIN + 2));
}

/** A sample, the table and threads that it was taken for, and the scratch made from it once a run has needed that. */
interface Setup extends Pick<SplitTable, "scratchVersion" | "length" | "valueBound" | "mask"> {
  readonly threadCount: number;
  readonly sample: Sample;
  scratch?: Scratch;
}

interface Scratch {
  readonly tiers: Tiers;
  readonly compiled: CompiledGuess | undefined;
}

/** A new sample discards the hints, so it is taken less often once there are any. */
function lastLengthFor({ length, scratch }: Setup): number {
  const { unused, early, late } = GROWTH_FOR_NEW_SAMPLE;
  return length * (scratch ? (length < LATE_SAMPLE_HEAPS ? early : late) : unused);
}

export class SparseMethod {
  private readonly leastTopShare: number;
  private setup: Setup | undefined;
  /** The slot at which the open run must end. */
  private runEnd: number = 0;
  /** The slot up to which its threads may work so far. */
  private allowed: number = 0;
  /** The length of the rare list without the late heaps, which the open run adds to it. */
  private listed: number = 0;
  private lastRareHeap: number = 0;

  constructor(
    private readonly table: SplitTable,
    private readonly schedule: Schedule,
    private readonly job: Job,
    private readonly to: number,
  ) {
    this.leastTopShare = LEAST_TOP_SHARE[to < SHORT_JOB_HEAPS ? "shortJob" : "longJob"];
  }

  get isRunning(): boolean {
    return this.schedule.isOpen;
  }

  get isPossible(): boolean {
    const { table } = this;
    return table.length >= LEAST_LENGTH && table.valueBound <= SPARSE_VALUE_BOUND && table.listsRare;
  }

  /** Whether a whole table does better by this method than directly. It may free the scratch, so no run may be open. */
  isFaster(): boolean {
    const { table } = this;
    if (!this.isPossible) return false;
    const { rareCount } = table;
    const recent = Math.min(rareCount, RECENT_RARE_HEAPS);
    const failureCost = Math.max(FAILED_GUESS_HEAPS, rareCount * FAILED_GUESS_HEAPS_PER_RARE);
    if (recent > 0 && table.length - table.rareList(rareCount)[2 * (rareCount - recent)] < recent * failureCost) {
      return false;
    }
    const { sample } = this.currentSetup();
    const method = cheapestOf(sample.plans, GENERAL_GUESSES);
    const isLongEnough =
      table.length >= Math.min(LATE_SAMPLE_HEAPS, HEAPS_PER_GUESS_CYCLE * sample.plans[method].cycles);
    return method !== "guess-by-marks" && isLongEnough && sample.topShare >= this.leastTopShare;
  }

  private isCurrent(setup: Setup | undefined): setup is Setup {
    const { table } = this;
    return (
      setup?.scratchVersion === table.scratchVersion &&
      setup.valueBound === table.valueBound &&
      setup.mask === table.mask &&
      setup.threadCount === this.schedule.threadCount &&
      table.length <= lastLengthFor(setup)
    );
  }

  private currentSetup(): Setup {
    if (this.isCurrent(this.setup)) return this.setup;
    const { table } = this;
    table.freeScratch();
    const { scratchVersion, length, valueBound, mask } = table;
    const { threadCount } = this.schedule;
    const sample = sampleRecentValues(table, threadCount);
    this.setup = { scratchVersion, length, valueBound, mask, threadCount, sample };
    return this.setup;
  }

  private chooseGuess({ sample, threadCount }: Setup, hasLateHeaps: boolean): GuessMethod {
    const { table } = this;
    const canScreen = table.splitTakes.length === 1;
    const isCompilable = !hasLateHeaps && canCompile(table);
    const heapsLeft = this.to - table.length;
    // Each new rare heap would need a new program.
    const hasSettled = table.length >= Math.max(LEAST_COMPILED_LENGTH, 2 * table.lastListedHeap);
    const methods = [...GENERAL_GUESSES];
    if (isCompilable && hasSettled && heapsLeft >= LEAST_COMPILED_JOB) methods.push("compiled-guess");
    const repaysScreen = Math.min(heapsLeft, table.length) >= LEAST_SCREENED_JOB;
    if (canScreen && repaysScreen && threadCount <= MOST_SCREENING_THREADS) methods.push("far-screened");
    return choose(this.job, cheapestOf(sample.plans, methods), {
      "guess-by-marks": true,
      "far-decoded": true,
      "far-rings": true,
      "far-screened": canScreen,
      "compiled-guess": isCompilable,
    });
  }

  private prepareScratch(setup: Setup, hasLateHeaps: boolean): Scratch {
    const { table, job } = this;
    const { sample, threadCount } = setup;
    const method = this.chooseGuess(setup, hasLateHeaps);
    const tiers = new Tiers(table, sample.plans[method], job, threadCount);
    const compiled =
      method === "compiled-guess" ? new CompiledGuess(table, this.schedule, sample.plans[method].chunks) : undefined;
    prepareProofs(table, sample.planeRanks, threadCount, job.memory);
    return { tiers, compiled };
  }

  /** Starts a run at the table's end. Late heaps need the archive. */
  open(lateHeaps: readonly LateHeap[], archive: Archive | undefined): void {
    const { table } = this;
    const { splitTakes, end } = table;
    if (lateHeaps.length > 0 && table.copySlots === 0) table.addCopyArea();
    // A compiled guess has its rare heaps in its code.
    const compiledFor = this.setup?.scratch?.compiled?.rareCount;
    if (compiledFor !== undefined && (compiledFor !== table.rareCount || lateHeaps.length > 0)) this.setup = undefined;
    const setup = this.currentSetup();
    setup.scratch ??= this.prepareScratch(setup, lateHeaps.length > 0);
    // The margin serves the takes, the lead, and the rounding to whole steps.
    table.updateRanks(Math.max(table.lastListedHeap + SCREEN_BATCH.span, table.fields.get("hintRange")) + 2 * MARGIN);

    const listed = table.rareCount;
    // The sets of the slots just before the run serve its larger takes.
    const lead = splitTakes[splitTakes.length - 1] - splitTakes[0];
    const from = Math.floor((end - lead) / STEP) * STEP;
    this.allowed = end;
    this.listed = listed;
    this.lastRareHeap = lateHeaps.at(-1)?.heap ?? table.lastListedHeap;
    setup.scratch.tiers.startRun(listed + lateHeaps.length, from);
    setup.scratch.compiled?.startRun();
    table.fields.set({ firstGuess: end, rareCount: listed + lateHeaps.length });
    this.runEnd = archive && lateHeaps.length > 0 ? this.copyPartners(lateHeaps, archive) : table.capacity;
    table.workspace.kernel.writeDecodeList(table.address);
    this.schedule.open(SPARSE_RUN, from, end);
  }

  /**
   * Copies the partners of the late heaps from the archive to the copy area, and returns the slot at which they run
   * out. The kernels look for a partner at a slot less a rare heap, so each late heap is listed as the negative number
   * that leads to its copy. A copy keeps its heaps' parity, on which their ranks depend.
   */
  private copyPartners(lateHeaps: readonly LateHeap[], archive: Archive): number {
    const { table, listed } = this;
    const room = Math.floor(table.copySlots / lateHeaps.length);
    // With a run no longer than the head, less a step, even the partners of the earliest late heap are in the archive.
    const run = Math.min(room - MARGIN - 1, table.headLength - STEP, table.capacity - table.end, LONGEST_COPIED_RUN);
    // Of the margin, a step follows the run, since guesses fill whole steps; the rest serves the takes and the lead.
    const before = MARGIN - STEP;
    const rare = table.rareList(listed + lateHeaps.length);
    for (const [index, { heap, value }] of lateHeaps.entries()) {
      const firstPartner = table.length - heap - before;
      const base = table.copyStart + index * room;
      const slot = base + Math.abs((base - firstPartner) % 2);
      archive.read(table.slots(slot, slot + run + MARGIN), firstPartner);
      table.workspace.kernel.writeRanks(table.address, slot, slot + run + MARGIN);
      rare.set([table.end - (slot + before), value], 2 * (listed + index));
    }
    return table.end + run;
  }

  /**
   * Adds some heaps below `limit` to the table; "failed" says that the guess for the next one did not hold. A run that
   * is over is closed. A replay knows every rare heap below `limit`, so it needs no proofs.
   */
  async advance(limit: number, mode: "prove" | "replay"): Promise<"advanced" | "failed"> {
    const { table, schedule } = this;
    const from = table.end;
    const last = Math.min(limit - table.shift, this.runEnd);
    // Rare heaps come in clusters, and all work beyond a failed guess is lost: so pieces grow with the gap since one.
    const halfGap = Math.floor((table.length - this.lastRareHeap) / 2 / LEAST_PIECE) * LEAST_PIECE;
    const largest = LARGEST_PIECE[schedule.threadCount > 2 ? "manyThreads" : "fewThreads"];
    const piece = Math.min(largest, Math.max(LEAST_PIECE, halfGap));
    const ahead = piece * (schedule.threadCount > 1 ? 2 * schedule.threadCount : 1);
    // A proof reads the mirror up to half its heap, and only proved values are there.
    this.allowed = Math.max(this.allowed, Math.min(last, from + ahead, 2 * from - 2));
    schedule.extend(this.allowed, mode === "prove" ? piece : 0);
    await this.setup?.scratch?.compiled?.guessUpTo(this.allowed);
    const reached = (): number => (mode === "prove" ? schedule.proved : schedule.filled);
    const goal = Math.min(last, from + piece);
    await schedule.workUntil(() => reached() >= Math.min(goal, schedule.failed));

    const end = reached();
    table.acceptGuesses(end);
    const hasFailed = end < last && end === schedule.failed;
    // The work that threads have done ahead is kept, by letting the run end where it has been allowed to reach.
    const wantsNewRun =
      !this.isCurrent(this.setup) || this.setup.scratch?.tiers.screen?.wantsMoreTerms(schedule.filled);
    if (wantsNewRun) this.runEnd = Math.min(this.runEnd, this.allowed);
    if (hasFailed || end === Math.min(last, this.runEnd)) await this.close();
    return hasFailed ? "failed" : "advanced";
  }

  /** Ends the open run. Guesses that are not yet in the table are lost. */
  async close(): Promise<void> {
    await this.schedule.close();
    this.table.fields.set({ rareCount: this.listed });
    this.setup?.scratch?.tiers.endRun(this.schedule.guessed);
  }
}
