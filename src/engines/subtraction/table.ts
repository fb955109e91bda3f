// The values that later heaps can still move to, in a workspace. A finite or all-but set keeps a sliding window, and an
// infinite set the whole table. Values start as bytes, and are widened in place as they grow.
import { NimberError } from "../../errors.js";
import { BYTE_CEILING, WORD_CEILING } from "../../generated/subtraction.js";
import { largestOf, type Values, type ValuesType, valuesTypeFor } from "../stream.js";
import type { SubtractionWorkspace } from "./kernel.js";
import { BLOCK_BYTES, FIRST_TABLE_HEAPS, WINDOW_MEMORY_SHARE } from "./tuning.js";

/** Vector stores may run this far past the last value. */
const SLACK_BYTES = 64;
/** The SIMD loop holds values below this, in up to four vectors of 8 bits a heap. */
export const SIMD_CEILING: number = 32;

/** Whole cache lines, so that vector stores after a slide are aligned. */
const roundedUp = (heaps: number): number => 64 * Math.ceil(heaps / 64);

/** The capacity of a sliding window: it slides seldom enough that a value is copied once at most. */
export function windowCapacity(longestMove: number, memory: number): number {
  return roundedUp(longestMove) + roundedUp(Math.max(longestMove, Math.min(BLOCK_BYTES, memory * WINDOW_MEMORY_SHARE)));
}

/** Ceilings rise by what the method for such values takes in one pass, and go through 2^8, 2^16 and 2^32. */
function ceilingAbove(value: number): number {
  if (value >= WORD_CEILING && value < BYTE_CEILING) return BYTE_CEILING;
  const eighth = 2 ** (Math.floor(Math.log2(value)) - 3);
  const step = value < SIMD_CEILING ? 8 : value < WORD_CEILING ? 16 : Math.max(64, eighth);
  return (Math.floor(value / step) + 1) * step;
}

/**
 * It grows in place, so whatever was allocated after it is lost when it does. Only its own methods change its fields.
 */
export class SubtractionTable {
  readonly address: number;
  /** How many heaps have been computed. */
  position: number = 0;
  /** Where the next heap goes. It equals `position` until the window first slides. */
  index: number = 0;
  capacity: number = 0;
  /** Every value so far is below this. Kernels size their work by it, and stop at a value that is not. */
  ceiling: number = ceilingAbove(0);
  private end: number;

  private constructor(
    readonly workspace: SubtractionWorkspace,
    readonly kind: "window" | "whole",
    readonly longestMove: number,
  ) {
    this.address = workspace.allocate(0);
    this.end = this.address;
  }

  static window(workspace: SubtractionWorkspace, longestMove: number): SubtractionTable {
    return new SubtractionTable(workspace, "window", longestMove);
  }

  static whole(workspace: SubtractionWorkspace): SubtractionTable {
    return new SubtractionTable(workspace, "whole", Number.POSITIVE_INFINITY);
  }

  get type(): ValuesType {
    return valuesTypeFor(this.ceiling - 1);
  }

  /** Bytes in a value. */
  get width(): number {
    return this.type.BYTES_PER_ELEMENT;
  }

  /** The values at the indices [from, to). */
  view(from: number, to: number): Values {
    return this.workspace.view<Values>(this.type, this.address + from * this.width, to - from);
  }

  /** A copy of the values within the longest move of the next heap. */
  recent(): Values {
    return this.view(Math.max(0, this.index - this.longestMove), this.index).slice();
  }

  restore(position: number, recent: Values): void {
    this.ceiling = ceilingAbove(largestOf(recent));
    this.resize(recent.length);
    this.view(0, recent.length).set(recent);
    this.position = position;
    this.index = recent.length;
  }

  /** Moves past the `count` values that a filler has just written, and gives a view of them. */
  commit(count: number): Values {
    this.position += count;
    this.index += count;
    return this.view(this.index - count, this.index);
  }

  /** Doubles the capacity, up to `limit`. */
  grow(limit: number): void {
    this.resize(Math.min(limit, Math.max(FIRST_TABLE_HEAPS, 2 * this.capacity)));
  }

  /** Moves the values that are still needed to the front. */
  slide(): void {
    const { address, width } = this;
    const kept = roundedUp(this.longestMove);
    this.workspace.kernel.copyBytes(address, address + (this.index - kept) * width, kept * width);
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
