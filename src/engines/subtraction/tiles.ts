// Sets up and runs assembly/subtraction/tiles.ts, which tries every move on a tile of heaps at a time.
import {
  BYTE_CEILING,
  GATHER,
  GATHER_OUTCOMES,
  MAX_LISTED_CEILING,
  OFFSET_LIST_BYTES,
  SCATTER,
  SCATTER_LISTED,
  TILE_HEADER_BYTES,
  TILE_HEAPS,
  Tiles,
  WORD_CEILING,
} from "../../generated/subtraction.js";
import type { Job } from "../../runtime/job.js";
import type { Filler } from "./filler.js";
import { upload } from "./kernel.js";
import type { TileMethod } from "./methods.js";
import { attachMoveBitset, moveBitsetBytes } from "./move-bitset.js";
import { Passes } from "./passes.js";
import { type Pipeline, slotCountFor } from "./pipeline.js";
import type { SubtractionTable } from "./table.js";
import { BLOCK_CYCLES, CYCLES, PASS_HEAPS } from "./tuning.js";

interface TileSettings {
  readonly method: TileMethod;
  readonly moves: ArrayLike<number>;
  readonly isOutcome: boolean;
  /** 1, or all of the pipeline's. */
  readonly threads: number;
  readonly until: number;
}

const ROW_METHODS = {
  gather: GATHER,
  "gather-outcomes": GATHER_OUTCOMES,
  scatter: SCATTER,
  "scatter-listed": SCATTER_LISTED,
};

/** The methods that are correct for this table. The first is the fastest of those that try every move. */
export function tileMethods({ ceiling, width, kind }: SubtractionTable, isOutcome: boolean): TileMethod[] {
  if (ceiling > WORD_CEILING) {
    return width === 2 && ceiling <= MAX_LISTED_CEILING ? ["scatter-listed", "scatter"] : ["scatter"];
  }
  const methods: TileMethod[] = isOutcome ? ["gather-outcomes", "gather", "scatter"] : ["gather", "scatter"];
  return kind === "whole" ? [...methods, "move-bitset"] : methods;
}

/** For each heap, by the first of `tileMethods`. The move bitset may fall back on that, so it has no lower estimate. */
export function tileCycles({ ceiling }: SubtractionTable, moveCount: number, isOutcome: boolean): number {
  if (isOutcome) return CYCLES.gatherOutcomes(moveCount);
  return ceiling > WORD_CEILING ? CYCLES.scatter(moveCount) : CYCLES.gather(moveCount, ceiling);
}

const scatters = (method: TileMethod): boolean => method === "scatter" || method === "scatter-listed";

function sizesFor({ ceiling }: SubtractionTable, method: TileMethod, threads: number) {
  const rowBits = scatters(method) ? Math.max(ceiling, BYTE_CEILING) : WORD_CEILING;
  return {
    rowBytes: rowBits / 8,
    slotsBytes: slotCountFor(threads) * (TILE_HEADER_BYTES + (TILE_HEAPS * rowBits) / 8),
    scratchBytes: scatters(method) ? threads * (OFFSET_LIST_BYTES + TILE_HEAPS * rowBits) : 0,
  };
}

/** What `openTiles` allocates, near enough. */
export function tileBytes(table: SubtractionTable, method: TileMethod, moveCount: number, threads: number): number {
  const { slotsBytes, scratchBytes } = sizesFor(table, method, threads);
  return 4 * moveCount + slotsBytes + scratchBytes + (method === "move-bitset" ? moveBitsetBytes(table) : 0);
}

export async function openTiles(
  table: SubtractionTable,
  pipeline: Pipeline,
  job: Job,
  { method, moves, isOutcome, threads, until }: TileSettings,
): Promise<Filler> {
  const { workspace, width, ceiling } = table;
  const { rowBytes, slotsBytes, scratchBytes } = sizesFor(table, method, threads);
  const fallback = isOutcome ? GATHER_OUTCOMES : GATHER;
  const tiles = workspace.struct(Tiles, {
    table: table.address,
    width,
    ceiling,
    isOutcome,
    rowMethod: method === "move-bitset" ? fallback : ROW_METHODS[method],
    rowBytes,
    slots: workspace.allocate(slotsBytes),
    scratch: workspace.allocate(scratchBytes),
    moves: upload(workspace, moves),
    moveCount: moves.length,
    firstDistant: moves.length,
  });
  if (method === "move-bitset") await attachMoveBitset(tiles, table, moves, job);
  const passes = scatters(method) ? Passes.choose(table, tiles, moves, threads, job) : undefined;

  const piecesPerYield = Math.ceil(BLOCK_CYCLES / (TILE_HEAPS * tileCycles(table, moves.length, isOutcome)));
  const fill = async (count: number): Promise<number> => {
    const from = table.index;
    tiles.set({ from, to: from + count });
    const batch = { address: tiles.address, pieces: Math.ceil(count / TILE_HEAPS), threads, piecesPerYield };
    if (passes) await passes.run(pipeline, batch);
    await pipeline.run({ ...batch, kind: "tiles" });
    return tiles.get("to") - from;
  };
  return { until, longestBlock: passes ? PASS_HEAPS : TILE_HEAPS * threads * piecesPerYield, fill };
}
