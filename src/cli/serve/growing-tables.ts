// A game's table, kept for the requests to come, and computed anew when they pass it.
import { boundsOf, boxSize, cornerOf } from "../../engines/rows.js";
import { NimberError } from "../../errors.js";
import type { Position } from "../../games/game.js";
import { bytesOfPeriod, type HeapTable } from "../../solve/cache.js";
import { collect } from "../../solve/collect.js";
import { cellsBelow, NOT_IN_TABLE } from "../../solve/positions.js";
import { PreparedTable } from "../../solve/prepared.js";
import type { RangeRun, Run } from "../../solve/run.js";
import { engineSource, leastRange } from "../../solve/strategies/engine-rows.js";
import type { PeriodicValues } from "../../theory/periodic-values.js";

/** What a request costs for opening an engine at all, as a number of cells. */
const CELLS_PER_MISS = 4096;
/** A request waits for another's table only if that has at most this many times the cells of its own. */
const MOST_WAIT = 4;
/** A value at its widest, and a flag for whether its cell is a position. */
const MOST_CELL_BYTES = 5;

const cellsOf = (range: RangeRun): number => boxSize(range.game, boundsOf(range));

export abstract class GrowingTable {
  protected readonly mostCells: number;
  /** The cells that requests have had to compute for themselves since the table last grew. */
  private missedCells = 0;
  private growth: { readonly cells: number; readonly done: Promise<unknown> } | undefined;
  private hasFailed = false;

  constructor(mostBytes: number) {
    this.mostCells = Math.floor(mostBytes / MOST_CELL_BYTES);
  }

  abstract get bytes(): number;
  /** The ranges that are worth computing for a request that the table missed, the best first. */
  protected abstract choices(run: Run, corner: Position): RangeRun[];
  protected abstract compute(range: RangeRun): Promise<void>;

  /**
   * For a request that the table missed, which would compute the box below `corner` unless it `isCheap`. The new table has
   * no more cells than the misses have cost, so that one request is hardly slowed and many soon stop missing. It returns
   * whether there is a new table to look in.
   */
  async grow(run: Run, corner: Position, isCheap: boolean): Promise<boolean> {
    const cost = CELLS_PER_MISS + (isCheap ? 0 : cellsBelow(corner));
    this.missedCells += cost;
    if (this.growth && this.growth.cells <= MOST_WAIT * cost) {
      await run.job.waitFor(this.growth.done);
      return true;
    }
    if (this.growth || this.hasFailed) return false;
    const most = Math.min(this.missedCells, this.mostCells);
    const range = this.choices(run, corner).find((choice) => cellsOf(choice) <= most);
    if (!range) return false;
    const computing = this.compute(range);
    this.growth = { cells: cellsOf(range), done: computing.catch(() => {}) };
    this.missedCells = 0;
    try {
      await computing;
      return true;
    } catch (error) {
      if (!(error instanceof NimberError) || error.code === "ABORTED") throw error;
      // The fault may lie past what was asked. If not, the request will meet it too.
      this.hasFailed = true;
      return false;
    } finally {
      this.growth = undefined;
    }
  }
}

/**
 * The heaps of a game on one heap. From some heap on, a call proves a period on the way and names that as its method. The
 * values here end before that heap and the period serves only from it, so the gap is halved until the two meet.
 */
export class GrowingHeaps extends GrowingTable {
  private table: Extract<HeapTable, { values: unknown }> | undefined;
  private proved: { readonly periodic: PeriodicValues; readonly by: number } | undefined;

  get bytes(): number {
    return (this.table?.values.buffer.byteLength ?? 0) + bytesOfPeriod(this.proved?.periodic);
  }

  find(to: number): HeapTable | undefined {
    const { table, proved } = this;
    if (proved && to >= proved.by) return proved;
    return table && to < table.values.length ? table : undefined;
  }

  protected choices(run: Run, [to]: Position): RangeRun[] {
    const known = this.table?.values.length ?? 0;
    const ends = this.proved
      ? [Math.floor((known + this.proved.by - 1) / 2), to]
      : [2 * to, ...(to >= 2 * known ? [to] : [])].map((end) => Math.min(end, this.mostCells - 1));
    return ends.filter((end) => end >= known).map((end) => ({ ...run, from: 0, to: end }));
  }

  protected async compute(range: RangeRun): Promise<void> {
    const source = await engineSource(range, { stopsAtPeriod: true });
    const values = await source.use(() => collect(range, source));
    if (source.periodic) this.proved = { periodic: source.periodic, by: range.to };
    else this.table = { method: source.method, values };
  }
}

/** A box of positions, of any game that has a kernel. */
export class GrowingBox extends GrowingTable {
  private table: PreparedTable | undefined;
  private corner: Position | undefined;

  get bytes(): number {
    const cells = this.table?.cells;
    return cells ? cells.buffer.byteLength + cells.length : 0;
  }

  find(positions: readonly Position[]): number[] | undefined {
    const { table } = this;
    const values = table && positions.map((position) => table.lookUp(position));
    return values?.includes(NOT_IN_TABLE) ? undefined : values;
  }

  protected choices(run: Run, corner: Position): RangeRun[] {
    const known = this.corner;
    const roomy = corner.map((heap, at) => (known && heap <= known[at] ? known[at] : Math.ceil(1.5 * heap)));
    return (known ? [roomy] : [roomy, corner]).map((choice) => leastRange(run, choice));
  }

  protected async compute(range: RangeRun): Promise<void> {
    // By the kernel, as the request would be: a formula may be no more than checked.
    this.table = await PreparedTable.compute({ ...range, engine: "wasm" });
    this.corner = cornerOf(range.game, boundsOf(range));
  }
}
