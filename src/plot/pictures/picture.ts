import { describeVariant, hasValues, type Variant } from "../../engines/play.js";
import type { Values } from "../../engines/stream.js";
import type { Theme } from "../drawing/colours.js";
import type { Figure, Range, Size } from "../drawing/figure.js";
import { grouped } from "../drawing/text.js";

/** Takes data in order, keeps no more than its pixels can show, and can be drawn at any time. */
export interface Picture {
  figure(theme: Theme): Figure;
}

export interface TablePicture extends Picture {
  /** `start` is the table's row of the first value. */
  add(start: number, values: Values): void;
}

/** The part of each axis to show. All of it, where one is absent. */
export interface Zoom {
  readonly x?: Range;
  readonly y?: Range;
}

export interface Setting extends Variant {
  readonly name: string;
  /** The heaps that are computed. */
  readonly heaps: Range;
  /** A bound for each heap, where they differ. `heaps` then ends at the largest. */
  readonly corner?: readonly number[];
  readonly size: Size;
  readonly zoom: Zoom;
  /** The table holds outcomes of misère play: 0 for a cold position and 1 for any other. */
  readonly misere: boolean;
  /** The heaps stand for the n of a sequence of positions. */
  readonly isLine?: boolean;
  /** A picture of cold positions shows those of this value in their place. */
  readonly value?: number;
}

/** What the axis of a one-heap picture counts. */
export const heapLabel = ({ isLine }: Setting): string => (isLine ? "n" : "heap");

export const describeHeaps = ({ isLine }: Setting, range: Range): string =>
  `${isLine ? "n from" : "Heaps"} ${describeRange(range)}`;

/** As in "cold position", or "positions of value 3". */
export const coldNoun = ({ value }: Setting, noun: string): string =>
  value ? `${noun} of value ${value}` : `cold ${noun}`;

export const lengthOf = ([first, last]: Range): number => last - first + 1;

export const describeRange = ([first, last]: Range): string => `${grouped(first)} to ${grouped(last)}`;

/** What is computed of one of several heaps. */
export const rangeOfHeap = ({ heaps, corner }: Setting, heap: number): Range => (corner ? [0, corner[heap]] : heaps);

/** The part of `wanted` that lies in `whole`, or the nearest end of `whole`. */
export function within(whole: Range, wanted: Range = whole): Range {
  const clamp = (at: number): number => Math.max(whole[0], Math.min(whole[1], at));
  return [clamp(wanted[0]), clamp(wanted[1])];
}

/** Shares a range of whole numbers among at most `most` bins, as evenly as it can. */
export class Bins {
  readonly count: number;
  /** Each number has a bin of its own. */
  readonly isExact: boolean;
  private readonly scale: number;

  constructor(
    readonly range: Range,
    most: number,
  ) {
    this.count = Math.max(1, Math.min(lengthOf(range), Math.floor(most)));
    this.isExact = this.count === lengthOf(range);
    this.scale = this.count / lengthOf(range);
  }

  /** Bins of one size, for counts, where an uneven share would draw stripes. The last may reach past the range. */
  static even(range: Range, most: number): Bins {
    const size = Math.ceil(lengthOf(range) / Math.floor(most));
    const count = Math.ceil(lengthOf(range) / size);
    return new Bins([range[0], range[0] + count * size - 1], count);
  }

  has(at: number): boolean {
    return at >= this.range[0] && at <= this.range[1];
  }

  of(at: number): number {
    return Math.floor((at - this.range[0] + 0.5) * this.scale);
  }

  /** The first number of a bin, or the one after the range for the bin after the last. */
  first(bin: number): number {
    return this.range[0] + Math.ceil(bin / this.scale - 0.5);
  }

  centre(bin: number): number {
    return (this.first(bin) + this.first(bin + 1) - 1) / 2;
  }
}

export function valueLabel(setting: Setting): { axis: string; plural: string } {
  const variant = describeVariant(setting);
  return hasValues(setting)
    ? { axis: "Grundy value", plural: `Grundy values${variant}` }
    : { axis: "outcome (0 is cold)", plural: `${setting.misere ? "misère " : ""}outcomes${variant}` };
}
