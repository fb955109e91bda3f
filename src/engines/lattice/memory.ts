// Writes what the lattice kernels share into their memory: arrays of records, moves and conditions.
import type { Vector } from "../../games/shapes/lattice.js";
import { dot, type Region } from "../../games/shapes/lattice-region.js";
import binary, { type Kernel, Move } from "../../generated/lattice.js";
import type { Fields, Layout } from "../../runtime/wasm/struct.js";
import { Workspace } from "../../runtime/wasm/workspace.js";
import { CONDITIONS_PER_YIELD } from "./tuning.js";

export type LatticeWorkspace = Workspace<Kernel>;
/** A ray's `whenEachHeap`. */
export type Condition = (heap: number) => boolean;
type Addresses = [start: number, end: number];

export const openWorkspace = (threads: number = 1): Promise<LatticeWorkspace> => Workspace.open(binary, threads);
export const roundUp = (count: number, unit: number): number => Math.ceil(count / unit) * unit;
export const powerOfTwoAbove = (count: number): number => 2 ** Math.ceil(Math.log2(count + 1));

export function storeRecords<Class extends Layout>(
  workspace: LatticeWorkspace,
  layout: Class,
  records: readonly Fields<Class>[],
): Addresses {
  const start = workspace.allocate(layout.bytes * records.length);
  for (const [index, fields] of records.entries()) workspace.structAt(layout, start + layout.bytes * index).set(fields);
  return [start, start + layout.bytes * records.length];
}

/** There may be millions, so they are written through one view and not as records. */
export function storeMoves(workspace: LatticeWorkspace, region: Region, moves: readonly Vector[]): Addresses {
  const start = workspace.allocate(Move.bytes * moves.length);
  const words = workspace.view(Int32Array, start, (Move.bytes / 4) * moves.length);
  const { takeX, takeY, takeZ, cellsBack } = Move.fields;
  moves.forEach((move, index) => {
    const at = Move.bytes * index;
    words[(at + takeX[0]) >>> 2] = move[0];
    words[(at + takeY[0]) >>> 2] = move[1];
    words[(at + takeZ[0]) >>> 2] = move[2];
    words[(at + cellsBack[0]) >>> 2] = dot(region.strides, move);
  });
  return [start, start + Move.bytes * moves.length];
}

/** Gives the three fields of a kernel's ray that describe its moves. */
export function storeRayMoves(
  workspace: LatticeWorkspace,
  region: Region,
  leaving: readonly Vector[],
  entering: readonly Vector[],
): { leaving: number; entering: number; movesEnd: number } {
  const [start, end] = storeMoves(workspace, region, [...leaving, ...entering]);
  return { leaving: start, entering: start + Move.bytes * leaving.length, movesEnd: end };
}

/** Tests each heap up to `largest`, yielding now and then. Gives the address of the answers, or 0 for no condition. */
export function* storeCondition(
  workspace: LatticeWorkspace,
  condition: Condition | undefined,
  largest: number,
  margin: number = 0,
): Generator<undefined, number> {
  if (!condition) return 0;
  const start = workspace.allocate(largest + 1 + 2 * margin) + margin;
  const bytes = workspace.view(Uint8Array, start, largest + 1);
  for (let heap = 0; heap <= largest; heap++) {
    bytes[heap] = condition(heap) ? 255 : 0;
    if (heap % CONDITIONS_PER_YIELD === 0) yield;
  }
  return start;
}
