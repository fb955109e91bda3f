import { badDefinition, type Callback, type Fields, readCallback, readWhole } from "../fields.js";
import { readOneHeapFields, reportingFailure, type ShapeKind } from "./kind.js";

/** Gives the value of one heap. It is called for heaps 0, 1, 2, ... in turn, so it may keep what it learns. */
export type SieveStep = (heap: number) => number;

/** One heap, whose table is filled in one pass that never lists the options as positions. No value exceeds its heap. */
export interface SieveShape {
  readonly kind: "sieve";
  /** What `begin` allocates for each heap of the table. */
  readonly bytesPerHeap: number;
  /** One heap leads to so few others that a search answers for it sooner than the table. */
  readonly prefersSearch?: boolean;
  /** Some move leaves several heaps, so a misere table needs the outcomes of sums. */
  readonly splits?: boolean;
  /** `values` has room for the whole table, and holds the value of each heap that is done. */
  begin(values: Uint32Array): SieveStep;
}

function readSieve(fields: Fields, name: string): SieveShape {
  const begin = readCallback(fields, "begin");
  if (!begin) throw badDefinition("a shape of kind sieve needs begin(values)");
  return {
    kind: "sieve",
    bytesPerHeap: readWhole(fields.bytesPerHeap ?? 0, "shape.bytesPerHeap", 0, 2 ** 32),
    begin(values) {
      let step: Callback | undefined;
      return reportingFailure(name, "step", (heap: number) => {
        step ??= begin(values) as Callback;
        return readWhole(step(heap), "its value", 0, heap);
      });
    },
  };
}

export const sieve: ShapeKind<SieveShape> = {
  read: (given, name, heaps) => readSieve(readOneHeapFields(given, heaps, "bytesPerHeap", "begin"), name),
  facts: ({ splits, prefersSearch }) => ({ splits, prefersSearch }),
};
