// Picks the method that fills a finite or infinite set's table, from its moves and its values so far: the cheapest by
// the cost model of tuning.ts, among those that are correct there and fit the memory.

import { countBelow } from "../../numbers/search.js";
import type { StreamRequest } from "../stream.js";
import { constantFiller, type Filler } from "./filler.js";
import { SIMD_METHODS, type SimdMethod, TILE_METHODS, type TileMethod } from "./methods.js";
import { countRuns, type MoveList, runsOf } from "./moves.js";
import { chooseThreads, type Pipeline } from "./pipeline.js";
import { RunsFiller } from "./runs.js";
import { SimdLoop, simdCycles, simdMethods } from "./simd-loop.js";
import type { SubtractionTable } from "./table.js";
import { openTiles, tileBytes, tileCycles, tileMethods } from "./tiles.js";
import {
  BITSET_MIN_MOVES,
  CYCLES,
  DENSE_SPACING,
  SIMD_LOOP_MIN_HEAPS,
  SIMD_LOOP_RETRY_SHARE,
  THREADED_MIN_MOVES,
} from "./tuning.js";

const isAmong = <Name extends string>(names: readonly Name[], name: string): name is Name =>
  names.includes(name as Name);

interface TileOptions {
  readonly possible: readonly TileMethod[];
  readonly best: TileMethod;
  /** Infinity if the best does not fit. */
  readonly cycles: number;
}

export class MethodChooser {
  private readonly isOutcome: boolean;
  private readonly startPosition: number;
  private latestLoop: SimdLoop | undefined;
  private counted: { readonly moves: ArrayLike<number>; readonly runs: number } | undefined;

  constructor(
    private readonly table: SubtractionTable,
    private readonly pipeline: Pipeline,
    private readonly request: StreamRequest,
  ) {
    this.isOutcome = request.outcomes !== undefined;
    this.startPosition = table.position;
  }

  async choose(list: MoveList): Promise<Filler> {
    const { table, pipeline, isOutcome } = this;
    const { job, outcomes } = this.request;
    const { moves, limit } = list;
    const shortestMove = moves[0] ?? limit;
    if (table.position < shortestMove) return constantFiller(table, job, outcomes === "misere" ? 1 : 0, shortestMove);

    const tiles = this.tileOptions(list);
    const runsCycles = CYCLES.runs(this.runCount(moves));
    let usual: SimdMethod | TileMethod | "runs" = runsCycles < tiles.cycles ? "runs" : tiles.best;
    let until = limit;

    // A loop is written for the moves that are legal now, so it serves only until the next one is.
    const legalCount = countBelow(moves, table.position + 1);
    const nextMove = moves[legalCount] ?? limit;
    const loops = simdMethods(table, legalCount, isOutcome);
    if (loops.length > 0 && simdCycles(table, legalCount, isOutcome) < Math.min(tiles.cycles, runsCycles)) {
      if (this.latestLoop?.serves(loops[0], legalCount) || this.repaysCompiling(nextMove)) usual = loops[0];
      else until = Math.min(limit, this.retryPosition());
    }

    const method = job.chooseMethod(usual, [...loops, ...tiles.possible, "runs"]);
    if (isAmong(SIMD_METHODS, method)) return (await this.loopFor(method, moves, legalCount)).filler(nextMove);
    if (!isAmong(TILE_METHODS, method)) return new RunsFiller(table, runsOf(moves), isOutcome, until);
    const available = method === "move-bitset" ? 1 : pipeline.threads;
    const threads = chooseThreads(job, available, moves.length >= THREADED_MIN_MOVES);
    return openTiles(table, pipeline, job, { method, moves, isOutcome, threads, until });
  }

  private tileOptions({ moves, limit }: MoveList): TileOptions {
    const { table, isOutcome } = this;
    const spareBytes = this.request.job.memory - table.workspace.allocatedBytes;
    const threadsOf = (method: TileMethod): number =>
      method === "move-bitset" || moves.length < THREADED_MIN_MOVES ? 1 : this.pipeline.threads;
    const correct = tileMethods(table, isOutcome);
    const possible = correct.filter((one) => tileBytes(table, one, moves.length, threadsOf(one)) <= spareBytes);
    const isDense = moves.length >= Math.max(BITSET_MIN_MOVES, limit / DENSE_SPACING);
    const best = isDense && possible.includes("move-bitset") ? "move-bitset" : correct[0];
    const cycles = possible.includes(best)
      ? tileCycles(table, moves.length, isOutcome) / threadsOf(best)
      : Number.POSITIVE_INFINITY;
    return { possible, best, cycles };
  }

  private runCount(moves: ArrayLike<number>): number {
    if (this.counted?.moves !== moves) this.counted = { moves, runs: countRuns(moves) };
    return this.counted.runs;
  }

  private repaysCompiling(nextMove: number): boolean {
    const { position } = this.table;
    const { to } = this.request;
    // A run with no end is taken to last about as long again as it has so far.
    const remaining = Number.isFinite(to) ? to - position : position - this.startPosition;
    return Math.min(nextMove - position, remaining) >= SIMD_LOOP_MIN_HEAPS;
  }

  /** The heap at which to ask again whether a loop repays compiling. */
  private retryPosition(): number {
    const { position } = this.table;
    return position + Math.max(SIMD_LOOP_MIN_HEAPS, Math.ceil((position - this.startPosition) * SIMD_LOOP_RETRY_SHARE));
  }

  private async loopFor(method: SimdMethod, moves: ArrayLike<number>, legalCount: number): Promise<SimdLoop> {
    if (!this.latestLoop?.serves(method, legalCount)) {
      const legal = Array.from({ length: legalCount }, (_, at) => moves[at]);
      this.latestLoop = await SimdLoop.compile(this.table, method, legal);
    }
    return this.latestLoop;
  }
}
