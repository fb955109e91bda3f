import type { Values } from "../engines/stream.js";
import type { PeriodicValues } from "../theory/periodic-values.js";
import type { Tally } from "../theory/tally.js";

/** What `stats` would say with this `to`. */
export type Milestone = {
  readonly to: number;
  readonly max: number;
  readonly maxAt: number;
  readonly checksum: bigint;
};

export function powerOfTwoFrom(heap: number): number {
  let power = 1;
  while (power < heap) power *= 2;
  return power;
}

/** Feeds a tally, stopping after each heap that is a power of two to note a milestone. */
export class MilestoneTally {
  constructor(
    readonly tally: Tally,
    readonly milestones: Milestone[],
    /** False where rows are not heaps. */
    private readonly hasMilestones: boolean = true,
  ) {}

  private get nextStop(): number {
    return this.hasMilestones ? powerOfTwoFrom(this.tally.position) + 1 : Number.POSITIVE_INFINITY;
  }

  add(block: Values): void {
    for (let rest = block; rest.length > 0; ) {
      const stop = this.nextStop;
      const part = rest.subarray(0, Math.min(rest.length, stop - this.tally.position));
      this.tally.add(part);
      rest = rest.subarray(part.length);
      const { position, max, maxRow, checksum } = this.tally;
      if (position === stop) this.milestones.push({ to: stop - 1, max, maxAt: maxRow, checksum });
    }
  }

  /** Counts whole cycles without visiting them, short of the next milestone and of `end`. */
  addCycles(periodic: PeriodicValues, end: number): void {
    this.tally.expect(periodic.at(end - 1));
    const { position } = this.tally;
    const length = periodic.period * (1 + (periodic.period % 2));
    const times = Math.floor((Math.min(end, this.nextStop) - 1 - position) / length);
    if (periodic.saltus !== 0 || position < periodic.preperiod || times < 8) return;
    this.tally.addRepeated(periodic.slice(position, length), times);
  }
}
