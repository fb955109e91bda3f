import binary from "../../generated/subtraction.js";
import { Workspace } from "../../runtime/wasm/workspace.js";

/** The exports of assembly/subtraction, which documents them. */
export interface Kernel {
  copy(target: number, source: number, bytes: number): void;
  widen(table: number, width: number, count: number): void;

  beginBatch(pipeline: number, work: number, isSieve: boolean, count: number, ring: number): void;
  advanceBatch(pipeline: number, budget: number): number;
  takePiece(pipeline: number, seat: number): number;

  layOutTiles(tiles: number, moves: number, moveCount: number, slots: number, scratch: number): void;
  describeTable(tiles: number, table: number, width: number, ceiling: number, isOutcome: boolean): void;
  aimTiles(tiles: number, from: number, to: number): void;
  tilesEnd(tiles: number): number;
  layOutWitnesses(tiles: number, witnesses: number, lists: number, isMove: number): void;
  describeResidues(witnesses: number, modulus: number, reaches: number, strays: number, count: number): void;
  listWitnesses(tiles: number, end: number): void;

  layOutSieve(sieve: number, moves: number, moveCount: number, cold: number, before: number, slots: number): void;
  aimSieve(sieve: number, from: number, firstCold: number): void;

  layOutRuns(tally: number, runs: number, runCount: number, counts: number, tree: number, firstLeaf: number): void;
  makeEndless(tally: number, base: number, settled: number): void;
  settledValues(tally: number): number;
  countOptions(tally: number, table: number, width: number, index: number): void;
  fillRuns(
    tally: number,
    table: number,
    width: number,
    from: number,
    to: number,
    slots: number,
    outcome: boolean,
  ): number;
}

export function openWorkspace(threads: number): Promise<Workspace<Kernel>> {
  return Workspace.open<Kernel>(binary, threads);
}

/** Copies a list into the workspace as u32, and gives its address. */
export function upload(workspace: Workspace<Kernel>, list: ArrayLike<number>): number {
  const address = workspace.allocate(4 * list.length);
  workspace.view(Uint32Array, address, list.length).set(list);
  return address;
}
