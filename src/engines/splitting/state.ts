import { NimberError } from "../../errors.js";
import { largestOf, narrowed, type State, type Values } from "../stream.js";
import type { LateHeap } from "./sparse/index.js";
import type { SplitTable } from "./table.js";

/** What a code that splits saves. A whole table has only the first two fields. Checkpoints store these keys. */
type Saved = {
  readonly position: number;
  /** The values from heap 0 on. */
  readonly head: Values;
  /** The values just before `position`: as many as the head has and 512 more, or 513 if `position` is odd. */
  readonly window?: Values;
  /** Every value so far is below 2 to this power. */
  readonly valueBits?: number;
  /** Heap n is rare when popcount(value & mask) is even; with `parity`, when that plus n plus a splitting take is. */
  readonly mask?: number;
  readonly parity?: boolean;
  /** The rare heaps after the head, ascending, and their values. */
  readonly rareHeaps?: Float64Array;
  readonly rareValues?: Values;
};

function copyOf(table: SplitTable, from: number, to: number): Values {
  const values = table.slots(from, to).slice();
  if (from === 0) values.fill(0, 0, 1);
  return narrowed(values);
}

export function saveState(table: SplitTable, position: number, late: readonly LateHeap[]): Saved {
  if (table.state === "whole") return { position, head: copyOf(table, 0, position) };
  const end = position - table.shift;
  const rare = late.filter(({ heap }) => heap < position);
  return {
    position,
    head: copyOf(table, 0, table.headLength),
    window: copyOf(table, end - table.windowLength(position), end),
    valueBits: Math.log2(table.valueBound),
    mask: table.mask >> 1,
    parity: table.mask % 2 === 1,
    rareHeaps: Float64Array.from(rare, ({ heap }) => heap),
    rareValues: Uint16Array.from(rare, ({ value }) => value),
  };
}

/** Fills a new table of at most `fullCapacity`, and returns the rare heaps past its head. */
export function loadState(table: SplitTable, state: State, fullCapacity: number): LateHeap[] {
  const { position, head, window, valueBits = 0, mask = 0, parity, rareHeaps = [], rareValues = [] } = state as Saved;
  if (!window) {
    if (position > fullCapacity) throw new NimberError("LIMIT", "the saved table does not fit; raise --memory");
    const valueBound = Math.max(2, 2 ** (32 - Math.clz32(largestOf(head))));
    table.loadWhole(Math.min(fullCapacity, 2 * position), position, valueBound, (values) =>
      values.set(head.subarray(1)),
    );
    return [];
  }
  const capacity = Math.min(fullCapacity, 4 * head.length);
  table.loadSliding(capacity, position, 2 ** valueBits, 2 * mask + (parity ? 1 : 0), head, window);
  // With less memory than the saving run had, the head is shorter.
  const late: LateHeap[] = [];
  for (let heap = table.headLength; heap < head.length; heap++) {
    if (table.isRare(heap, head[heap])) late.push({ heap, value: head[heap] });
  }
  return late.concat(Array.from(rareHeaps, (heap, index) => ({ heap, value: rareValues[index] })));
}
