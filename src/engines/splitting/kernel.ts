import type { Workspace } from "../../runtime/wasm/workspace.js";

/** The exports of assembly/splitting. */
export interface Kernel {
  fillUnsplit(rules: number, at: number, heap: number, count: number, terminal: number, seen: number): void;

  fillPairs(sets: number, total: number): void;
  fillHeap(sets: number, heap: number): number;

  copyBytes(target: number, source: number, bytes: number): void;
  narrow(source: number, count: number, target: number): number;
  countKeys(table: number, from: number, to: number, counts: number): void;
  bestMask(counts: number, keys: number, step: number, current: number): number;
  listRare(table: number, end: number): void;
  reflect(table: number, from: number, to: number): void;
  fillDirect(table: number, from: number, to: number): number;
  record(table: number, slot: number, value: number): number;
  encode(table: number, from: number, to: number): void;
  fillRings(table: number, from: number, to: number): void;
  writeDecoders(table: number): void;
  writeOffsets(table: number): void;
  work(table: number, seat: number): number;
}

export type Space = Workspace<Kernel>;
