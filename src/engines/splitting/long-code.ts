// Fills a whole table from pair sets, for a dense code with many takes that split. The direct method would search the
// splits of each total once for every take; a pair set marks them once for all.
import type { SplittingShape } from "../../games/shapes/splitting.js";
import type { Job } from "../../runtime/job.js";
import { PairSetStream } from "./pair-sets.js";
import { saveState } from "./state.js";
import type { SplitTable } from "./table.js";
import { LARGEST_PAIR_SET_BLOCK, LEAST_TAKES_FOR_PAIR_SETS } from "./tuning.js";

export class LongCodeMethod {
  /** The stream lives in the table's scratch, and is lost with it. */
  private inScratch: { stream: PairSetStream; version: number } | undefined;

  constructor(
    private readonly table: SplitTable,
    private readonly shape: SplittingShape,
    private readonly job: Job,
  ) {}

  get isFaster(): boolean {
    const { table } = this;
    const takes = table.splitTakes.length;
    if (takes < LEAST_TAKES_FOR_PAIR_SETS) return false;
    // Each rare heap, and each value that needs a witness, costs the other methods something for every take.
    return !table.hasMask || (2 * table.rareCount + table.valueBound) * takes > table.length;
  }

  /** Proves some heaps below `limit`. The last may have a value that has reached the bound. */
  async advance(limit: number): Promise<void> {
    const { table, job } = this;
    if (this.inScratch?.version !== table.scratchVersion || this.inScratch.stream.position !== table.length) {
      table.freeScratch();
      const request = { to: Number.POSITIVE_INFINITY, job, resume: saveState(table, table.length, []) };
      this.inScratch = {
        stream: new PairSetStream(table.workspace, this.shape, request),
        version: table.scratchVersion,
      };
    }
    const count = Math.min(LARGEST_PAIR_SET_BLOCK, limit - table.length);
    for (const value of (await this.inScratch.stream.nextUpTo(count, table.valueBound)) ?? []) table.append(value);
  }
}
