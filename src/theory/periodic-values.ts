import { largestOf, type Values, valuesTypeFor } from "../engines/stream.js";
import { NimberError } from "../errors.js";

const TILE_LENGTH = 2 ** 16;

/** A whole sequence, given by a proved period: G(n + period) = G(n) + saltus from the preperiod on. */
export class PeriodicValues {
  private tile: Values | undefined;

  constructor(
    /** Heaps 0 to preperiod + period - 1. */
    readonly head: Values,
    readonly preperiod: number,
    readonly period: number,
    readonly saltus: number,
  ) {}

  at(heap: number): number {
    if (heap < this.preperiod) return this.head[heap];
    const phase = (heap - this.preperiod) % this.period;
    return this.head[this.preperiod + phase] + ((heap - this.preperiod - phase) / this.period) * this.saltus;
  }

  atBig(heap: bigint): bigint {
    if (heap < this.preperiod) return BigInt(this.head[Number(heap)]);
    const [past, period] = [heap - BigInt(this.preperiod), BigInt(this.period)];
    return BigInt(this.head[this.preperiod + Number(past % period)]) + (past / period) * BigInt(this.saltus);
  }

  /** Some values from `heap` on, at most `most`. With no saltus nothing is filled: every block is a view of one tile. */
  blockAt(heap: number, most: number): Values {
    if (heap < this.preperiod) return this.head.subarray(heap, Math.min(this.preperiod, heap + most));
    if (this.saltus !== 0) return this.risingBlock(heap, Math.min(most, TILE_LENGTH));
    this.tile ??= this.buildTile();
    const phase = (heap - this.preperiod) % this.period;
    return this.tile.subarray(phase, phase + Math.min(most, 4 * TILE_LENGTH));
  }

  /** A copy of `length` values from `heap` on. */
  slice(heap: number, length: number): Uint32Array {
    const values = new Uint32Array(length);
    for (let filled = 0; filled < length; ) {
      const block = this.blockAt(heap + filled, length - filled);
      values.set(block, filled);
      filled += block.length;
    }
    return values;
  }

  /** The cold heaps of from..to, in lent batches. The work does not grow with the gaps between them. */
  *coldHeaps(from: number, to: number): Generator<Float64Array> {
    const { head, preperiod, period } = this;
    const zeroes: number[] = [];
    for (let heap = 0; heap < preperiod + period; heap++) if (head[heap] === 0) zeroes.push(heap);
    yield Float64Array.from(zeroes.filter((heap) => from <= heap && heap <= to));
    const repeated = this.saltus === 0 ? zeroes.filter((heap) => heap >= preperiod) : [];
    if (repeated.length === 0) return;
    const batch = new Float64Array(TILE_LENGTH);
    let length = 0;
    const firstShift = Math.max(period, from - preperiod - ((from - preperiod) % period));
    for (let shift = firstShift; preperiod + shift <= to; shift += period) {
      for (const zero of repeated) {
        if (from <= zero + shift && zero + shift <= to) batch[length++] = zero + shift;
        if (length < batch.length) continue;
        yield batch;
        length = 0;
      }
    }
    yield batch.subarray(0, length);
  }

  private buildTile(): Values {
    const cycle = this.head.subarray(this.preperiod, this.preperiod + this.period);
    if (this.period >= TILE_LENGTH) return cycle;
    const tile = new (valuesTypeFor(largestOf(cycle)))(this.period * Math.ceil(TILE_LENGTH / this.period));
    tile.set(cycle);
    for (let filled = this.period; filled < tile.length; filled *= 2) tile.copyWithin(filled, 0, filled);
    return tile;
  }

  private risingBlock(heap: number, length: number): Values {
    const block = new Uint32Array(length);
    for (let index = 0; index < length; index++) {
      const value = index < this.period ? this.at(heap + index) : block[index - this.period] + this.saltus;
      block[index] = tableValue(value, heap + index);
    }
    return block;
  }
}

/** Refuses a value that a table would wrap. */
export function tableValue(value: number | bigint, position: number | readonly number[]): number {
  if (value < 2 ** 32) return Number(value);
  throw new NimberError("LIMIT", `the value at ${position} passes the 32 bits of a table; \`value\` gives it`);
}
