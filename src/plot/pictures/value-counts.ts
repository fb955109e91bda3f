import type { Values } from "../../engines/stream.js";
import type { Range } from "../drawing/figure.js";
import type { Bins } from "./picture.js";

const FIRST_ROWS = 16;
const MOST_ROWS = 2048;

/**
 * How often each value comes in each bin of heaps, on even heaps and on odd ones. The largest value is not known
 * beforehand, so the rows double in number up to a limit, and after that in how many values each of them holds.
 */
export class ValueCounts {
  /** The first value of row 0. */
  readonly least: number;
  /** The largest value counted, or one less than `least`. */
  largest: number;
  /** A row holds 2^shift values. */
  shift: number = 0;
  private readonly most: number;
  private capacity: number = FIRST_ROWS;
  /** At (column * capacity + row) * 2 + the heap's parity. */
  private counts: Float64Array;

  constructor(
    readonly columns: Bins,
    [least, most]: Range = [0, 2 ** 32],
  ) {
    this.least = least;
    this.most = most;
    this.largest = least - 1;
    this.counts = new Float64Array(columns.count * FIRST_ROWS * 2);
  }

  get rows(): number {
    return Math.max(1, Math.floor((this.largest - this.least) / 2 ** this.shift) + 1);
  }

  count(column: number, row: number, parity: number): number {
    return this.counts[(column * this.capacity + row) * 2 + parity];
  }

  /** Over all columns, at row * 2 + parity. */
  totals(): Float64Array {
    const totals = new Float64Array(this.rows * 2);
    for (let base = 0; base < this.counts.length; base += this.capacity * 2) {
      for (let at = 0; at < totals.length; at++) totals[at] += this.counts[base + at];
    }
    return totals;
  }

  add(start: number, values: Values): void {
    const { columns } = this;
    const end = Math.min(start + values.length, columns.range[1] + 1);
    for (let heap = Math.max(start, columns.range[0]); heap < end; ) {
      const column = columns.of(heap);
      const runEnd = Math.min(end, Math.max(heap + 1, columns.first(column + 1)));
      heap += this.addRun(column, heap % 2, values.subarray(heap - start, runEnd - start));
    }
  }

  /** Returns how many it took: it stops at a new largest value, and makes room for it. */
  private addRun(column: number, firstParity: number, values: Values): number {
    const { counts, least, largest, most, shift } = this;
    const base = column * this.capacity * 2;
    for (let at = 0; at < values.length; at++) {
      const value = values[at];
      if (value < least || value > most) continue;
      if (value > largest) {
        this.makeRoom(values);
        return at;
      }
      counts[base + ((value - least) >>> shift) * 2 + ((at + firstParity) & 1)]++;
    }
    return values.length;
  }

  private makeRoom(values: Values): void {
    for (let at = 0; at < values.length; at++) {
      if (values[at] > this.largest && values[at] <= this.most) this.largest = values[at];
    }
    while (this.rows > this.capacity) {
      const { counts, capacity } = this;
      const merge = capacity === MOST_ROWS ? 1 : 0;
      this.shift += merge;
      this.capacity = Math.min(MOST_ROWS, capacity * 2);
      this.counts = new Float64Array(this.columns.count * this.capacity * 2);
      for (let column = 0; column < this.columns.count; column++) {
        for (let at = 0; at < capacity * 2; at++) {
          const row = (at >> 1) >> merge;
          this.counts[(column * this.capacity + row) * 2 + (at & 1)] += counts[column * capacity * 2 + at];
        }
      }
    }
  }
}
