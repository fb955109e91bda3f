// What the lattice kernels share on the host's side: their exports, and the records of assembly/lattice/records.ts.
import type { Vector } from "../../games/shapes/lattice.js";
import { dot, type Region } from "../../games/shapes/lattice-region.js";
import binary from "../../generated/lattice.js";
import { Workspace } from "../../runtime/wasm/workspace.js";

interface LatticeKernel {
  fillRun(
    job: number,
    ...run: [
      x: number,
      y: number,
      z: number,
      dy: number,
      dz: number,
      cell: number,
      cellStep: number,
      rank: number,
      count: number,
    ]
  ): void;
  takePiece(job: number, seat: number): number;
  openBands(job: number, first: number, limit: number): void;
  isBandDone(job: number, band: number): number;
  copyRows(job: number, x: number, rows: number, columns: number, out: number): void;
  seedPair(job: number, x: number, y: number): void;
  findPairs(job: number, out: number, rows: number): number;
}

export type LatticeWorkspace = Workspace<LatticeKernel>;
export type Gate = (heap: number) => boolean;

export const MOVE_BYTES: number = 16;
export const HEAPS_BETWEEN_PAUSES: number = 4096;

export const openWorkspace = (threads: number = 1): Promise<LatticeWorkspace> => Workspace.open(binary, threads);
export const roundUp = (count: number, unit: number): number => Math.ceil(count / unit) * unit;
export const powerOfTwoAbove = (count: number): number => 2 ** Math.ceil(Math.log2(count + 1));

/** Stores 32-bit fields, and gives the addresses of their start and end. */
export function storeFields(workspace: LatticeWorkspace, fields: readonly number[]): [start: number, end: number] {
  const start = workspace.allocate(4 * fields.length);
  workspace.view(Int32Array, start, fields.length).set(fields);
  return [start, start + 4 * fields.length];
}

export function storeMoves(workspace: LatticeWorkspace, region: Region, moves: readonly Vector[]): [number, number] {
  const start = workspace.allocate(MOVE_BYTES * moves.length);
  const fields = workspace.view(Int32Array, start, 4 * moves.length);
  moves.forEach((move, index) => {
    for (let heap = 0; heap < 3; heap++) fields[4 * index + heap] = move[heap];
    fields[4 * index + 3] = dot(region.strides, move);
  });
  return [start, start + MOVE_BYTES * moves.length];
}

/** Asks the gate about each heap up to `largest`, pausing now and then, and gives its address: 0 if there is no gate. */
export function* storeGate(
  workspace: LatticeWorkspace,
  gate: Gate | undefined,
  largest: number,
  margin: number = 0,
): Generator<undefined, number> {
  if (!gate) return 0;
  const start = workspace.allocate(largest + 1 + 2 * margin) + margin;
  const bytes = workspace.view(Uint8Array, start, largest + 1);
  for (let heap = 0; heap <= largest; heap++) {
    bytes[heap] = gate(heap) ? 255 : 0;
    if (heap % HEAPS_BETWEEN_PAUSES === 0) yield;
  }
  return start;
}
