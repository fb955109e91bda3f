import type { Position } from "../../src/games/game.js";
import type { Format } from "../../src/io/formats/index.js";
import type { Figure, Frame, Range, Size } from "../../src/plot/drawing/figure.js";
import { grouped } from "../../src/plot/drawing/text.js";
import type { PlotKind } from "../../src/plot/kinds.js";
import { type Picture, type Setting, within, type Zoom } from "../../src/plot/pictures/picture.js";
import type { Provenance } from "../../src/solve/provenance.js";
import type { RangeRun } from "../../src/solve/run.js";

/** All that decides what a picture must count. */
export interface Look {
  readonly kind: PlotKind;
  readonly fold: number;
  readonly zoom: Zoom;
  readonly size: Size;
}

export interface Extent {
  /** The full range of each axis that can be zoomed. */
  readonly whole: Zoom;
  /** The axes that a step of zoom narrows. */
  readonly mainAxes: readonly ("x" | "y")[];
}

export interface Drawing extends Extent {
  readonly svg: string;
  readonly size: Size;
  readonly frame: Frame;
  readonly domains: { readonly x: Range; readonly y: Range };
}

/** A place on the plot, and how far from it a point may be to count as pointed at. */
export interface Probe {
  readonly at: { readonly x: number; readonly y: number };
  readonly reach: { readonly x: number; readonly y: number };
}

export interface Reading {
  readonly text: string;
  readonly x: number;
  readonly y?: number;
  readonly position?: readonly number[];
}

/** The positions that a picture has room for: no heap above `to`, and no first heap above `lastFirst`. */
export interface Box {
  readonly to: number;
  readonly lastFirst: number;
}

/** A picture of a dataset, and the means to point at it. */
export interface Viewer {
  readonly picture: Picture;
  extent(): Extent;
  /** Gives the picture whatever it has not yet had. */
  catchUp(): void;
  /** `figure` is the picture as it was last drawn. */
  read(probe: Probe, figure: Figure): Reading | undefined;
}

/** What a computation has given so far, kept so that a zoom or a reading needs no more solving. */
export interface Dataset {
  fill(signal: AbortSignal, onProgress: (share: number) => void): Promise<void>;
  /** What it holds, how that was found, and any doubts about it. */
  readonly summary: string;
  /** Every position up to this one, in a table's order, is computed. Undefined before the first. */
  readonly reached: Position | undefined;
  /** With several heaps: how far the later ones go. */
  readonly largestHeap: number;
  open(look: Look, box: Box): Viewer;
  encode(format: Format): Iterable<Uint8Array>;
}

export const spellPlace = (position: Position): string =>
  position.length === 1 ? `heap ${grouped(position[0])}` : `(${position.join(", ")})`;

export function settingOf({ game, misere }: RangeRun, { size, zoom }: Look, { to }: Box, whole: Zoom): Setting {
  // A zoom may come from a link, or from before a stop, and reach past the data.
  const [x, y] = (["x", "y"] as const).map((axis) => {
    const all = whole[axis];
    return all ? within(all, zoom[axis]) : zoom[axis];
  });
  return { name: game.name, heaps: [0, to], size, zoom: { x, y }, misere };
}

export function summarise(amount: string, provenance: Provenance | undefined): string {
  return [`${amount}${provenance ? `, by ${provenance.method}` : ""}.`, ...(provenance?.notes ?? [])].join(" ");
}
