// Chooses between guessing and drafts by their times. What a guess costs can be foreseen, but not its proof: one rare
// value whose witnesses no hint finds can make it ten times as slow.
import { LOSS_TO_GIVE_WAY } from "./tuning.js";

type Runner = "guess-and-prove" | "drafts";

/** Some heaps that one method has added to the table, and the time that it took. */
export interface Lap {
  readonly runner: Runner;
  readonly from: number;
  readonly to: number;
  readonly ms: number;
}

export class Race {
  leader: Runner = "guess-and-prove";
  /** What guessing did when it last led. */
  private guessing: { heaps: number; ms: number; until: number } = { heaps: 0, ms: 0, until: 0 };
  /** The time that the leader has lost since it was last ahead. */
  private lossMs: number = 0;

  /** `draftMs` is the time that drafts are expected to take for a heap. */
  record({ runner, from, to, ms }: Lap, draftMs: number): void {
    if (runner !== this.leader) return;
    const { guessing } = this;
    const isGuessing = runner === "guess-and-prove";
    if (isGuessing) this.guessing = { heaps: guessing.heaps + to - from, ms: guessing.ms + ms, until: to };
    // Rare heaps come less often as the table grows, so guessing is tried again from time to time.
    const rivalMs = isGuessing ? draftMs : ((guessing.ms / Math.max(1, guessing.heaps)) * guessing.until) / to;
    this.lossMs = Math.max(0, this.lossMs + ms - (to - from) * rivalMs);
    if (this.lossMs < Math.max(LOSS_TO_GIVE_WAY.ms, LOSS_TO_GIVE_WAY.shareOfTable * to * rivalMs)) return;
    this.leader = isGuessing ? "drafts" : "guess-and-prove";
    this.lossMs = 0;
    if (!isGuessing) this.guessing = { heaps: 0, ms: 0, until: to };
  }
}
