// The value of one heap of an octal game, by the sparse space method of Winning Ways (Berlekamp, Conway and Guy). This
// is all that `nimber audit --engine reference` relies on for such a value, and it imports nothing.
//
// Values are divided into rare and common, in such a way that two common parts always add up to a rare value. So every
// move to a common value either leaves one heap, or leaves a rare heap as one of its two. After those few moves, the
// least common value that none gave is an upper bound on the mex. It is the mex once every smaller value has been seen.

export interface SparseGame {
  /** digits[t] says what may remain when t are taken: 1 nothing, 2 one heap, 4 two heaps. */
  readonly digits: readonly number[];
  /** The two heaps must differ, as in Grundy's game. */
  readonly unequal?: boolean;
  readonly mask: number;
  /** The heap's parity counts as a bit too. That is sound only if all takes that split have the same parity. */
  readonly parity: boolean;
}

export class SparseSpaceChecker {
  private readonly rareHeaps: number[] = [];
  private readonly rareValues: number[] = [];
  private readonly takes: number[];
  private readonly splittingTakes: number[];
  /** seen[v] is the last heap that had a move to value v. Its length is twice a power of two above every value. */
  private seen: Float64Array = new Float64Array(4);

  constructor(private readonly game: SparseGame) {
    this.takes = [...game.digits.keys()];
    this.splittingTakes = this.takes.filter((take) => game.digits[take] & 4);
    if (game.parity && this.splittingTakes.some((take) => (take - this.splittingTakes[0]) % 2 !== 0)) {
      throw new Error("the heap's parity is no part of this game's sparse space");
    }
  }

  isRare(heap: number, value: number): boolean {
    let bits = this.game.parity ? (heap + this.splittingTakes[0]) % 2 : 0;
    for (let rest = value & this.game.mask; rest !== 0; rest >>= 1) bits ^= rest & 1;
    return bits === 0;
  }

  /** Call it before `valueOf` with the largest value so far, or a larger one. */
  expect(value: number): void {
    while (2 * value >= this.seen.length) this.seen = new Float64Array(2 * this.seen.length);
  }

  /** Call it with every rare heap from 1 on, in order. Any other is ignored. */
  note(heap: number, value: number): void {
    this.expect(value);
    if (!this.isRare(heap, value)) return;
    this.rareHeaps.push(heap);
    this.rareValues.push(value);
  }

  /**
   * G(heap), given that first[a] = G(a) and recent[at - a] = G(heap - a). Undefined if those do not reach far enough.
   * With `isCommon` the caller knows that the value is common, and the upper bound is the answer.
   */
  valueOf(heap: number, first: Uint32Array, recent: Uint32Array, at: number, isCommon: boolean): number | undefined {
    const { seen, rareHeaps, rareValues } = this;
    const { digits, unequal } = this.game;
    const reach = at >= heap ? heap : at - digits.length;
    if ((rareHeaps.at(-1) ?? 0) > reach) return undefined;

    for (const take of this.takes) {
      if (digits[take] & 1 && take === heap) seen[0] = heap;
      if (digits[take] & 2 && take < heap) seen[recent[at - take]] = heap;
    }
    for (const take of this.splittingTakes) {
      for (let index = 0; index < rareHeaps.length && rareHeaps[index] < heap - take; index++) {
        const part = rareHeaps[index];
        if (!unequal || 2 * part !== heap - take) seen[rareValues[index] ^ recent[at - take - part]] = heap;
      }
    }
    let bound = 0;
    while (bound < seen.length / 2 && (seen[bound] === heap || this.isRare(heap, bound))) bound++;
    if (isCommon) return bound;

    let mex = 0;
    for (let part = 1; ; part++) {
      while (seen[mex] === heap) mex++;
      if (mex === bound || 2 * part > heap) return mex;
      if (part > reach || part >= first.length) return undefined;
      for (const take of this.splittingTakes) {
        const other = heap - take - part;
        if (part < other || (part === other && !unequal)) seen[first[part] ^ recent[at - take - part]] = heap;
      }
    }
  }
}
