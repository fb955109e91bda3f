// Sets up and runs assembly/subtraction/runs.ts, which keeps a count of the options of each value.
import { OptionCounts } from "../../generated/subtraction.js";
import type { Struct } from "../../runtime/wasm/struct.js";
import type { Filler } from "./filler.js";
import { upload } from "./kernel.js";
import type { SubtractionTable } from "./table.js";
import { BLOCK_CYCLES, CYCLES } from "./tuning.js";

/** The nodes above the leaves, in a 64-ary tree with more than `counterCount` leaves. */
function innerNodes(counterCount: number): number {
  let count = 1;
  for (let level = 64; level <= counterCount; level *= 64) count += level;
  return count;
}

export class RunsFiller implements Filler {
  readonly longestBlock: number;
  private readonly options: Struct<typeof OptionCounts>;
  private readonly counterCount: number;

  /** `runs` is first, last, first, last, ... Only an all-but set gives `settled`, and its last run has no end. */
  constructor(
    private readonly table: SubtractionTable,
    runs: readonly number[],
    private readonly isOutcome: boolean,
    readonly until: number,
    settled?: number,
  ) {
    const { workspace, longestMove } = table;
    const isEndless = settled !== undefined;
    // In an all-but game a heap brings at most one new value, and a value recurs only within the window of its first
    // heap.
    const base = isEndless && !isOutcome ? Math.max(0, settled - longestMove) : 0;
    const bound = isEndless ? settled + longestMove + (until - table.position) : table.ceiling;
    this.counterCount = Math.min(bound, table.ceiling) - base;
    this.longestBlock = Math.ceil(BLOCK_CYCLES / CYCLES.runs(runs.length / 2));

    const firstLeaf = innerNodes(this.counterCount);
    const runList = upload(workspace, runs);
    this.options = workspace.struct(OptionCounts, {
      settled: settled ?? 0,
      isEndless,
      runs: runList,
      runsEnd: runList + 4 * runs.length,
      counts: workspace.allocate(4 * (this.counterCount + 1)),
      base,
      tree: workspace.allocate((firstLeaf + this.counterCount) / 8 + 8),
      firstLeaf,
    });
    workspace.kernel.countOptions(this.options.address, table.address, table.width, table.index);
  }

  /** As of the last `fill`. */
  get settled(): number {
    return this.options.get("settled");
  }

  fill(count: number): number {
    const { options, counterCount, isOutcome } = this;
    const { workspace, address, width, index } = this.table;
    const end = workspace.kernel.fillRuns(
      options.address,
      address,
      width,
      index,
      index + count,
      counterCount,
      isOutcome,
    );
    return (end >>> 0) - index;
  }
}
