// Three ways to the values of some positions of a box, which are asked for in a table's order.
import { boundsOf, cellOf, cornerOf, ROWS_PER_YIELD, RowCursor, requireEnd } from "../../engines/rows.js";
import type { Values } from "../../engines/stream.js";
import type { Position } from "../../games/game.js";
import { tableValue } from "../../theory/periodic-values.js";
import { openCold } from "../cold.js";
import { claimOf } from "../formulas.js";
import { comparePositions } from "../positions.js";
import type { Method } from "../provenance.js";
import { openSource } from "../rows.js";
import type { RangeRun } from "../run.js";
import type { SourceState } from "../source.js";
import { openSearcher, type Searcher } from "../strategies/searcher.js";

export interface PositionReader {
  readonly method: Method;
  /** The value, if it is at hand. A wait for each position would cost more than its value does. */
  peek(position: Position): number | undefined;
  read(position: Position): Promise<number>;
  save?(): SourceState;
  close(): void;
}

/** It takes positions in any order, and searches those of which the formula is silent. */
export function formulaReader(box: RangeRun, outcomesOnly: boolean): PositionReader {
  let searcher: Searcher | undefined;
  function claimed(position: Position): number | undefined {
    const claim = claimOf(box, position.map(BigInt));
    if (claim && outcomesOnly) return Number(claim.outcome === "N");
    return claim && claim.value !== null ? tableValue(claim.value, position) : undefined;
  }
  async function searched(position: Position): Promise<number> {
    searcher ??= await openSearcher(box);
    return outcomesOnly ? Number(!(await searcher.isCold([position]))) : searcher.value(position);
  }
  return {
    method: "formula",
    peek: (position) => (box.job.shouldYield ? undefined : claimed(position)),
    read: async (position) => claimed(position) ?? searched(position),
    close: () => searcher?.close(),
  };
}

/** Outcomes, from the list of the cold positions, which may cost far less than the table. */
export function coldReader(box: RangeRun): PositionReader {
  const source = openCold(box);
  const batches = source.batches[Symbol.asyncIterator]();
  let batch: Float64Array | undefined = new Float64Array(0);
  let at = 0;
  function peek(position: Position): number | undefined {
    if (!batch) return 1;
    while (at < batch.length && comparePositions(batch, position, at) < 0) at += position.length;
    return at < batch.length ? Number(comparePositions(batch, position, at) > 0) : undefined;
  }
  return {
    get method() {
      return source.method;
    },
    peek,
    async read(position) {
      for (;;) {
        const value = peek(position);
        if (value !== undefined) return value;
        [batch, at] = [(await batches.next()).value, 0];
      }
    },
    close: () => void batches.return?.(),
  };
}

/** Values, from the table. `saved` is used if it is not already past `first`, the first position to be read. */
export async function tableReader(box: RangeRun, first: Position, saved?: SourceState): Promise<PositionReader> {
  const { game, job } = box;
  const corner = cornerOf(game, boundsOf(box));
  requireEnd(game, corner);
  // Where the box has holes, a row is found by walking up to it.
  const cursor = game.valid && new RowCursor(game, corner);
  let walked = 0;
  function nearRow(position: Position): number | undefined {
    if (!cursor) return cellOf(position, corner);
    for (; comparePositions(cursor.position, position) < 0; cursor.advance(), walked++) {
      if (walked % ROWS_PER_YIELD === 0 && job.shouldYield) return undefined;
    }
    return walked;
  }
  async function rowOf(position: Position): Promise<number> {
    for (; ; await job.yield()) {
      const row = nearRow(position);
      if (row !== undefined) return row;
    }
  }

  const resume = saved && saved.position <= (await rowOf(first)) ? saved : undefined;
  const source = await openSource(box, { resume });
  let block: Values = new Uint8Array(0);
  let start = 0;
  const valueIn = (row: number): number | undefined => (row - start < block.length ? block[row - start] : undefined);
  return {
    get method() {
      return source.method;
    },
    peek: (position) => valueIn(nearRow(position) ?? Number.POSITIVE_INFINITY),
    async read(position) {
      const row = await rowOf(position);
      if (valueIn(row) === undefined) {
        source.skipTo(row);
        [block, start] = [(await source.next()) as Values, row];
      }
      return block[row - start];
    },
    save: () => source.save(),
    close: () => source.close(),
  };
}
