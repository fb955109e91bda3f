// Cold positions of lattice games. They need no values, so two methods can do far less than fill the table: pairs.ts
// takes linear time, and sieve.ts works only at cold positions. Other shapes fill a box of outcomes, cell by cell.
import { type Game, tableHeaps } from "../../games/game.js";
import { type LatticeShape, latticeShapeOf } from "../../games/shapes/lattice.js";
import { refuseVastRegion, regionBelow } from "../../games/shapes/lattice-region.js";
import type { ColdBatches, StreamRequest } from "../stream.js";
import { openBox } from "./index.js";
import { type LatticeWorkspace, openWorkspace } from "./memory.js";
import { COLD_METHODS } from "./methods.js";
import { asWythoffLike, bytesForPairs, coldPairs, type WythoffLike } from "./pairs.js";
import { bytesForSieve, sieveCold } from "./sieve.js";
import type { Blocks } from "./stream.js";

type Batches = Iterable<Float64Array | undefined>;

function* zeroesOf(blocks: Blocks, heaps: number, { to, job }: StreamRequest): Batches {
  const side = to + 1;
  let cell = 0;
  for (const block of blocks) {
    const found: number[] = [];
    for (let at = block?.indexOf(0) ?? -1; block && at >= 0; at = block.indexOf(0, at + 1)) {
      const row = Math.floor((cell + at) / side);
      if (heaps === 3) found.push(Math.floor(row / side), row % side, cell + at - row * side);
      else found.push(row, cell + at - row * side);
    }
    cell += block?.length ?? 0;
    if (block) job.report(cell, side ** heaps);
    yield Float64Array.from(found);
  }
}

function validOnes(game: Game, heaps: number, batch: Float64Array): Float64Array {
  if (!game.valid) return batch;
  const kept: number[] = [];
  for (let at = 0; at < batch.length; at += heaps) {
    const position = Array.from(batch.subarray(at, at + heaps));
    if (game.valid(position)) kept.push(...position);
  }
  return Float64Array.from(kept);
}

/** The sieve has to start at row 0, whichever row is the first that is wanted. */
function* bySieve(game: Game, shape: LatticeShape, request: StreamRequest, firstRow: number): Batches {
  const { to, job } = request;
  job.requireRoom(`the sieve for the cold positions of ${game.name}`, to, (bound) => bytesForSieve(shape, bound));
  refuseVastRegion(regionBelow(shape, [to, to]));
  for (const row of sieveCold(shape, request)) yield row && row[0] >= firstRow ? row : undefined;
}

/** Where a condition makes the pairs irregular, the sieve takes over. */
function* byPairs(workspace: LatticeWorkspace, game: Game, rules: WythoffLike, request: StreamRequest): Batches {
  const { to, job, outcomes } = request;
  const firstRow = yield* coldPairs(workspace, rules, to, outcomes === "misere", job);
  if (firstRow > to) return;
  // Nothing else can go on from here, but the job is told of every method that runs.
  job.chooseMethod("cold-sieve", []);
  yield* bySieve(game, latticeShapeOf(game), request, firstRow);
}

async function openBatches(game: Game, request: StreamRequest): Promise<{ batches: Batches; release?(): void }> {
  const { to, job, outcomes = "normal" } = request;
  const shape = latticeShapeOf(game);
  const corner: number[] = new Array(tableHeaps(game)).fill(to);
  const rules = asWythoffLike(shape);
  const suits = {
    "cold-pairs": rules !== undefined,
    "cold-sieve": corner.length === 2 && !regionBelow(shape, corner).grows,
    "cold-cells": true,
  };
  const possible = COLD_METHODS.filter((name) => suits[name]);
  const method = job.chooseMethod(possible[0], possible);
  if (rules && method === "cold-pairs") {
    job.requireRoom(`the search for the cold positions of ${game.name}`, to, (bound) => bytesForPairs(rules, bound));
    const workspace = await openWorkspace();
    return { batches: byPairs(workspace, game, rules, request), release: () => workspace.release() };
  }
  if (method === "cold-sieve") return { batches: bySieve(game, shape, request, 0) };
  const { blocks, release } = await openBox(game, corner, job, outcomes);
  return { batches: zeroesOf(blocks, corner.length, request), release };
}

export async function* coldLattice(game: Game, request: StreamRequest): ColdBatches {
  const { job } = request;
  job.throwIfCancelled();
  const { batches, release } = await openBatches(game, request);
  try {
    for (const batch of batches) {
      const valid = batch && validOnes(game, tableHeaps(game), batch);
      if (valid?.length) yield valid;
      if (job.shouldYield) await job.yield();
    }
  } finally {
    release?.();
  }
}
