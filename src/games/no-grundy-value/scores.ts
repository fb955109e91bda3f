import { describeBytes, NimberError } from "../../errors.js";
import type { Job } from "../../runtime/job.js";

/** Options examined between two chances to yield. */
const WORK_PER_YIELD = 2 ** 18;

/**
 * The scores of Cumulative Subtraction, heap by heap, in a ring of the last 2s, where s is the largest move.
 *
 * Once taking s is best at 2s heaps in a row from heap c, it is best for ever: there o(x) = s - o(x-s), so the s scores
 * before c + 2s are those before c, and they decide all that follows. The ring then holds one whole period.
 */
export class Scores {
  readonly largest: number;
  /** Every heap below this is done. */
  private next: number = 0;
  /** Taking `largest` is best from here up to `next`. */
  private runStart: number = 0;
  private readonly takes: Int32Array;
  private readonly ring: Int32Array;

  /** `takes` is ascending. */
  constructor(
    takes: readonly number[],
    private readonly job: Job,
  ) {
    this.takes = Int32Array.from(takes);
    this.largest = takes[takes.length - 1];
    const bytes = 2 * this.largest * Int32Array.BYTES_PER_ELEMENT;
    if (bytes > job.memory) {
      throw new NimberError("LIMIT", `a move of ${this.largest} needs ${describeBytes(bytes)}; raise --memory`);
    }
    this.ring = new Int32Array(2 * this.largest);
  }

  /** The least heap from which the largest move is always best, once that is proved. */
  get convergence(): number | undefined {
    return this.next - this.runStart >= this.ring.length ? this.runStart : undefined;
  }

  /** Computes the heaps below `end`, or with `mayStop` only until the convergence is proved. */
  async advance(end: number, mayStop: boolean): Promise<void> {
    const stride = Math.ceil(WORK_PER_YIELD / this.takes.length);
    while (this.next < end && !(mayStop && this.convergence !== undefined)) {
      this.fill(Math.min(end, this.next + stride));
      if (this.job.shouldYield) await this.job.yield();
    }
  }

  /**
   * The score of a heap, and the takes that achieve it, ascending. Either the heaps before it were just computed, or it
   * lies past the proof of convergence.
   */
  best(heap: bigint): { score: number; takes: number[] } {
    const { length } = this.ring;
    const place = Number(heap % BigInt(length)) + length;
    const legal = [...this.takes].filter((take) => take <= heap);
    const scores = legal.map((take) => take - this.ring[(place - take) % length]);
    const score = legal.length > 0 ? scores.reduce((a, b) => Math.max(a, b)) : 0;
    return { score, takes: legal.filter((_, index) => scores[index] === score) };
  }

  /** After convergence. It divides 2s. */
  leastPeriod(): number {
    const { ring } = this;
    const repeatsEvery = (period: number): boolean =>
      ring.length % period === 0 && ring.every((score, at) => at < period || score === ring[at - period]);
    let period = 1;
    while (!repeatsEvery(period)) period++;
    return period;
  }

  private fill(end: number): void {
    const { takes, ring, largest } = this;
    for (let heap = this.next, place = heap % ring.length; heap < end; heap++) {
      let score = 0;
      let bestTake = 0;
      for (let index = 0; index < takes.length && takes[index] <= heap; index++) {
        const take = takes[index];
        const gained = take - ring[place < take ? place - take + ring.length : place - take];
        if (index > 0 && gained < score) continue;
        score = gained;
        bestTake = take;
      }
      ring[place] = score;
      if (bestTake !== largest) this.runStart = heap + 1;
      if (++place === ring.length) place = 0;
    }
    this.next = end;
  }
}
