// The host's side of assembly/splitting/sparse/guess.ts: it lays out the scratch of the guess, and for each run divides
// the rare list into tiers, and the far tier into parts.
import {
  DECODERS_ALIGNMENT,
  DECODERS_BYTES,
  FAR_PART_BYTES,
  FarPart,
  GUESS_MARKS_BYTES,
  LANES,
  MOST_SHARED_PARTS,
  NEAR_MOVE_BYTES,
  ROW_BYTES,
  STEP,
} from "../../../generated/splitting.js";
import type { Job } from "../../../runtime/job.js";
import { choose } from "../methods.js";
import type { SplitTable } from "../table.js";
import type { GuessPlan } from "./plans.js";
import { Rings } from "./rings.js";
import { Screen } from "./screen.js";
import { LEAST_PART_WORK, SHARED_DISTANCE, THREADS_PER_PART } from "./tuning.js";

export class Tiers {
  private readonly rings: Rings | undefined;
  private readonly mostSharedParts: number;
  private readonly nearCount: number;
  readonly screen: Screen | undefined;

  constructor(
    private readonly table: SplitTable,
    private readonly plan: GuessPlan,
    private readonly job: Job,
    private readonly threadCount: number,
  ) {
    const { workspace } = table;
    const { chunks, ringChunks } = plan;
    this.mostSharedParts = plan.isScreened ? 1 : Math.min(MOST_SHARED_PARTS, Math.ceil(threadCount / THREADS_PER_PART));
    this.nearCount = this.countNearer(LANES);
    // One more row takes what lies beyond the chunks.
    const setsBytes = (chunks + 1) * ROW_BYTES;
    const unaligned = workspace.allocate(DECODERS_ALIGNMENT + DECODERS_BYTES);
    table.fields.set({
      isGuessedByHost: false,
      screensLastPart: plan.isScreened ?? false,
      chunks,
      sets: workspace.allocate((1 + this.mostSharedParts) * setsBytes),
      setsBytes,
      nearCount: this.nearCount,
      sharedDistance: SHARED_DISTANCE,
      marks: workspace.allocate(GUESS_MARKS_BYTES),
      decoders: Math.ceil(unaligned / DECODERS_ALIGNMENT) * DECODERS_ALIGNMENT,
      farParts: workspace.allocate((1 + this.mostSharedParts) * FAR_PART_BYTES),
      ringCount: ringChunks.length,
    });
    workspace.kernel.writeDecoders(table.address);
    this.writeCommonValues();
    this.writeNearMoves();
    this.rings = ringChunks.length > 0 ? new Rings(table, plan, job.memory) : undefined;
    this.screen = this.rings && plan.isScreened ? new Screen(table, this.rings) : undefined;
  }

  /** How many listed rare heaps have their partners nearer than `distance`. */
  private countNearer(distance: number): number {
    const { rareCount, splitTakes } = this.table;
    const rare = this.table.rareList(rareCount);
    let count = 0;
    while (count < rareCount && rare[2 * count] + splitTakes[0] < distance) count++;
    return count;
  }

  private writeCommonValues(): void {
    const { table } = this;
    const { workspace, valueBound } = table;
    const commonValues = workspace.allocate(2 * valueBound);
    const values = workspace.view(Uint16Array, commonValues, valueBound);
    for (let key = 0; key < valueBound; key++) values[key] = table.commonValue(key & 1, key >> 1);
    table.fields.set({ commonValues });
  }

  private writeNearMoves(): void {
    const { table } = this;
    const { workspace } = table;
    const moves = table.oneHeapTakes.map((take) => ({ distance: take, other: 0 }));
    const rare = table.rareList(this.nearCount);
    for (let at = 0; at < rare.length; at += 2) {
      for (const take of table.splitTakes) moves.push({ distance: rare[at] + take, other: rare[at + 1] });
    }
    const nearMoves = workspace.allocate(moves.length * NEAR_MOVE_BYTES);
    const written = new Set<string>();
    let move = nearMoves;
    for (const { distance, other } of moves) {
      if (written.has(`${distance} ${other}`)) continue;
      written.add(`${distance} ${other}`);
      workspace.view(Uint16Array, move, 8).fill(other);
      workspace.view(Uint32Array, move + 16, 1)[0] = 2 * distance;
      move += NEAR_MOVE_BYTES;
    }
    table.fields.set({ nearMoves, nearMovesEnd: move });
  }

  /** Divides the rare list for a run from slot `from`. Late heaps will bring its length to `rareCount`. */
  startRun(rareCount: number, from: number): void {
    const { table, rings } = this;
    const { workspace } = table;
    rings?.addRareHeaps();
    const shared = this.sharedStarts(rareCount);
    const ownEnd = shared[0] ?? rareCount;
    const farStart = rings ? this.countNearer(STEP) : ownEnd;
    const starts = [farStart, ...shared];
    for (const [index, first] of starts.entries()) {
      const end = starts[index + 1] ?? rareCount;
      const ringsEnd = Math.max(first, Math.min(end, rings?.served ?? 0));
      workspace.structAt(FarPart, table.fields.get("farParts") + index * FAR_PART_BYTES).set({ first, ringsEnd, end });
    }
    table.fields.set({ farStart, farPartCount: starts.length });
    this.screen?.chooseTerms(starts[starts.length - 1]);
    rings?.startRun(from);
  }

  /** Where the parts that any thread may sum begin in the list. */
  private sharedStarts(rareCount: number): number[] {
    const first = this.countNearer(SHARED_DISTANCE);
    const count = rareCount - first;
    const worthwhile = Math.floor((count * this.plan.chunks) / LEAST_PART_WORK);
    const usual = this.threadCount > 1 && worthwhile > 0 ? "far-shared" : "far-serial";
    const isPossible = { "far-serial": true, "far-shared": count > 0 && this.plan.chunks > 0 };
    if (choose(this.job, usual, isPossible) === "far-serial") return [];
    const parts = Math.min(this.mostSharedParts, usual === "far-shared" ? worthwhile : count);
    return Array.from({ length: parts }, (_, part) => first + Math.floor((part * count) / parts));
  }

  endRun(guessed: number): void {
    this.rings?.endRun(guessed);
  }
}
