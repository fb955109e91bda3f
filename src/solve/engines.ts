import { openKernel } from "../engines/kernels.js";
import type { Stream, StreamRequest } from "../engines/stream.js";
import type { Game } from "../games/game.js";
import { misereSplitFault } from "../games/guard.js";
import { splitsHeaps } from "../games/shapes/one-heap.js";
import type { OneHeapShape } from "../reference/one-heap.js";
import type { Method } from "./provenance.js";
import type { Engine, Run } from "./run.js";

const ONE_HEAP_KINDS = ["subtraction", "infinite-subtraction", "all-but", "splitting"];

export function oneHeapShapeOf({ shape }: Game): OneHeapShape | undefined {
  return shape && ONE_HEAP_KINDS.includes(shape.kind) ? (shape as OneHeapShape) : undefined;
}

export const shapeSplits = ({ shape }: Game): boolean =>
  shape?.kind === "sieve" ? shape.splits === true : shape?.kind === "splitting" && splitsHeaps(shape);

export function methodOfEngine({ game, engine, misere }: Run): Method {
  if (engine === "reference") return "reference";
  return game.shape && !(misere && game.shape.kind === "sieve") ? "kernel" : "search";
}

async function openReference(game: Game, request: StreamRequest): Promise<Stream> {
  const shape = oneHeapShapeOf(game);
  if (shape) return (await import("../reference/one-heap-stream.js")).openOneHeapReference(shape, request);
  if (game.shape?.kind === "lattice")
    return (await import("../reference/lattice.js")).openLatticeReference(game, request);
  return (await import("../reference/rules.js")).openRulesReference(game, request);
}

/** Every value computed, by the reference or by the kernel that fits. */
export async function openEngine(game: Game, engine: Engine, request: StreamRequest): Promise<Stream> {
  if (request.outcomes === "misere" && shapeSplits(game)) throw misereSplitFault(game);
  return engine === "reference" ? openReference(game, request) : openKernel(game, request);
}
