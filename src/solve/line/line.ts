// A line is a numbered sequence of a game's positions. A run along it has a one-heap game whose heap n stands for the
// line's position n, so whatever reads a one-heap table can read a line.

import type { State, Stream } from "../../engines/stream.js";
import { badOption, NimberError } from "../../errors.js";
import type { Game, Position } from "../../games/game.js";
import { comparePositions } from "../positions.js";
import type { Method } from "../provenance.js";
import { MAX_HEAP, type RangeRun } from "../run.js";

/** The heap slope * n + start. */
export interface AffineHeap {
  readonly slope: number;
  readonly start: number;
}

/** Where a stretch of a line lies. */
export interface Extent {
  /** The largest size of each heap. */
  readonly corner: Position;
  /** No position comes before the one ahead of it in a table's order. */
  readonly ascends: boolean;
}

export interface Line {
  /** The game whose positions these are. */
  readonly base: Game;
  /** As in `2,n`. Checkpoints know a line by it. */
  readonly text: string;
  /** For a line that walks through every position of two heaps. Its results then show those positions, and not n. */
  readonly order?: "antidiagonals" | "triangle";
  /** Present if every heap is such a function of n, with whole constants. */
  readonly affine?: readonly AffineHeap[];
  /** A heap may be negative or too large: `checkedPosition` refuses that. */
  positionAt(n: number): Position;
  /** For a line that knows it without visiting each position. */
  extent?(from: number, to: number): Extent;
}

export type LineStream = Stream & { readonly method: Method };

/** Its stream asks the planner about the box, so the planner cannot import it, and finds it here. */
export interface ReadableLine extends Line {
  /** From n = `run.from` on. With `outcomes`, any value but 0 may stand for a hot position. */
  openStream(run: LineRun, outcomes: boolean, resume?: State): Promise<LineStream>;
}

export type LineRun = RangeRun & { readonly line: ReadableLine };

export function checkedPosition(line: Line, n: number): Position {
  const position = line.positionAt(n);
  for (const heap of position) {
    if (heap < 0) throw badOption(`--along ${line.text} has a negative heap at n = ${n}`);
    if (heap > MAX_HEAP) throw new NimberError("LIMIT", `--along ${line.text} has a heap past 2^53 at n = ${n}`);
  }
  return position;
}

/** Of the positions `from` to `to`, whether the game has them or not. */
export async function extentOf({ line, from, to, job }: LineRun): Promise<Extent> {
  let previous = checkedPosition(line, from);
  const corner = [...checkedPosition(line, to)];
  if (line.extent) return line.extent(from, to);
  let ascends = true;
  for (let n = from; n <= to; n++) {
    const position = checkedPosition(line, n);
    for (const [heap, size] of position.entries()) corner[heap] = Math.max(corner[heap], size);
    ascends &&= comparePositions(previous, position) <= 0;
    previous = position;
    if (n % 64 === 0 && job.shouldYield) await job.yield();
  }
  return { corner, ascends };
}

/** The run of the line's own game on a box. */
export function baseRun(run: LineRun, corner: Position): RangeRun {
  const to = Math.max(...corner);
  const isCube = corner.every((bound) => bound === to);
  return { ...run, game: run.line.base, line: undefined, from: 0, to, corner: isCube ? undefined : corner };
}
