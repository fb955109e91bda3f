import type { BigPosition, Option } from "../../games/game.js";
import type { Method } from "../provenance.js";

/** Computes some positions of one game, which it is given when it is made. In misere play a value is 0 or 1. */
export interface PositionSolver {
  /** Final once it has answered. */
  readonly method: Method;
  value(position: BigPosition): Promise<bigint>;
  /** May be cheaper than the value. */
  isCold(position: BigPosition): Promise<boolean>;
  movesTo(position: BigPosition, target: bigint): AsyncIterable<Option<BigPosition>>;
  close(): void;
}

export interface Needs {
  readonly positions: readonly BigPosition[];
  readonly moves: boolean;
  /** A formula will answer if this fails, so it should fail soon rather than work for long. */
  readonly hasFallback: boolean;
  /** The user's bound on heaps to compute. */
  readonly to: number | undefined;
}
