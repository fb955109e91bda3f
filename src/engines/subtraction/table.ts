import { NimberError } from "../../errors.js";
import type { Workspace } from "../../runtime/wasm/workspace.js";
import { largestOf, type Values, type ValuesType, valuesTypeFor } from "../stream.js";
import type { Kernel } from "./kernel.js";

/** Vector stores may run this far past the last value. */
const SLACK_BYTES = 64;
const FIRST_CAPACITY = 4096;

/** A block stays in the cache for its consumer. */
export const BLOCK_BYTES: number = 2 ** 18;

/** Whole cache lines, so that vector stores after a slide are aligned. */
const keptFor = (reach: number): number => 64 * Math.ceil(reach / 64);

/** The capacity of a sliding window: it slides seldom enough that a value is copied once at most. */
export function windowCapacity(reach: number, memory: number): number {
  return keptFor(reach) + keptFor(Math.max(reach, Math.min(BLOCK_BYTES, memory / 64)));
}

/** Ceilings are multiples of what the kernels hold in a byte, then in a word, and pass through 2^8, 2^16 and 2^32. */
function ceilingAbove(value: number): number {
  const step =
    value < 32 ? 8 : value < 64 ? 16 : value < 256 ? 256 : Math.max(64, 2 ** (Math.floor(Math.log2(value)) - 3));
  return (Math.floor(value / step) + 1) * step;
}

/**
 * The values that later heaps can still reach, in a workspace: a window that slides, or with an infinite reach the
 * whole table. It grows in place, so whatever was allocated after it is lost when it does.
 */
export class Table {
  readonly workspace: Workspace<Kernel>;
  readonly address: number;
  readonly reach: number;
  /** How many heaps have been computed. */
  position: number = 0;
  /** Where the next heap goes. */
  index: number = 0;
  capacity: number = 0;
  /** Every value so far is below this. Kernels size their work by it, and stop at a value that is not. */
  ceiling: number = ceilingAbove(0);
  private end: number;

  constructor(workspace: Workspace<Kernel>, reach: number) {
    this.workspace = workspace;
    this.reach = reach;
    this.address = workspace.allocate(0);
    this.end = this.address;
  }

  get type(): ValuesType {
    return valuesTypeFor(this.ceiling - 1);
  }

  get width(): number {
    return this.type.BYTES_PER_ELEMENT;
  }

  view(from: number, to: number): Values {
    return this.workspace.view<Values>(this.type, this.address + from * this.width, to - from);
  }

  /** A copy of the values within reach of the next heap. */
  recent(): Values {
    return this.view(Math.max(0, this.index - this.reach), this.index).slice();
  }

  restore(position: number, recent: Values): void {
    this.ceiling = ceilingAbove(largestOf(recent));
    this.resize(recent.length);
    this.view(0, recent.length).set(recent);
    this.position = position;
    this.index = recent.length;
  }

  /** Doubles the capacity, up to `most`. */
  grow(most: number): void {
    this.resize(Math.min(most, Math.max(FIRST_CAPACITY, 2 * this.capacity)));
  }

  slide(): void {
    const { address, width } = this;
    const kept = keptFor(this.reach);
    this.workspace.kernel.copy(address, address + (this.index - kept) * width, kept * width);
    this.index = kept;
  }

  raiseCeiling(): void {
    if (this.ceiling >= 2 ** 32) throw new NimberError("LIMIT", `values pass 32 bits at heap ${this.position}`);
    const { width } = this;
    this.ceiling = ceilingAbove(this.ceiling);
    if (this.width === width) return;
    this.resize(this.capacity);
    this.workspace.kernel.widen(this.address, width, this.index);
  }

  /** Gives back all that was allocated after the table. */
  freeScratch(): void {
    this.workspace.freeFrom(this.end);
  }

  private resize(capacity: number): void {
    this.freeScratch();
    this.workspace.allocate(Math.max(0, this.address + capacity * this.width + SLACK_BYTES - this.end));
    this.end = this.workspace.allocate(0);
    this.capacity = capacity;
  }
}
