import type { Values } from "../engines/stream.js";

/** Stands for "not cold" where only the outcome is known. */
export const SOME_POSITIVE_VALUE: number = -1;
/** Stands for a position of which a formula says nothing. */
export const NO_CLAIM: number = -2;

/** One description of a table, read in order. */
export interface ValueSource {
  readonly name: string;
  /** The next rows, lent; undefined at the end. */
  next(): Promise<Values | Float64Array | undefined>;
}

export interface Disagreement {
  /** Counted from the first row read. */
  readonly row: number;
  /** What each source says there, in their order. */
  readonly claims: readonly number[];
}

function agree(a: number, b: number): boolean {
  if (a === NO_CLAIM || b === NO_CLAIM) return true;
  return a === SOME_POSITIVE_VALUE || b === SOME_POSITIVE_VALUE ? a !== 0 && b !== 0 : a === b;
}

function firstDifference(a: Values | Float64Array, b: Values | Float64Array, length: number): number {
  let row = 0;
  while (row < length && (a[row] === b[row] || agree(a[row], b[row]))) row++;
  return row;
}

/** Reads sources side by side, and holds each of the others against the first, which gives exact values. */
export async function compareSources(sources: readonly ValueSource[]): Promise<{ rows: number; first?: Disagreement }> {
  const unread: (Values | Float64Array)[] = sources.map(() => new Uint8Array(0));
  for (let rows = 0; ; ) {
    for (const [index, source] of sources.entries()) {
      if (unread[index].length === 0) unread[index] = (await source.next()) ?? unread[index];
    }
    const length = Math.min(...unread.map((block) => block.length));
    if (length === 0) {
      if (unread.every((block) => block.length === 0)) return { rows };
      throw new Error(`the tables of ${sources.map(({ name }) => name).join(" and ")} differ in length`);
    }
    const agreed = unread.slice(1).reduce((least, block) => firstDifference(unread[0], block, least), length);
    if (agreed < length) {
      return { rows: rows + agreed + 1, first: { row: rows + agreed, claims: unread.map((block) => block[agreed]) } };
    }
    for (const [index, block] of unread.entries()) unread[index] = block.subarray(length);
    rows += length;
  }
}
