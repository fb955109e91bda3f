// The host's side of assembly/splitting/sparse/screen.ts. It lets recent heaps choose the terms of a screened part, in
// batches: one at the start, and another whenever too many heaps have been guessed by marks. Batches from different
// stretches of the table serve later heaps better than one large batch does.
import type { SplitTable } from "../table.js";
import type { Rings } from "./rings.js";
import { SCREEN_BATCH, SHARE_BEYOND_CANDIDATES } from "./tuning.js";

export class Screen {
  private batches: number = 0;
  /** The table's length when the kernel's count of guesses by marks was last cleared. */
  private countedFrom: number = 0;

  constructor(
    private readonly table: SplitTable,
    private readonly rings: Rings,
  ) {}

  /** `guessed` is the slot that the guesses have reached. */
  wantsMoreTerms(guessed: number): boolean {
    const { table } = this;
    if (this.batches === 0) return true;
    const heaps = guessed + table.shift - this.countedFrom;
    if (this.batches >= SCREEN_BATCH.most || heaps < SCREEN_BATCH.span) return false;
    return table.fields.get("guessesByMarks") > heaps * SHARE_BEYOND_CANDIDATES;
  }

  /** Call it before each run, with the place in the rare list at which the screened part begins. */
  chooseTerms(first: number): void {
    const { table, rings } = this;
    if (!this.wantsMoreTerms(table.end)) return;
    const { span, stride, firstStride } = SCREEN_BATCH;
    const from = Math.max(rings.farthest, table.end - span);
    for (let slot = from; slot < table.end; slot += this.batches === 0 ? firstStride : stride) {
      table.workspace.kernel.chooseTerms(table.address, first, rings.served, slot);
    }
    this.batches++;
    this.countedFrom = table.length;
    table.fields.set({ guessesByMarks: 0 });
  }
}
