// Marks a scatter's longer moves before its tiles are prepared, a few hundred at a time over a whole batch, so that the
// options that one tile brings into the cache are still there for the next. See assembly/subtraction/tiles.ts.
import { TILE_HEAPS, type Tiles } from "../../generated/subtraction.js";
import { countBelow } from "../../numbers/search.js";
import type { Job } from "../../runtime/job.js";
import type { Struct } from "../../runtime/wasm/struct.js";
import { PASS_METHODS } from "./methods.js";
import type { Batch, Pipeline } from "./pipeline.js";
import type { SubtractionTable } from "./table.js";
import { PASS_HEAPS, PASS_MOVES, PASSES_MAX_THREADS, PASSES_MIN_MOVES, PASSES_MIN_REACH } from "./tuning.js";

export class Passes {
  private readonly rows: number;

  private constructor(
    private readonly table: SubtractionTable,
    private readonly tiles: Struct<typeof Tiles>,
    private readonly moves: ArrayLike<number>,
  ) {
    this.rows = table.workspace.allocate(PASS_HEAPS * tiles.get("rowBytes"));
    tiles.set({ distantRows: this.rows });
  }

  /** Undefined where tiles do better by themselves. With passes, a batch has at most PASS_HEAPS heaps. */
  static choose(
    table: SubtractionTable,
    tiles: Struct<typeof Tiles>,
    moves: ArrayLike<number>,
    threads: number,
    job: Job,
  ): Passes | undefined {
    const legalCount = countBelow(moves, table.index + 1);
    const missesCache = legalCount >= PASSES_MIN_MOVES && moves[legalCount - 1] >= PASSES_MIN_REACH;
    // Each pass packs all the rows, which must cost less than its moves do.
    const isCheap = table.ceiling <= 2 * PASS_MOVES && threads <= PASSES_MAX_THREADS;
    const fits = table.workspace.allocatedBytes + PASS_HEAPS * tiles.get("rowBytes") <= job.memory;
    const usual = missesCache && isCheap && fits ? "passes" : "tile-by-tile";
    const method = job.chooseMethod(usual, fits ? PASS_METHODS : [usual]);
    return method === "passes" ? new Passes(table, tiles, moves) : undefined;
  }

  /** For the batch that `tiles` is set to. */
  async run(pipeline: Pipeline, batch: Omit<Batch, "kind">): Promise<void> {
    const { table, tiles, moves } = this;
    const heaps = batch.pieces * TILE_HEAPS;
    const legalCount = countBelow(moves, table.index + heaps);
    // The tiles pack their rows once more, so they too get a pass's worth of moves.
    const firstDistant = Math.max(countBelow(moves, heaps), Math.min(PASS_MOVES, legalCount >> 1));
    tiles.set({ firstDistant });
    table.workspace.view(Uint8Array, this.rows, heaps * tiles.get("rowBytes")).fill(0);
    for (let passFirst = firstDistant; passFirst < legalCount; passFirst += PASS_MOVES) {
      tiles.set({ passFirst, passEnd: Math.min(legalCount, passFirst + PASS_MOVES) });
      await pipeline.run({ ...batch, kind: "pass" });
    }
  }
}
