// What a long-lived caller may keep from one call about positions to the next. The planner chooses as it always does, and
// a cache only stands in for the computing, so a result is the same with it and without, down to its `method`.
import type { Values } from "../engines/stream.js";
import type { Game, Position } from "../games/game.js";
import type { PeriodicValues } from "../theory/periodic-values.js";
import type { Method } from "./provenance.js";
import type { RangeRun, Run } from "./run.js";

/** What an engine gives for the heaps from 0: their values, or else the period that it proved on the way. */
export type HeapTable =
  | { readonly method: Method; readonly values: Values; readonly periodic?: undefined }
  | { readonly periodic: PeriodicValues };

/** Where it gives undefined for a table, the caller computes as it would with no cache. */
export interface SolverCache {
  /** As `parseGame`. */
  game(name: string): Game;
  /** What was kept under this name for the run's game and its way of play, if it is still there. */
  recall<Finding extends object>(run: Run, name: string): Finding | undefined;
  /** Calls share a finding, so it must not depend on the job of the one that made it. */
  keep(run: Run, name: string, finding: object, bytes: number): void;
  heaps(range: RangeRun): Promise<HeapTable | undefined>;
  /** `outcomesOnly` says that the caller has a way that may cost far less than a table. */
  valuesAt(run: Run, positions: readonly Position[], outcomesOnly: boolean): Promise<number[] | undefined>;
}

/** The key of a SolverCache among a call's options. A symbol keeps it out of the public interface. */
export const CACHE: unique symbol = Symbol("cache");

export const bytesOfPeriod = (periodic: PeriodicValues | undefined): number => periodic?.head.buffer.byteLength ?? 0;

export const cacheIn = (options: unknown): SolverCache | undefined =>
  (options as { [CACHE]?: SolverCache } | undefined)?.[CACHE];
