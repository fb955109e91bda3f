// What a picture says, in the data's own coordinates. svg.ts draws it.

/** From and to. Of heaps or values, both are included. */
export type Range = readonly [number, number];

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Axis {
  readonly label: string;
  /** From left to right, or from bottom to top. */
  readonly domain: Range;
  readonly log?: boolean;
  /** Its ticks may be negative or have fractions. */
  readonly isReal?: boolean;
  /** What to print at 0, 1, 2, ... in place of those numbers. */
  readonly names?: readonly string[];
}

export interface Cells {
  readonly kind: "cells";
  /** The outer edges of the first and last column, and of the first and last row. */
  readonly x: Range;
  readonly y: Range;
  readonly columns: number;
  /** Row by row: 0 where nothing is drawn, or else one more than an index into `palette`. */
  readonly paint: Uint8Array;
  readonly palette: readonly string[];
  /** Tall rows are drawn with gaps between them. */
  readonly banded?: boolean;
  /** Printed in each painted cell, if there is room. */
  readonly numbers?: ArrayLike<number>;
}

export type MarkShape = "dot" | "diamond" | "line" | "box";

export interface Marks {
  readonly kind: "marks";
  readonly shape: Exclude<MarkShape, "box">;
  readonly colour: string;
  /** In pixels. */
  readonly radius: number;
  /** x, y, x, y, ... */
  readonly points: readonly number[];
  readonly dashed?: boolean;
  /** Printed beside the last point. */
  readonly label?: string;
}

export interface Bars {
  readonly kind: "bars";
  readonly colour: string;
  /** The left edge of the first bar, and the distance from one to the next. */
  readonly start: number;
  readonly step: number;
  readonly heights: ArrayLike<number>;
}

export type Layer = Cells | Marks | Bars;

export interface Swatch {
  readonly shape: MarkShape;
  readonly colour: string;
  readonly label: string;
}

/** A strip of colours, with labels at fractions of its length. */
export interface Ramp {
  readonly shape: "ramp";
  readonly colours: readonly string[];
  readonly label: string;
  readonly stops: readonly (readonly [at: number, text: string])[];
}

export interface Figure {
  readonly title: string;
  readonly subtitle: string;
  readonly x: Axis;
  readonly y: Axis;
  readonly layers: readonly Layer[];
  readonly legend: readonly (Swatch | Ramp)[];
}

/** The rectangle inside the axes. */
export interface Frame extends Size {
  readonly left: number;
  readonly top: number;
}

export const isNarrow = (size: Size): boolean => size.width < 560;

/** It depends on the size alone, so that a picture can choose its bins before it has seen any data. */
export function frameOf(size: Size): Frame {
  const [left, right, top, bottom] = isNarrow(size) ? [58, 12, 54, 112] : [80, 28, 68, 92];
  return { left, top, width: size.width - left - right, height: size.height - top - bottom };
}

/** The outer edges of a range of whole numbers. */
export const edgesOf = ([first, last]: Range): Range => [first - 0.5, last + 0.5];

/** Room for the marks at both ends of a range. */
export function padded([first, last]: Range): Range {
  const margin = Math.max(0.5, (last - first) / 100);
  return [first - margin, last + margin];
}
