// Puts the coordinator's values and its list of parts into the log that workers follow.
import type { Kernel as RemoteKernel } from "../../../generated/remote-drafts.js";
import type { SplitTable } from "../table.js";
import { chosenBytes, place } from "./kernel.js";
import type { Log } from "./log.js";
import { encodePage } from "./messages.js";
import { LARGEST_PAGE } from "./tuning.js";

export class Publisher {
  /** The log has the values below this heap. */
  known: number = 1;
  /** A bit for each part in the list, as the log has it, and a bound on their count. */
  private chosen: Uint8Array = new Uint8Array();
  private partCount: number = 0;

  constructor(
    private readonly table: SplitTable,
    readonly log: Log,
  ) {}

  /** The changes come with the last page, since they may name any heap of the table. */
  publishValues(changes: Uint32Array = new Uint32Array()): void {
    const { table, log } = this;
    while (this.known < table.length || changes.length > 0) {
      const end = Math.min(table.length, this.known + LARGEST_PAGE);
      const isLast = end === table.length;
      log.append(encodePage({ values: table.slots(this.known, end), changes: isLast ? changes : new Uint32Array() }));
      this.known = end;
      if (isLast) return;
    }
  }

  /** Publishes the list of `partCount` parts that the table's scratch has now, and the values. */
  publishList(kernel: RemoteKernel, partCount: number): void {
    const { workspace, address, length } = this.table;
    const bytes = chosenBytes(length);
    const before = place(workspace, this.chosen, bytes);
    const chosen = workspace.allocate(bytes);
    const changes = workspace.allocate(4 * (this.partCount + partCount));
    const count = kernel.findChanges(address, before, chosen, length, changes);
    this.chosen = workspace.view(Uint8Array, chosen, bytes).slice();
    this.partCount = partCount;
    this.publishValues(workspace.view(Uint32Array, changes, count));
    workspace.freeFrom(before);
  }
}
