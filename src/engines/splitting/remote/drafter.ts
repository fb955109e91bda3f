// A worker thread's copy of one run's table. It follows the coordinator's log, and drafts batches from it.
import type { SplittingShape } from "../../../games/shapes/splitting.js";
import { REWARDS_PER_HEAP, type Kernel as RemoteKernel, Reports } from "../../../generated/remote-drafts.js";
import binary, { type Drafting, SplitTable as Layout } from "../../../generated/splitting.js";
import type { FetchBlob } from "../../../runtime/executor.js";
import type { Job } from "../../../runtime/job.js";
import type { Struct } from "../../../runtime/wasm/struct.js";
import { Workspace } from "../../../runtime/wasm/workspace.js";
import { layOutDrafting } from "../drafts.js";
import { SplitTable } from "../table.js";
import { RARE_SHARE } from "../tuning.js";
import { chosenBytes, place, remoteKernelOn } from "./kernel.js";
import { readLog } from "./log.js";
import { type DraftBatch, type DraftResult, decodePage, type Page } from "./messages.js";
import { TABLE_GROWTH } from "./tuning.js";

/** The kernels' scratch, and how far it is up to date. */
interface Scratch extends Pick<SplitTable, "scratchVersion" | "valueBound"> {
  readonly fields: Struct<typeof Drafting>;
  largeParts: number;
  smallParts: number;
  /** The mask under which the parts were listed, unless they have changed since. */
  listMask?: number;
}

export class Drafter {
  private pagesRead: number = 0;
  /** A bit for each heap in the list of parts. */
  private chosen: Uint8Array = new Uint8Array();
  private scratch: Scratch | undefined;

  private constructor(
    private readonly table: SplitTable,
    private readonly kernel: RemoteKernel,
  ) {}

  static async open(shape: SplittingShape): Promise<Drafter> {
    const workspace = await Workspace.open(binary);
    return new Drafter(new SplitTable(workspace, workspace.struct(Layout), shape), await remoteKernelOn(workspace));
  }

  /** A batch that comes late finds more values than it asks for, which does no harm. After a failure, close it. */
  async draft(batch: DraftBatch, job: Job, fetchBlob: FetchBlob): Promise<DraftResult> {
    const { table } = this;
    for await (const bytes of readLog(batch.log, this.pagesRead, fetchBlob)) {
      this.addPage(decodePage(bytes, table.length));
      this.pagesRead++;
    }
    if (table.length < batch.known) throw new Error("the job has fewer values than it says");
    this.makeRoom(batch.to);
    if (table.mask !== batch.mask) table.useMask(batch.mask);
    // The list of parts leaves the rare heaps out, so the rare list must have room for them all.
    if (table.hasMask) this.makeRoom(table.rareCount / RARE_SHARE);
    return this.writeReports(batch, this.prepare(batch), job);
  }

  private makeRoom(slots: number): void {
    const { table } = this;
    if (slots <= table.capacity) return;
    table.resize(Math.ceil(slots * TABLE_GROWTH));
    const chosen = new Uint8Array(chosenBytes(table.capacity));
    chosen.set(this.chosen);
    this.chosen = chosen;
  }

  private addPage({ values, changes }: Page): void {
    const { table } = this;
    this.makeRoom(table.length + values.length);
    for (let at = 0; at < values.length; at++) {
      table.append(values[at]);
      while (values[at] >= table.valueBound) table.raiseBoundIfReached();
    }
    const { chosen, scratch } = this;
    for (let at = 0; at < changes.length; at++) chosen[changes[at] >> 3] ^= 1 << (changes[at] & 7);
    if (scratch && changes.length > 0) scratch.listMask = undefined;
  }

  private currentScratch(): Scratch {
    const { table, scratch } = this;
    if (scratch?.scratchVersion === table.scratchVersion && scratch.valueBound === table.valueBound) return scratch;
    table.freeScratch();
    const fields = layOutDrafting(table, table.capacity, 1, new Uint32Array());
    const { scratchVersion, valueBound } = table;
    this.scratch = { fields, scratchVersion, valueBound, largeParts: 1, smallParts: 1 };
    return this.scratch;
  }

  /** Brings the scratch up to date, and returns the size of a group. */
  private prepare({ to, mask, scorePerMark }: DraftBatch): number {
    const { table } = this;
    const { workspace, address, length } = table;
    const scratch = this.currentScratch();
    const smallParts = Math.max(scratch.smallParts, (to >> 1) + 1);
    workspace.kernel.fillLargeParts(address, scratch.largeParts, length);
    workspace.kernel.fillSmallParts(address, scratch.smallParts, smallParts);
    // The rare heaps come from this table's own list, so what a report claims never rests on the coordinator's.
    scratch.fields.set({ marksRare: mask !== 0, scorePerMark });
    if (scratch.listMask !== mask) {
      const chosen = place(workspace, this.chosen);
      this.kernel.listChosenParts(address, chosen, length);
      workspace.freeFrom(chosen);
    }
    Object.assign(scratch, { largeParts: length, smallParts, listMask: mask });
    return scratch.fields.get("groupHeaps");
  }

  private async writeReports(batch: DraftBatch, groupHeaps: number, job: Job): Promise<DraftResult> {
    const { known, from, to, allowances } = batch;
    const { workspace, address } = this.table;
    const rowBytes = 2 * allowances.length * (to - from);
    const rewardRoom = REWARDS_PER_HEAP * (to - from);
    const rows = workspace.allocate(rowBytes);
    const reports = workspace.struct(Reports, {
      rows,
      first: from,
      width: allowances.length,
      known,
      allowances: place(workspace, Uint16Array.from(allowances)),
      rewards: workspace.allocate(4 * rewardRoom),
      rewardRoom,
      counts: workspace.allocate(groupHeaps),
    });
    const began = performance.now();
    for (let slot = from; slot < to; slot += groupHeaps) {
      if (job.shouldYield) await job.yield();
      this.kernel.draftReports(address, reports.address, slot, Math.min(groupHeaps, to - slot));
    }
    const milliseconds = performance.now() - began;
    const text = (at: number, bytes: number): string =>
      Buffer.from(workspace.view(Uint8Array, at, bytes)).toString("base64");
    const rewards = text(reports.get("rewards"), 4 * reports.get("rewardCount"));
    const result = { rows: text(rows, rowBytes), rewards, milliseconds };
    workspace.freeFrom(rows);
    return result;
  }

  close(): void {
    this.table.workspace.release();
  }
}
