// Shares one sequence among threads, although every heap depends on earlier ones. The sequence is cut into pieces of
// consecutive heaps (tiles, or the sieve's segments), and each piece takes two steps:
//
//   prepare    on any thread, with the *far* moves: those that land on pieces already completed
//   complete   on the calling thread and in order, with the *near* moves: the few that are shorter
//
// Nearly all moves of a large set are far, so little is serial. Each piece under way has a slot of memory to itself.
import { allFinished, claim, finish, NO_PIECE, offer, QUEUE_BYTES } from "../shared/work-queue";
import { completeSegment, prepareSegment, Sieve } from "./sieve";
import { completeTile, markDistantMoves, prepareTile } from "./tiles";
import { Tiles } from "./tiles-layout";
import { IDLE_SPINS } from "./tuning";

// What a batch's pieces are. Those of a pass are tiles too, but need no completing: see tiles.ts.
export const TILE_PIECES: u8 = 0;
export const PASS_PIECES: u8 = 1;
export const SEGMENT_PIECES: u8 = 2;

/**
 * Layout, all zeroes at first: these fields in one cache line; the work queue; and from PIPELINE_HEADER_BYTES on a u32
 * for each slot, which is 1 more than the number of the piece that lies prepared in it.
 */
@unmanaged
class Pipeline {
  /** Pieces of this batch. It must be the first field: atomics reach it by the address of the class. */
  completed: u32;
  offered: u32;
  pieceCount: u32;
  slotCount: u32;
  /** The queue's number for this batch's piece 0. */
  firstPiece: u32;
  work: usize;
  kind: u8;
}

const QUEUE_OFFSET: usize = 64;
export const PIPELINE_HEADER_BYTES: usize = QUEUE_OFFSET + QUEUE_BYTES;

/** Starts a batch of `pieceCount` pieces. `work` is a Sieve or Tiles. The last batch must have ended. */
export function beginBatch(pipeline: Pipeline, work: usize, kind: u8, pieceCount: u32, slotCount: u32): void {
  pipeline.firstPiece += pipeline.offered;
  pipeline.completed = 0;
  pipeline.offered = 0;
  pipeline.pieceCount = pieceCount;
  pipeline.slotCount = slotCount;
  pipeline.work = work;
  pipeline.kind = kind;
  memory.fill(changetype<usize>(pipeline) + PIPELINE_HEADER_BYTES, 0, slotCount * 4);
}

function preparePiece(pipeline: Pipeline, piece: u32, threadIndex: u32): void {
  const address = changetype<usize>(pipeline);
  const slot = piece % pipeline.slotCount;
  const completed = atomic.load<u32>(address);
  if (pipeline.kind === SEGMENT_PIECES) prepareSegment(changetype<Sieve>(pipeline.work), piece, completed, slot);
  else if (pipeline.kind === PASS_PIECES) markDistantMoves(changetype<Tiles>(pipeline.work), piece, threadIndex);
  else prepareTile(changetype<Tiles>(pipeline.work), piece, completed, slot, threadIndex);
  atomic.store<u32>(address + slot * 4, piece + 1, PIPELINE_HEADER_BYTES);
}

/** Prepares one piece, if any is on offer. The crew's helpers call this. */
export function takePiece(pipeline: Pipeline, threadIndex: u32): bool {
  const queue = changetype<usize>(pipeline) + QUEUE_OFFSET;
  const claimed = claim(queue);
  if (claimed === NO_PIECE) return false;
  preparePiece(pipeline, (<u32>claimed - pipeline.firstPiece) & 0x7fffffff, threadIndex);
  finish(queue);
  return true;
}

/** False if the next piece is not prepared yet. One that cannot be completed becomes the end of the batch. */
// @inline
function completeNext(pipeline: Pipeline): bool {
  const address = changetype<usize>(pipeline);
  const piece = pipeline.completed;
  const slot = piece % pipeline.slotCount;
  if (atomic.load<u32>(address + slot * 4, PIPELINE_HEADER_BYTES) !== piece + 1) return false;
  let isComplete = true;
  if (pipeline.kind === SEGMENT_PIECES) isComplete = completeSegment(changetype<Sieve>(pipeline.work), piece, slot);
  else if (pipeline.kind === TILE_PIECES) isComplete = completeTile(changetype<Tiles>(pipeline.work), piece, slot);
  if (isComplete) atomic.store<u32>(address, piece + 1);
  else pipeline.pieceCount = piece;
  return true;
}

/** Offers nothing: helpers from an earlier batch may still be looking for work, and this one has no room for them. */
function advanceAlone(pipeline: Pipeline, maxPieces: u32): bool {
  for (; maxPieces > 0 && pipeline.completed < pipeline.pieceCount; maxPieces--) {
    preparePiece(pipeline, pipeline.completed, 0);
    completeNext(pipeline);
  }
  return pipeline.completed === pipeline.pieceCount;
}

/**
 * The calling thread's part. It prepares at most `maxPieces` itself and waits only briefly, so that the host can yield
 * between calls. True once the batch has ended and no helper is at work.
 */
export function advanceBatch(pipeline: Pipeline, maxPieces: u32): bool {
  if (pipeline.slotCount === 1) return advanceAlone(pipeline, maxPieces);
  const queue = changetype<usize>(pipeline) + QUEUE_OFFSET;
  for (let spins = 0; spins < IDLE_SPINS && maxPieces > 0; ) {
    const offerable = min(pipeline.pieceCount, pipeline.completed + pipeline.slotCount);
    if (offerable > pipeline.offered) {
      offer(queue, offerable - pipeline.offered);
      pipeline.offered = offerable;
    }
    if (pipeline.completed === pipeline.pieceCount) {
      if (allFinished(queue)) return true;
    } else if (completeNext(pipeline)) continue;
    if (takePiece(pipeline, 0)) maxPieces--;
    else spins++;
  }
  return false;
}
