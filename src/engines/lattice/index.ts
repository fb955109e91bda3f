// Tables of lattice games. Every method fills a box: all the positions at or below a corner, in table order. Strips are
// the fast method, for two heaps that never grow; cells take any shape. docs/kernels/lattice.md explains both.
import { type Game, type Position, tableHeaps } from "../../games/game.js";
import { type LatticeShape, latticeShapeOf } from "../../games/shapes/lattice.js";
import { dot, inThreeHeaps, refuseVastRegion, regionBelow } from "../../games/shapes/lattice-region.js";
import type { Job } from "../../runtime/job.js";
import type { Stream, StreamRequest, Values } from "../stream.js";
import { bytesForCells, cellByCell } from "./cells.js";
import { type LatticeWorkspace, openWorkspace } from "./memory.js";
import { BOX_METHODS, type BoxMethod } from "./methods.js";
import { planMoves } from "./plan.js";
import { type Blocks, onlyValid, streamOf } from "./stream.js";
import { bytesForStrips, canMirror, planStrips, stripByStrip } from "./strips.js";
import { FREE_STRIP_BYTES, MOST_STRIP_BYTES_PER_CELL } from "./tuning.js";

interface BoxPlan {
  readonly bytes: number;
  readonly threads: number;
  run(workspace: LatticeWorkspace): Blocks;
}

/** The fastest method that suits the shape and fits. */
function planBox(shape: LatticeShape, corner: Position, job: Job, outcomes: StreamRequest["outcomes"]): BoxPlan {
  const whole = outcomes ? undefined : planStrips(shape, corner, job);
  const mirrored = whole && canMirror(whole) ? { ...whole, mirrors: true } : undefined;
  const best = mirrored && bytesForStrips(mirrored) <= job.memory ? mirrored : whole;
  const fairBytes = FREE_STRIP_BYTES + MOST_STRIP_BYTES_PER_CELL * (corner[0] + 1) * (corner[1] + 1);
  let usual: BoxMethod = "cells";
  if (best && bytesForStrips(best) <= Math.min(job.memory, fairBytes))
    usual = best.mirrors ? "mirrored-strips" : "strips";

  const stripPlans = { "mirrored-strips": mirrored, strips: whole, cells: undefined };
  const possible = BOX_METHODS.filter((name) => name === "cells" || stripPlans[name]);
  const strips = stripPlans[job.chooseMethod(usual, possible)];
  if (strips) {
    const run = (workspace: LatticeWorkspace): Blocks => stripByStrip(workspace, strips);
    return { bytes: bytesForStrips(strips), threads: strips.threads, run };
  }
  const plan = planMoves(shape, corner, outcomes, job);
  return { bytes: bytesForCells(plan), threads: 1, run: (workspace) => cellByCell(workspace, plan, job) };
}

/** Every position at or below `corner`, valid or not. */
export async function openBox(
  game: Game,
  corner: Position,
  job: Job,
  outcomes: StreamRequest["outcomes"],
): Promise<{ blocks: Blocks; release(): void }> {
  const shape = latticeShapeOf(game, corner.length);
  const planUpTo = (bound: number): BoxPlan => {
    const clipped = corner.map((heap) => Math.min(heap, bound));
    return planBox(shape, clipped, job, outcomes);
  };
  const to = Math.max(...corner);
  const plan = planUpTo(Math.min(to, Number.MAX_SAFE_INTEGER));
  job.requireRoom(game.name, to, (bound) => (bound === to ? plan : planUpTo(bound)).bytes);
  refuseVastRegion(regionBelow(shape, corner));
  const workspace = await openWorkspace(plan.threads);
  return { blocks: plan.run(workspace), release: () => workspace.release() };
}

export async function openLattice(game: Game, { to, job, outcomes }: StreamRequest): Promise<Stream> {
  const heaps = tableHeaps(game);
  const { blocks, release } = await openBox(game, new Array(heaps).fill(to), job, outcomes);
  return streamOf(onlyValid(blocks, game, heaps, to), job, release);
}

/** The values, or the outcomes as 0 and 1, of any positions. It computes the least box that holds them all. */
export async function latticeValues(
  game: Game,
  positions: readonly Position[],
  job: Job,
  outcomes?: StreamRequest["outcomes"],
): Promise<Uint32Array> {
  const values = new Uint32Array(positions.length);
  if (positions.length === 0) return values;
  const corner = positions.reduce((most, position) => most.map((size, heap) => Math.max(size, position[heap])));
  const { blocks, release } = await openBox(game, corner, job, outcomes);
  const stream = streamOf(blocks, job, release);
  try {
    const [, rows, columns] = inThreeHeaps(corner).map((size) => size + 1);
    const cells = positions.map((position) => dot([rows * columns, columns, 1], inThreeHeaps(position)));
    const order = cells.map((_, index) => index).sort((a, b) => cells[a] - cells[b]);
    const total = cells[order[order.length - 1]] + 1;
    let block: ArrayLike<number> = [];
    for (const index of order) {
      while (stream.position <= cells[index]) {
        block = (await stream.next()) as Values;
        job.report(Math.min(stream.position, total), total);
      }
      values[index] = block[cells[index] - stream.position + block.length];
    }
    return values;
  } finally {
    stream.close();
  }
}
