import type { Numeration } from "../automata/numeration.js";

/** Every member of a set that has no heap above `to`, one after another. */
export interface Sample {
  readonly heaps: number;
  readonly to: number;
  readonly members: Float64Array;
}

/** The most digits for which the sample knows every word. */
export const knownLength = (numeration: Numeration, { to }: Sample): number =>
  numeration.lengthOf([BigInt(to + 1)]) - 1;

export function* membersBelow({ heaps, members }: Sample, bound: number): Generator<Float64Array> {
  for (let at = 0; at < members.length; at += heaps) {
    const member = members.subarray(at, at + heaps);
    if (member.every((size) => size < bound)) yield member;
  }
}
